"""Written answers: all that a student wrote from a question's prompt to the next supplied cell."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from tarea.records import Cell
from tarea.submission import limits
from tarea.submission.template import Template, lines_of, squeezed
from tarealab.conventions import (
    ANSWER_TAG,
    ILLUSTRATION_TAG,
    WRITTEN_PATTERN,
    WRITTEN_PLACEHOLDER,
    WRITTEN_TAG,
)
from tarealab.text import Text, say

_IMAGE = Text(es="[imagen]", en="[image]")
_CUT = Text(es="[… sigue en el cuaderno]", en="[… continues in the notebook]")
_PASTED = re.compile(r"!\[[^\[\]\n]{0,200}\]\(attachment:[^()\n]{0,200}\)|<img\b[^<>]{0,500}>")
_SENTENCES = "|".join(re.escape(text.strip("✍️ *.")) for text in WRITTEN_PLACEHOLDER.values())
_PLACEHOLDER = re.compile(rf"\*(?:{_SENTENCES})\.?\*|(?:{_SENTENCES})\.?|✍️?")
_KIT_CALL = re.compile(r"^(?:grader\.|grader, )", re.MULTILINE)
# Shorter texts, such as "## Question" or "$$", turn up in more than one place.
_DISTINCTIVE = 20
_LONGEST_COMPARED_CELL = 60


@dataclass
class Answer:
    name: str
    text: str = ""
    # Positions in the notebook: the prompt (or else the answer's first cell), then the answer.
    start: int | None = None
    cells: list[int] = field(default_factory=list)


def find_answers(cells: list[Cell], template: Template, language: str | None) -> list[Answer]:
    if not template.outline.written:
        return []
    layout = _Layout(template)
    answers = {question.name: Answer(question.name) for question in template.outline.written}
    parts: dict[str, list[str]] = {name: [] for name in answers}
    marked = {name for cell in cells for name in WRITTEN_PATTERN.findall(cell.source)}
    current: Answer | None = None
    for position, cell in enumerate(cells):
        tagged = answers.get(layout.tag_of(cell))
        asked = layout.asked_in(cell, marked)
        if asked:
            current = answers[asked[-1]]
            for name, text in layout.typed_into_prompt(cell, asked):
                parts[name].append(text)
                if answers[name].start is None:
                    answers[name].start = position
        # A copied answer cell keeps its tag, so under another prompt it answers that one.
        elif tagged and (current is None or not any(parts[tagged.name][1:])):
            current = tagged
            parts[current.name] += ["", _own_text(cell)]
        elif current and not tagged and layout.ends_answer(cell, current.name):
            parts[current.name].append(layout.typed_above(cell, current.name))
            current = None
        elif current and not layout.is_supplied(cell):
            parts[current.name].append(_own_text(cell))
        if current:
            current.cells.append(position)
            current.start = position if current.start is None else current.start
    for name, answer in answers.items():
        answer.text = _finished(parts[name], language or template.outline.languages[0])
    return list(answers.values())


class _Layout:
    """Where the blank notebooks put each prompt, and what comes after it."""

    def __init__(self, template: Template) -> None:
        self._template = template
        written = template.outline.written
        self._tags = {WRITTEN_TAG.format(name=q.name): q.name for q in written}
        self._prompts = {q.name: set(map(_unmarked, q.prompt.values())) for q in written}
        self._supplied: set[str] = set()
        self._later: dict[str, list[Cell]] = {q.name: [] for q in written}
        for cells in template.notebooks.values():
            passed: list[str] = []
            for cell in cells:
                if self.tag_of(cell) or not cell.source.strip():
                    continue
                self._supplied.add(squeezed(cell.source))
                for name in passed:
                    self._later[name].append(cell)
                for name in self._prompts.keys() & WRITTEN_PATTERN.findall(cell.source):
                    self._prompts[name].add(_unmarked(cell.source))
                    passed.append(name)
        self._later_sources = {
            name: {squeezed(cell.source) for cell in cells} for name, cells in self._later.items()
        }
        self._openings = {name: _openings(cells) for name, cells in self._later.items()}
        self._prompt_texts = {
            name: [text for text in map(squeezed, prompts) if text]
            for name, prompts in self._prompts.items()
        }

    def tag_of(self, cell: Cell) -> str:
        return next((self._tags[tag] for tag in cell.tags if tag in self._tags), "")

    def is_supplied(self, cell: Cell) -> bool:
        return squeezed(cell.source) in self._supplied

    def asked_in(self, cell: Cell, marked: set[str]) -> list[str]:
        """By mark, or by the prompt's text for a question whose mark is nowhere."""
        if names := [n for n in WRITTEN_PATTERN.findall(cell.source) if n in self._prompts]:
            return list(dict.fromkeys(names))
        source = squeezed(cell.source)
        return [
            name
            for name, texts in self._prompt_texts.items()
            if name not in marked
            and any(
                text in source if len(text) >= _DISTINCTIVE else text == source for text in texts
            )
        ]

    def typed_into_prompt(self, cell: Cell, asked: list[str]) -> list[tuple[str, str]]:
        """What was added to a prompt's cell. Merged cells hold several prompts."""
        supplied = {
            line
            for name in asked
            for prompt in self._prompts[name]
            for line in map(squeezed, prompt.split("\n"))
            if line
        }
        source = cell.source
        pieces = []
        for name, following in zip(asked, asked[1:], strict=False):
            openings = (prompt.split("\n")[0] for prompt in self._prompts[following])
            cut = max((source.rfind(opening) for opening in openings if opening), default=-1)
            pieces.append((name, source[: max(cut, 0)]))
            source = source[max(cut, 0) :]
        pieces.append((asked[-1], source))
        return [(name, _without(_unmarked(text), supplied)) for name, text in pieces]

    def ends_answer(self, cell: Cell, name: str) -> bool:
        if squeezed(cell.source) in self._later_sources[name]:
            return True
        if cell.kind != "code":
            lines = set(lines_of([cell], cell.kind))
            return self.is_supplied(cell) or not lines.isdisjoint(self._openings[name])
        if self._template.defined_in(cell.source) or _KIT_CALL.search(cell.source):
            return True
        # An earlier plot that was copied here is part of the answer. A later one, edited, is not.
        opening = next(lines_of([cell], "code"), "")
        is_ours = not {ANSWER_TAG, ILLUSTRATION_TAG}.isdisjoint(cell.tags)
        return is_ours and opening in self._openings[name]

    def typed_above(self, cell: Cell, name: str) -> str:
        """What was typed at the top of the supplied text cell that follows an answer."""
        if cell.kind == "code":
            return ""
        lines = cell.source.split("\n")
        openings = (i for i, line in enumerate(lines) if squeezed(line) in self._openings[name])
        return "\n".join(lines[: next(openings, 0)])


def _openings(cells: list[Cell]) -> set[str]:
    firsts = (next(lines_of([cell], cell.kind), "") for cell in cells)
    return {line for line in firsts if len(line) >= _DISTINCTIVE or line.startswith("#")}


def _unmarked(source: str) -> str:
    return WRITTEN_PATTERN.sub("", source).strip()


def _without(text: str, supplied: set[str]) -> str:
    lines = text.split("\n")
    missing = supplied - set(map(squeezed, lines))
    kept = []
    for line in lines:
        plain = squeezed(line)
        if plain in supplied:
            continue
        start = max((s for s in missing if plain.startswith(s)), key=len, default="")
        if len(start) >= _DISTINCTIVE:
            kept.append(plain.removeprefix(start).strip())
        # A near match is the prompt as an earlier handout worded it.
        elif len(lines) > _LONGEST_COMPARED_CELL or not get_close_matches(plain, missing, 1, 0.95):
            kept.append(line)
    return "\n".join(kept)


def _own_text(cell: Cell) -> str:
    if cell.kind != "code":
        return cell.source
    source = _PLACEHOLDER.sub("", cell.source).strip()
    lines = source.split("\n")
    if all(line.lstrip().startswith("#") or not line.strip() for line in lines):
        return "\n".join(line.strip().lstrip("#").strip() for line in lines)
    return f"```python\n{source}\n```"


def _finished(parts: list[str], language: str) -> str:
    cleaned = (_PLACEHOLDER.sub("", part).strip() for part in parts)
    text = "\n\n".join(dict.fromkeys(part for part in cleaned if part.strip("*_ \n")))
    text = _PASTED.sub(say(_IMAGE, language), text)
    if len(text) > limits.ANSWER_CHARACTERS:
        return f"{text[: limits.ANSWER_CHARACTERS]} {say(_CUT, language)}"
    return text

"""Find where written questions start and end, even if cells were edited or lost their markers."""

import re
from dataclasses import dataclass

from tarea.markup import ANSWER_TAG, WORTH_PATTERN, WRITTEN_TAG
from tarea.records import Cell
from tarea.submission.template import Template, lines_of, squeezed
from tarealab.conventions import ILLUSTRATION_TAG, WRITTEN_PATTERN

_KIT_CALL = re.compile(r"^(?:grader\.|grader, )", re.MULTILINE)
# Shorter texts, such as "## Question" or "$$", turn up in more than one place.
_DISTINCTIVE = 20


@dataclass(frozen=True)
class Typed:
    """The text that a prompt's cell has besides the prompt, above and below the line of points."""

    name: str
    above: str
    below: str
    # Whether the notebook's prompt has an earlier wording, which is then in `above`.
    is_reworded: bool


class Prompts:
    """The prompts of the blank notebooks, and the supplied cells that come after each."""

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

    def asked_by_cell(self, cells: list[Cell]) -> list[list[str]]:
        """The questions that each cell asks, by their markers or else by their text."""
        marked = {name for cell in cells for name in WRITTEN_PATTERN.findall(cell.source)}
        return [self._asked_in(cell, marked) for cell in cells]

    def _asked_in(self, cell: Cell, marked: set[str]) -> list[str]:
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

    def typed_into_prompt(self, cell: Cell, asked: list[str]) -> list[Typed]:
        """The text that was added to a prompt's cell. A merged cell may hold several prompts."""
        supplied = {
            line for name in asked for prompt in self._prompts[name] for line in _lines(prompt)
        }
        source = cell.source
        pieces = []
        for name, following in zip(asked, asked[1:], strict=False):
            openings = (prompt.split("\n")[0] for prompt in self._prompts[following])
            cut = max((source.rfind(opening) for opening in openings if opening), default=-1)
            pieces.append((name, source[: max(cut, 0)]))
            source = source[max(cut, 0) :]
        pieces.append((asked[-1], source))
        return [self._typed(name, text, supplied) for name, text in pieces]

    def _typed(self, name: str, text: str, supplied: set[str]) -> Typed:
        end = WORTH_PATTERN.search(text) or WRITTEN_PATTERN.search(text)
        head, tail = (text[: end.start()], text[end.end() :]) if end else ("", text)
        above, below = (_without(_unmarked(part), supplied) for part in (head, tail))
        is_kept = any(_has_wording(head, prompt) for prompt in self._prompts[name] if prompt)
        return Typed(name, above, below, not is_kept)

    def ends_answer(self, cell: Cell, name: str) -> bool:
        if squeezed(cell.source) in self._later_sources[name]:
            return True
        if cell.kind != "code":
            lines = set(lines_of([cell], cell.kind))
            return self.is_supplied(cell) or not lines.isdisjoint(self._openings[name])
        if self._template.defined_in(cell.source) or _KIT_CALL.search(cell.source):
            return True
        # A copy of an earlier plot is part of the answer, but an edited later plot ends it.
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
    return WRITTEN_PATTERN.sub("", WORTH_PATTERN.sub("", source)).strip()


def _lines(text: str) -> list[str]:
    return list(filter(None, map(squeezed, text.split("\n"))))


def _has_wording(text: str, prompt: str) -> bool:
    """Whether each line of the prompt is in the text, perhaps with more typed after it."""
    lines = _lines(text)
    return all(any(line.startswith(asked) for line in lines) for asked in _lines(prompt))


def _without(text: str, supplied: set[str]) -> str:
    """The text without the supplied lines, but with whatever was typed at the end of one."""
    lines = text.split("\n")
    missing = supplied - set(map(squeezed, lines))
    kept = []
    for line in lines:
        plain = squeezed(line)
        start = max((s for s in missing if plain.startswith(s)), key=len, default="")
        if plain not in supplied:
            kept.append(plain.removeprefix(start).strip() if len(start) >= _DISTINCTIVE else line)
    return "\n".join(kept)

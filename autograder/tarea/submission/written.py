"""Written answers: all that a student wrote from a question's prompt to the next supplied cell."""

import re
from bisect import insort
from dataclasses import dataclass, field
from functools import lru_cache

from tarea.records import Cell, WrittenQuestion
from tarea.submission import limits
from tarea.submission.prompts import Prompts, Typed
from tarea.submission.template import Template
from tarealab.conventions import WRITTEN_PLACEHOLDER
from tarealab.feedback.text import Text, say

_IMAGE = Text(es="[imagen]", en="[image]")
_CUT = Text(es="[… sigue en el cuaderno]", en="[… continues in the notebook]")
_PASTED = re.compile(r"!\[[^\[\]\n]{0,200}\]\(attachment:[^()\n]{0,200}\)|<img\b[^<>]{0,500}>")
_SENTENCES = "|".join(re.escape(text.strip("✍️ *.")) for text in WRITTEN_PLACEHOLDER.values())
_PLACEHOLDER = re.compile(rf"\*(?:{_SENTENCES})\.?\*|(?:{_SENTENCES})\.?|✍️?")
_prompts_of = lru_cache(maxsize=1)(Prompts)


@dataclass
class FoundAnswer:
    name: str
    text: str = ""
    # The positions of the answer's cells in the notebook, including the prompt's.
    cells: list[int] = field(default_factory=list)
    asked: WrittenQuestion | None = None
    # The student's own part of each of those cells, with its pictures still in it.
    parts: list[tuple[int, str]] = field(default_factory=list)
    # Text among the prompt's lines that was not counted, though it may be the student's.
    asides: list[tuple[int, str]] = field(default_factory=list)

    def finish(self, language: str) -> None:
        self.parts = [(at, kept) for at, part in self.parts if (kept := _cleaned(part))]
        text = "\n\n".join(dict.fromkeys(part for _, part in self.parts))
        self.text = _PASTED.sub(say(_IMAGE, language), text)
        if len(self.text) > limits.ANSWER_CHARACTERS:
            self.text = f"{self.text[: limits.ANSWER_CHARACTERS]} {say(_CUT, language)}"


def find_answers(cells: list[Cell], template: Template, language: str | None) -> list[FoundAnswer]:
    prompts = _prompts_of(template)
    answers = {question.name: FoundAnswer(question.name) for question in template.outline.written}
    in_prompts: list[tuple[int, Typed]] = []
    asked = prompts.asked_by_cell(cells)
    tags = [prompts.tag_of(cell) for cell in cells]
    in_place = _tagged_under_their_prompt(asked, tags)
    current = ""
    for position, (cell, names, tag) in enumerate(zip(cells, asked, tags, strict=True)):
        if names:
            current = names[-1]
            in_prompts += [(position, typed) for typed in prompts.typed_into_prompt(cell, names)]
        elif tag:
            # A copy of an answer cell keeps its tag, but answers the prompt that it is under.
            current = current if current and tag in in_place else tag
            answers[current].parts.append((position, own_text(cell)))
        elif current and prompts.ends_answer(cell, current):
            answers[current].parts.append((position, prompts.typed_above(cell, current)))
            current = ""
        elif current and not prompts.is_supplied(cell):
            answers[current].parts.append((position, own_text(cell)))
        for name in names or filter(None, [current]):
            answers[name].cells.append(position)
    for position, typed in in_prompts:
        _add_typed(answers[typed.name], position, typed)
    for answer in answers.values():
        answer.finish(language or template.outline.languages[0])
    return list(answers.values())


def _add_typed(answer: FoundAnswer, position: int, typed: Typed) -> None:
    """Add what was typed in a prompt's cell. Text among the prompt's own lines may be an earlier
    wording, so it counts only if today's wording is there too and no other cell has an answer."""
    is_elsewhere = any(_cleaned(part) for at, part in answer.parts if at != position)
    is_counted = not (typed.is_reworded or is_elsewhere)
    counted = f"{typed.above}\n\n{typed.below}" if is_counted else typed.below
    insort(answer.parts, (position, counted), key=lambda part: part[0])
    if typed.above and not is_counted and not (typed.is_reworded and is_elsewhere):
        answer.asides.append((position, typed.above))


def _cleaned(part: str) -> str:
    part = _PLACEHOLDER.sub("", part).strip()
    return part if part.strip("*_ \n") else ""


def _tagged_under_their_prompt(asked: list[list[str]], tags: list[str]) -> set[str]:
    in_place = set()
    latest = None
    for names, tag in zip(asked, tags, strict=True):
        latest = names[-1] if names else latest
        if tag == latest:
            in_place.add(tag)
    return in_place


def own_text(cell: Cell) -> str:
    if cell.kind != "code":
        return cell.source
    source = _PLACEHOLDER.sub("", cell.source).strip()
    lines = source.split("\n")
    if all(line.lstrip().startswith("#") or not line.strip() for line in lines):
        return "\n".join(line.strip().lstrip("#").strip() for line in lines)
    return f"```python\n{source}\n```"

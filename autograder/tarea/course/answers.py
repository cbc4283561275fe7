"""Read the right and wrong answers that an author keeps beside each question."""

import re
from dataclasses import dataclass

from tarea.course.catalogue import Source
from tarea.course.faults import SourceError, parse, read_text, where
from tarealab.feedback.credit import Credit

_CELL = re.compile(r"^# %%(.*)\n", re.MULTILINE)
_HEADING = re.compile(r"\s*(right|wrong|slip|hard-coded|made up):\s*(.+?)(?:\s*->\s*([\w-]+))?\s*")
_BANDS: dict[str, Credit] = {"slip": "slip", "hard-coded": "made_up", "made up": "made_up"}


@dataclass(frozen=True)
class KnownAnswer:
    location: str
    title: str
    # The code of the mistake that its feedback must name.
    mistake: str | None
    code: str
    # The kind in its heading. Each kind but "right" and "wrong" demands a range of scores.
    kind: str

    @property
    def right(self) -> bool:
        return self.kind == "right"

    @property
    def credit(self) -> Credit | None:
        return _BANDS.get(self.kind)


def read_answers(source: Source, question: str) -> list[KnownAnswer]:
    path = source.folder / "answers" / f"{question}.py"
    text = read_text(path) if path.is_file() else ""
    parse(text, where(path))
    marks = list(_CELL.finditer(text))
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    # What stands above the first cell, such as imports, serves them all.
    shared = text[: marks[0].start()] if marks else ""
    answers = []
    for mark, end in zip(marks, ends, strict=False):
        line = text.count("\n", 0, mark.start()) + 1
        location, code = f"{where(path)}, line {line}", text[mark.end() : end]
        heading = _HEADING.fullmatch(mark[1])
        if not heading:
            kinds = "`# %% right: title` or `# %% wrong: title` (or slip, hard-coded, made up)"
            raise SourceError(location, f"start a cell with {kinds}")
        if not re.search(rf"\b{question}\b", code):
            raise SourceError(location, f"this answer does not define `{question}`")
        code = (shared + code).strip()
        kind, title, mistake = heading.groups()
        answers.append(KnownAnswer(location, title, mistake, code, kind))
    return answers

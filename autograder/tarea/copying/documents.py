"""The parts of a submission that are compared: its cells, its modules and its wrong results."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tarea.copying.code import Feature, Piece, pieces
from tarea.copying.prose import comment_phrases, phrases
from tarea.markup import question_of_tags
from tarea.records import CELL_BREAK, Bundle, Cell, QuestionResult, Result
from tarea.store.entries import Store
from tarea.store.folder import hash_of
from tarea.submission.helpers import named_modules, neighbours
from tarea.submission.nbgrader_work import AND
from tarea.submission.otter_work import read_notebook_or_script
from tarea.submission.refusal import Refusal
from tarea.submission.unpacking import unpack
from tarealab.conventions import LOCATION_MARK
from tarealab.feedback.mistakes import NO_ANSWER
from tarealab.feedback.text import say

Kind = Literal["code", "text", "result"]
# One submission's features, by their kind and their question, which is empty outside any question.
Profile = list[tuple[Kind, str, list[Feature]]]


@dataclass(frozen=True)
class Document:
    kind: Kind
    source: str
    question: str = ""
    # The number of its cell, or the path of its module.
    where: int | str = ""

    def features(self, questions: Collection[str]) -> Iterator[tuple[Kind, str, Piece]]:
        """The document's features, each with its kind and its question."""
        for kind, piece in _read(self.kind, self.source):
            yield kind, piece.within if piece.within in questions else self.question, piece


# Most cells are the handout's, and so are the same in every notebook.
@lru_cache(maxsize=1024)
def _read(kind: Kind, source: str) -> list[tuple[Kind, Piece]]:
    if kind == "result":
        return [(kind, Piece(int(hash_of(source)[:15], 16), 1, source.count("\n") + 1, ""))]
    words = comment_phrases(source) if kind == "code" else phrases(source)
    found: list[tuple[Kind, Piece]] = [("text", piece) for piece in words]
    return found + [(kind, piece) for piece in pieces(source)] if kind == "code" else found


def of_template(bundle: Bundle) -> list[Document]:
    return [each for cells in bundle.templates.values() for each in _cells(cells)]


def of_reference(bundle: Bundle) -> list[Document]:
    cells = bundle.solution.split(CELL_BREAK)
    return [Document("code", cell.partition(LOCATION_MARK)[0].strip()) for cell in cells]


def of_student(store: Store, student: str) -> list[Document]:
    result = store.result(student)
    documents: list[Document] = []
    with suppress(Refusal, OSError, ValueError):
        contents = unpack(store.upload(store.entries[student].upload))
        by_path = {entry.path: entry for entry in (*contents.others, *contents.notebooks)}
        folder, slash, names = (result.notebook or "").rpartition("/")
        # An nbgrader assignment's notebooks are graded as one, with a heading above each.
        joined = [] if result.notebook in by_path else names.split(AND)
        paths = [folder + slash + name for name in joined or [names]]
        if entries := [by_path[path] for path in paths if path in by_path]:
            heading = [Cell(kind="markdown", source="")] * bool(joined)
            cells = [c for e in entries for c in (*heading, *read_notebook_or_script(e).cells)]
            documents += _cells(cells, result)
        if entries and contents.others:
            code = "\n".join(each.source for each in documents if each.kind == "code")
            for path, module in named_modules(neighbours(contents, entries[0]), code).items():
                source = module.read().decode("utf-8-sig", errors="replace")
                documents.append(Document("code", source, where=path))
    wrong = ((question.name, _wrong_result(question)) for question in result.questions)
    return documents + [Document("result", said, name) for name, said in wrong if said]


def _cells(cells: Iterable[Cell], result: Result | None = None) -> Iterator[Document]:
    answers = result.written if result else []
    defined = {q.location.cell: q.name for q in (result.questions if result else []) if q.location}
    for number, cell in enumerate(cells, 1):
        if source := cell.source.strip():
            written = next((answer.name for answer in answers if source in answer.text), "")
            question = question_of_tags(cell.tags) or defined.get(number) or written
            yield Document("code" if cell.kind == "code" else "text", cell.source, question, number)


def _wrong_result(question: QuestionResult) -> str:
    """What the answer returned in the cases that it failed. A missing answer has no result."""
    lines = []
    for case in question.cases:
        feedback = case.feedback
        if case.passed or feedback is None or feedback.code in NO_ANSWER:
            continue
        if said := feedback.output or say(feedback.withheld or feedback.detail or "", "en"):
            lines.append(f"{case.name}: {said}")
    return "\n".join([question.name, *lines]) if lines else ""

"""A pair side by side: the passages of each that hold the evidence."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from tarea.copying import texts
from tarea.copying.pairs import Kind, Pair, Trait
from tarea.store.entries import Store


@dataclass(frozen=True)
class Passage:
    kind: Kind
    # Empty outside any question.
    question: str
    # The number of its cell or the path of its module. Empty for a result or the reference.
    where: int | str
    source: str
    # The lines of `source` that the other side has too, from 1.
    lines: frozenset[int]


@dataclass(frozen=True)
class Side:
    # None stands for the reference solution.
    student: str | None
    passages: list[Passage]


def compare(store: Store, pair: Pair) -> tuple[Side, Side]:
    """Both sides have their passages in the order of the questions. It writes nothing."""
    outline = store.require_class().outline
    questions = [q.name for q in outline.questions] + [q.name for q in outline.written]
    order = {name: position for position, name in enumerate(questions)}

    def side(student: str | None) -> Side:
        read = texts.of_student(store, student) if student else texts.of_reference(store.bundle())
        found = _passages(read, order, set(pair.traits))
        return Side(student, sorted(found, key=lambda p: order.get(p.question, len(order))))

    return side(pair.first), side(pair.second)


def _passages(
    read: list[texts.Text], questions: Collection[str], shared: set[Trait]
) -> Iterator[Passage]:
    for text in read:
        found = [
            (name, piece) for _, name, piece in text.traits(questions) if piece.trait in shared
        ]
        if found:
            lines = {n for _, piece in found for n in range(piece.first_line, piece.last_line + 1)}
            question = text.question or found[-1][0]
            yield Passage(text.kind, question, text.where, text.source, frozenset(lines))

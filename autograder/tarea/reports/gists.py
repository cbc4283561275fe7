"""What the class's outputs need of each result. It is kept, so that a mark has none read again."""

from contextlib import suppress

from pydantic import PrivateAttr

from tarea.records import Record, Result, Words, WrittenAnswer
from tarea.reports.obstacles import Obstacle, obstacle_in, obstacles_met
from tarea.store.entries import Store
from tarea.store.folder import digest
from tarealab.metric import Metric
from tarealab.mistakes import AS_SEEN
from tarealab.text import say

# Past these, the report links to the student's page, which has it all.
MAX_FIGURE_CHARACTERS = 8_000_000
MAX_ANSWER_CHARACTERS = 3_000
# Raise it whenever a gist changes. Those of another version are made again.
FORMAT = 2


class Made(Record):
    """A mistake in one question, however many cases it cost."""

    question: str
    code: str
    name: Words
    # None once two differ.
    hint: Words | None


class ShortAnswer(Record):
    text: str = ""
    # Keys of `Gists.figures`.
    figures: list[str] = []
    abridged: bool = False


class Gist(Record):
    mistakes: list[Made]
    # The question, name and output of each failed case of an Otter zip.
    outputs: list[tuple[str, str, str]]
    answers: dict[str, ShortAnswer]
    # Each with its question.
    metrics: list[tuple[str, Metric]] = []
    personal: dict[str, str] = {}
    obstacles: list[Obstacle] = []


class Gists(Record):
    format: int = FORMAT
    # By the result's digest.
    of: dict[str, Gist] = {}
    # Each distinct figure, while there is room.
    figures: dict[str, str] = {}
    _room: int | None = PrivateAttr(None)

    def add(self, result: Result) -> Gist:
        made: dict[tuple[str, ...], Made] = {}
        outputs = []
        for question in result.questions:
            for case in question.cases:
                if case.passed or (said := case.feedback) is None:
                    continue
                hint = {k: v.removeprefix(f"{say(AS_SEEN, k)} ") for k, v in said.hint.items()}
                new = Made(question=question.name, code=said.code, name=said.name, hint=hint)
                mistake = made.setdefault((question.name, said.code, *said.name.values()), new)
                if mistake.hint != hint:
                    mistake.hint = None
                # A case that never came to its verdict is not the test's fault.
                if said.output is not None and not obstacle_in(said):
                    outputs.append((question.name, case.name, said.output))
        answers = {answer.name: self._shortened(answer) for answer in result.written}
        return Gist(
            mistakes=list(made.values()),
            outputs=outputs,
            answers=answers,
            metrics=result.metrics,
            personal=result.personal,
            obstacles=obstacles_met(result),
        )

    def _shortened(self, answer: WrittenAnswer) -> ShortAnswer:
        text, keys = answer.text.strip(), [self._keep(uri) for uri in answer.figures]
        return ShortAnswer(
            text=text[:MAX_ANSWER_CHARACTERS],
            figures=list(filter(None, keys)),
            abridged=len(text) > MAX_ANSWER_CHARACTERS or None in keys,
        )

    def _keep(self, uri: str) -> str | None:
        key = digest(uri.encode())[:12]
        if self._room is None:
            self._room = MAX_FIGURE_CHARACTERS - sum(map(len, self.figures.values()))
        if key not in self.figures and len(uri) <= self._room:
            self.figures[key] = uri
            self._room -= len(uri)
        return key if key in self.figures else None


def read_gists(store: Store) -> Gists:
    path, gists = store.folder.state / "gists.json", Gists()
    with suppress(FileNotFoundError, ValueError):
        stored = Gists.model_validate_json(path.read_bytes())
        gists = stored if stored.format == FORMAT else gists
    students = {entry.result: entry.identity.student for entry in store.in_order()}
    if students.keys() != gists.of.keys():
        kept = {result: gist for result, gist in gists.of.items() if result in students}
        used = {
            key for g in kept.values() for answer in g.answers.values() for key in answer.figures
        }
        gists = Gists(of=kept, figures={k: uri for k, uri in gists.figures.items() if k in used})
        for result, student in students.items():
            if result not in gists.of:
                gists.of[result] = gists.add(store.result(student))
        store.folder.write(path, [gists.model_dump_json().encode()])
    return gists

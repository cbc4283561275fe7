"""The parts of each result that the report needs, cached so that a new mark rereads no result."""

from tarea.records import Record, Result, Words, WrittenAnswer
from tarea.reports.obstacles import Obstacle, obstacle_in, obstacles_met
from tarea.store.entries import Store
from tarea.store.folder import digest
from tarealab.feedback.metric import Metric
from tarealab.feedback.mistakes import AS_SEEN
from tarealab.feedback.text import say

# Beyond these limits, the report links to the student's page, which has the whole answer.
MAX_FIGURE_CHARACTERS = 8_000_000
MAX_ANSWER_CHARACTERS = 3_000
# Raise this whenever the content of an extract changes, so that cached ones are made again.
FORMAT = 2
_CACHE = "extracts.json"


class MadeMistake(Record):
    """A mistake in one question, however many cases it cost."""

    question: str
    code: str
    name: Words
    # The hint is None if two cases gave different hints.
    hint: Words | None


class ShortAnswer(Record):
    text: str = ""
    # These are keys of `Extracts.figures`.
    figures: list[str] = []
    abridged: bool = False


class Extract(Record):
    mistakes: list[MadeMistake]
    # The question, name and output of each failed case of an Otter zip.
    outputs: list[tuple[str, str, str]]
    answers: dict[str, ShortAnswer]
    # Each metric comes with the name of its question.
    metrics: list[tuple[str, Metric]] = []
    personal: dict[str, str] = {}
    obstacles: list[Obstacle] = []


class Extracts(Record):
    format: int = FORMAT
    # The extract of each result, by the result's digest.
    of: dict[str, Extract] = {}
    # Each distinct figure as a data: URI, up to `MAX_FIGURE_CHARACTERS` in all.
    figures: dict[str, str] = {}

    def add(self, result: Result) -> Extract:
        made: dict[tuple[str, ...], MadeMistake] = {}
        outputs = []
        for question in result.questions:
            for case in question.cases:
                if case.passed or (said := case.feedback) is None:
                    continue
                hint = {k: v.removeprefix(f"{say(AS_SEEN, k)} ") for k, v in said.hint.items()}
                new = MadeMistake(question=question.name, code=said.code, name=said.name, hint=hint)
                mistake = made.setdefault((question.name, said.code, *said.name.values()), new)
                if mistake.hint != hint:
                    mistake.hint = None
                # A case that a limit or a missing package stopped says nothing about the test.
                if said.output is not None and not obstacle_in(said):
                    outputs.append((question.name, case.name, said.output))
        answers = {answer.name: self._shortened(answer) for answer in result.written}
        return Extract(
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
        if len(uri) + sum(map(len, self.figures.values())) <= MAX_FIGURE_CHARACTERS:
            self.figures[key] = uri
        return key if key in self.figures else None


def read_extracts(store: Store) -> Extracts:
    stored = store.folder.load(_CACHE, Extracts)
    extracts = stored if stored and stored.format == FORMAT else Extracts()
    students = {entry.result: entry.identity.student for entry in store.in_order()}
    if students.keys() != extracts.of.keys():
        kept = {result: extract for result, extract in extracts.of.items() if result in students}
        answers = (answer for extract in kept.values() for answer in extract.answers.values())
        used = {key for answer in answers for key in answer.figures}
        figures = {key: uri for key, uri in extracts.figures.items() if key in used}
        extracts = Extracts(of=kept, figures=figures)
        for result, student in students.items():
            if result not in extracts.of:
                extracts.of[result] = extracts.add(store.result(student))
        store.folder.save(_CACHE, extracts)
    return extracts

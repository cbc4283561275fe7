"""What the class report keeps of each standing, gathered in one pass."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import quote

from tarea.records import Outline, Words
from tarea.reports.pages.rendering import is_embedded_image, share
from tarea.roster import Mark, Standing, maximum

# Past these, the report links to the student's page, which has it all.
MAX_FIGURE_CHARACTERS = 8_000_000
MAX_ANSWER_CHARACTERS = 3_000

BINS = 10


@dataclass(slots=True)
class Row:
    """One student."""

    name: str
    student: str
    link: str
    status: str
    reason: Words | None
    late: bool
    total: float | None
    automatic: float | None
    # For each question, automatic and then written.
    points: list[float | None]
    overridden: list[str]
    stale: list[str]
    unmarked: bool
    # The numbers of their mistakes.
    mistakes: list[int]


@dataclass(slots=True)
class ShownAnswer:
    row: Row
    text: str
    mark: Mark | None
    # Positions in `Tally.figures`.
    figures: list[int]
    abridged: bool


@dataclass
class Success:
    """How the class did on one question."""

    name: str
    possible: float
    written: bool
    earned: float = 0.0
    count: int = 0
    full: int = 0
    none: int = 0
    unmarked: int = 0

    def add(self, points: float | None) -> None:
        if points is None:
            self.unmarked += 1
            return
        self.earned += points
        self.count += 1
        if points >= self.possible - 1e-6:
            self.full += 1
        elif points <= 0:
            self.none += 1


@dataclass
class CommonMistake:
    number: int
    name: Words
    # None once two differ: such a hint speaks of one function, or of one student's error.
    hint: Words | None
    students: int = 0
    by_question: Counter[str] = field(default_factory=Counter)


@dataclass
class Unpassed:
    """One of an Otter zip's cases, while nobody has passed it."""

    question: str
    name: str
    outputs: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Distribution:
    # Whether it leaves the written marks out, because some are still missing.
    automatic_only: bool
    maximum: float
    count: int
    mean: float
    median: float
    lowest: float
    highest: float
    bins: list[int]


class Tally:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.rows: list[Row] = []
        self.success = [Success(q.name, q.points, written=False) for q in outline.questions]
        self.success += [Success(q.name, q.points, written=True) for q in outline.written]
        self.answers: dict[str, list[ShownAnswer]] = {
            question.name: [] for question in outline.written
        }
        # Each distinct figure, with its position.
        self.figures: dict[str, int] = {}
        self._figure_characters = 0
        self._mistakes: dict[tuple[str, ...], CommonMistake] = {}
        self._cases: dict[tuple[str, int], Unpassed | None] = {}

    def add(self, standing: Standing) -> None:
        outline, marks = self.outline, standing.marks
        total = standing.total(outline)
        points = [standing.points(question.name) for question in self.success]
        automatic = None
        if total is not None:
            earned = sum(filter(None, points[: len(outline.questions)]))
            automatic = outline.settings.final_score(earned, outline.points)
            for question, value in zip(self.success, points, strict=True):
                question.add(value)
        row = Row(
            name=standing.identity.name or standing.identity.student,
            student=standing.identity.student,
            link="feedback/" + quote(standing.page, safe=""),
            status=standing.result.status,
            reason=standing.result.reason,
            late=standing.identity.late,
            total=total,
            automatic=automatic,
            points=points,
            overridden=[
                name
                for name, mark in marks.items()
                if mark.points is not None and name not in self.answers
            ],
            stale=[name for name, mark in marks.items() if mark.stale],
            unmarked=total is not None and None in points,
            mistakes=self._count_mistakes(standing),
        )
        self.rows.append(row)
        self._count_outputs(standing)
        if total is not None or standing.result.written:
            self._keep_answers(standing, row)

    def mistakes(self) -> list[CommonMistake]:
        """The commonest first."""
        return sorted(self._mistakes.values(), key=lambda mistake: -mistake.students)

    def unpassed(self) -> list[Unpassed]:
        return [case for case in self._cases.values() if case and case.outputs]

    def distribution(self) -> Distribution | None:
        outline = self.outline
        automatic_only = any(row.unmarked for row in self.rows)
        every = (row.automatic if automatic_only else row.total for row in self.rows)
        scores = [score for score in every if score is not None]
        if not scores:
            return None
        top = maximum(outline)
        if automatic_only:
            top = outline.settings.final_score(outline.points, outline.points)
        bins = Counter(min(int(share(score, top) * BINS + 1e-6), BINS - 1) for score in scores)
        return Distribution(
            automatic_only,
            top,
            len(scores),
            statistics.fmean(scores),
            statistics.median(scores),
            min(scores),
            max(scores),
            [bins[index] for index in range(BINS)],
        )

    def _count_mistakes(self, standing: Standing) -> list[int]:
        """Count a student once for each mistake, however many cases it cost them."""
        made: dict[tuple[str, ...], dict[str, None]] = {}
        for question in standing.result.questions:
            for case in question.cases:
                if case.passed or (feedback := case.feedback) is None:
                    continue
                key = (feedback.code, *sorted(feedback.name.values()))
                if key not in self._mistakes:
                    number = len(self._mistakes)
                    self._mistakes[key] = CommonMistake(number, feedback.name, feedback.hint)
                elif self._mistakes[key].hint != feedback.hint:
                    self._mistakes[key].hint = None
                made.setdefault(key, {})[question.name] = None
        for key, questions in made.items():
            self._mistakes[key].students += 1
            self._mistakes[key].by_question.update(questions.keys())
        return [self._mistakes[key].number for key in made]

    def _count_outputs(self, standing: Standing) -> None:
        for question in standing.result.questions:
            for index, case in enumerate(question.cases):
                key = question.name, index
                if case.passed:
                    self._cases[key] = None
                elif case.feedback and case.feedback.output is not None:
                    fresh = Unpassed(question.name, case.name)
                    if unpassed := self._cases.setdefault(key, fresh):
                        unpassed.outputs[case.feedback.output] += 1

    def _keep_answers(self, standing: Standing, row: Row) -> None:
        given = {answer.name: answer for answer in standing.result.written}
        for name, answers in self.answers.items():
            text, uris = (
                (given[name].text.strip(), given[name].figures) if name in given else ("", [])
            )
            positions = [self._keep_figure(uri) for uri in uris if is_embedded_image(uri)]
            figures = [position for position in positions if position is not None]
            abridged = len(text) > MAX_ANSWER_CHARACTERS or len(figures) < len(positions)
            mark = standing.marks.get(name)
            answers.append(ShownAnswer(row, text[:MAX_ANSWER_CHARACTERS], mark, figures, abridged))

    def _keep_figure(self, uri: str) -> int | None:
        if uri not in self.figures and self._figure_characters + len(uri) <= MAX_FIGURE_CHARACTERS:
            self.figures[uri] = len(self.figures)
            self._figure_characters += len(uri)
        return self.figures.get(uri)

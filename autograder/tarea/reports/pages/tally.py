"""What the class report keeps of each student, gathered in one pass."""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from urllib.parse import quote

from tarea.records import Outline, Status, Words
from tarea.reports.gists import Gist, ShortAnswer
from tarea.reports.obstacles import Obstacle
from tarea.reports.pages.rendering import share
from tarea.roster import Adjustment, Identity, Mark, Scorecard, maximum

BINS = 10


@dataclass(frozen=True)
class Listed:
    """What the report is given of one student."""

    identity: Identity
    page: str
    status: Status
    reason: Words | None
    scorecard: Scorecard
    gist: Gist


@dataclass(slots=True)
class Row:
    """One student."""

    name: str
    student: str
    link: str
    status: str
    reason: Words | None
    late: bool
    deducted: bool
    total: float | None
    automatic: float | None
    # For each question, automatic and then written.
    points: list[float | None]
    # What the tests gave for each question that was scored by hand, if they ran.
    overridden: dict[str, float | None]
    changes: list[Adjustment]
    stale: list[str]
    unmarked: bool
    # The numbers of their mistakes.
    mistakes: list[int]


@dataclass(slots=True)
class ShownAnswer:
    row: Row
    given: ShortAnswer
    mark: Mark | None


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
    def __init__(self, outline: Outline, language: str) -> None:
        self.outline, self._language = outline, language
        self.rows: list[Row] = []
        self.success = [Success(q.name, q.points, written=False) for q in outline.questions]
        self.success += [Success(q.name, q.points, written=True) for q in outline.written]
        self.answers: dict[str, list[ShownAnswer]] = {
            question.name: [] for question in outline.written
        }
        self._mistakes: dict[tuple[str, ...], CommonMistake] = {}
        self._failed: dict[tuple[str, str], Unpassed] = {}
        self._tested = 0
        self.obstacles: list[list[Obstacle]] = []

    def add(self, student: Listed) -> None:
        outline, card, identity = self.outline, student.scorecard, student.identity
        total = card.total(outline)
        points = [card.points(question.name) for question in self.success]
        if total is not None:
            for question, value in zip(self.success, points, strict=True):
                question.add(value)
        row = Row(
            name=identity.name or identity.student,
            student=identity.student,
            link="feedback/" + quote(student.page, safe=""),
            status=student.status,
            reason=student.reason,
            late=card.is_late(identity),
            deducted=bool(card.late_deduction),
            total=total,
            automatic=card.automatic(outline),
            points=points,
            overridden={
                name: card.scores.get(name)
                for name, mark in card.marks.items()
                if mark.points is not None and name not in self.answers
            },
            changes=card.changes(self._language),
            stale=[name for name, mark in card.marks.items() if mark.stale],
            unmarked=total is not None and None in points,
            mistakes=self._count_mistakes(student.gist),
        )
        self.rows.append(row)
        self._tested += bool(card.scores)
        self.obstacles += [student.gist.obstacles] if card.scores else []
        for name, case, output in student.gist.outputs:
            self._failed.setdefault((name, case), Unpassed(name, case)).outputs[output] += 1
        if total is not None or student.gist.answers:
            for name, answers in self.answers.items():
                answer = student.gist.answers.get(name) or ShortAnswer()
                answers.append(ShownAnswer(row, answer, card.marks.get(name)))

    def mistakes(self) -> list[CommonMistake]:
        """The commonest first."""
        return sorted(self._mistakes.values(), key=lambda mistake: -mistake.students)

    def unpassed(self) -> list[Unpassed]:
        return [case for case in self._failed.values() if case.outputs.total() == self._tested]

    def distribution(self) -> Distribution | None:
        outline = self.outline
        automatic_only = any(row.unmarked for row in self.rows)
        every = (row.automatic if automatic_only else row.total for row in self.rows)
        scores = [score for score in every if score is not None]
        if not scores:
            return None
        top = outline.automatic_maximum if automatic_only else maximum(outline)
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

    def _count_mistakes(self, gist: Gist) -> list[int]:
        """Count a student once for each mistake, however many questions it cost them."""
        theirs = {}
        for made in gist.mistakes:
            new = CommonMistake(len(self._mistakes), made.name, made.hint)
            common = self._mistakes.setdefault((made.code, *sorted(made.name.values())), new)
            if common.hint != made.hint:
                common.hint = None
            common.by_question[made.question] += 1
            theirs[common.number] = common
        for common in theirs.values():
            common.students += 1
        return list(theirs)

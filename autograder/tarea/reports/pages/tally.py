"""The report's statistics: a row for each student, and counts by question and by mistake."""

import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from tarea.records import Outline, Words
from tarea.reports.extracts import Extract, ShortAnswer
from tarea.reports.pages.rendering import share
from tarea.reports.summary import Reported
from tarea.roster import maximum

BINS = 10


class StudentRow:
    """One student, as the report shows them."""

    def __init__(self, student: Reported, extract: Extract, outline: Outline, language: str):
        entry, card = student.entry, student.scorecard
        self.identity, self.status, self.reason = entry.identity, entry.status, entry.reason
        self.card, self.extract, self.stale = card, extract, student.stale
        self.student, self.name = student.key, entry.identity.name or student.key
        self.link = "feedback/" + quote(entry.page, safe="")
        self.late, self.changes = card.is_late(entry.identity), card.changes(language)
        self.total, self.unmarked = card.total(outline), card.unmarked(outline)
        # These are the numbers of their mistakes, once `Tally` has counted them.
        self.mistakes: list[int] = []

    def answer(self, question: str) -> ShortAnswer:
        return self.extract.answers.get(question) or ShortAnswer()


class QuestionStatistics:
    """How the students who have a total did on one question."""

    def __init__(self, name: str, possible: float, rows: Sequence[StudentRow]) -> None:
        scores = [points for row in rows if (points := row.card.points(name)) is not None]
        self.name, self.possible, self.earned = name, possible, sum(scores)
        self.count, self.unmarked = len(scores), len(rows) - len(scores)
        self.full = sum(points >= possible - 1e-6 for points in scores)
        self.none = sum(points <= 0 and points < possible - 1e-6 for points in scores)


class Distribution:
    """The totals, or the automatic scores for as long as some written answer is unmarked."""

    def __init__(self, outline: Outline, rows: Sequence[StudentRow]) -> None:
        self.automatic_only = only = any(row.unmarked for row in rows)
        self.maximum = top = outline.automatic_maximum if only else maximum(outline)
        scores = [(row.card.automatic(outline) if only else row.total) or 0.0 for row in rows]
        self.mean, self.median = statistics.fmean(scores), statistics.median(scores)
        self.lowest, self.highest = min(scores), max(scores)
        bins = Counter(min(int(share(score, top) * BINS + 1e-6), BINS - 1) for score in scores)
        self.bins = [bins[index] for index in range(BINS)]


@dataclass
class CommonMistake:
    number: int
    name: Words
    # The hint is None if students got different ones, as it then fits only some of them.
    hint: Words | None
    students: int = 0
    by_question: Counter[str] = field(default_factory=Counter)


class Tally:
    def __init__(self, outline: Outline, rows: Sequence[StudentRow]) -> None:
        # Once it is decomposed, an accented letter sorts beside its plain one.
        self.rows = sorted(
            rows, key=lambda row: (unicodedata.normalize("NFKD", row.name.casefold()), row.student)
        )
        scored = [row for row in rows if row.total is not None]
        self.success = [QuestionStatistics(q.name, q.points, scored) for q in outline.questions]
        self.success += [QuestionStatistics(q.name, q.points, scored) for q in outline.written]
        self.distribution = Distribution(outline, scored) if scored else None
        self.mistakes = _common_mistakes(rows)
        self.tested = [row for row in rows if row.card.scores]
        outputs: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for question, case, output in (each for row in rows for each in row.extract.outputs):
            outputs[question, case][output] += 1
        # These are an Otter zip's cases that nobody passed, each with what the students got.
        self.unpassed = [
            (case, got) for (_, case), got in outputs.items() if got.total() == len(self.tested)
        ]


def _common_mistakes(rows: Iterable[StudentRow]) -> list[CommonMistake]:
    """The class's mistakes, the commonest first. A student counts once for each mistake."""
    found: dict[tuple[str, ...], CommonMistake] = {}
    for row in rows:
        for made in row.extract.mistakes:
            new = CommonMistake(len(found), made.name, made.hint)
            common = found.setdefault((made.code, *sorted(made.name.values())), new)
            if common.hint != made.hint:
                common.hint = None
            common.by_question[made.question] += 1
            if common.number not in row.mistakes:
                row.mistakes.append(common.number)
                common.students += 1
    return sorted(found.values(), key=lambda mistake: -mistake.students)

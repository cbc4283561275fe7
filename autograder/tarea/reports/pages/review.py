"""What a student's feedback says, and in what order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from tarea.records import (
    CaseResult,
    Example,
    Feedback,
    Location,
    Outline,
    Question,
    QuestionResult,
    Words,
    WrittenAnswer,
)
from tarea.reports.pages.rendering import phrase
from tarea.roster import Mark, MarkedResult, maximum
from tarealab.conventions import ANSWERED_CASE
from tarealab.feedback.credit import NOTES
from tarealab.feedback.pictures import Picture
from tarealab.feedback.text import say

State = Literal["full", "part", "none", "pending"]
SIGNS: dict[State, str] = {"full": "✓", "part": "◐", "none": "✕", "pending": "…"}
# The page opens with this many questions to fix first, and each shows this many pictures at most.
_FIRST, _MOST_PICTURES = 3, 3

T = TypeVar("T")


@dataclass
class Finding:
    """One mistake, with every case that it failed."""

    name: Words | None
    # Each case comes with its detail, unless an earlier case had the same one.
    cases: list[tuple[CaseResult, Words | None]] = field(default_factory=list)
    locations: list[Location] = field(default_factory=list)
    hints: list[Words] = field(default_factory=list)
    knock_ons: list[Location] = field(default_factory=list)
    # The error message, if this is about a line that failed while the notebook ran.
    detail: Words | None = None
    # The other question under which the same error is reported, if there is one.
    cause: str = ""

    def add(self, feedback: Feedback, location: Location | None) -> None:
        _extend(self.locations, [feedback.location or location])
        _extend(self.hints, [feedback.hint])
        _extend(self.knock_ons, feedback.knock_ons)


@dataclass
class Line:
    """A question's line in the table of scores."""

    name: str
    points: float | None
    possible: float
    mark: Mark | None

    @property
    def state(self) -> State:
        if self.points is None:
            return "pending"
        if self.points >= self.possible - 1e-6:
            return "full"
        return "part" if self.points > 0 else "none"

    @property
    def is_overridden(self) -> bool:
        return self.mark is not None and self.mark.points is not None


@dataclass
class Automatic(Line):
    result: QuestionResult | None = None
    findings: list[Finding] = field(default_factory=list)
    passed: list[CaseResult] = field(default_factory=list)
    # What is wrong with it in a few words, and what else explains its score.
    headline: str = ""
    notes: list[str] = field(default_factory=list)
    # The questions that fail only because of this question's error.
    followers: list["Automatic"] = field(default_factory=list)
    bonus: bool = False
    example: Example | None = None

    @property
    def state(self) -> State:
        # A question that is worth no points still shows whether its tests failed.
        is_failed = not self.possible and self.result and not self.result.passed
        return "none" if is_failed else super().state

    @property
    def at_stake(self) -> float:
        return sum(line.possible - (line.points or 0.0) for line in (self, *self.followers))

    @property
    def pictures(self) -> list[Picture]:
        """The pictures that show a mistake or, if there are none, one of a case that passed."""
        wrong: list[Picture] = []
        for finding in self.findings:
            _extend(wrong, (picture for case, _ in finding.cases for picture in case.pictures))
        return wrong[:_MOST_PICTURES] or [p for case in self.passed for p in case.pictures][:1]


@dataclass
class Written(Line):
    prompt: Words
    answer: WrittenAnswer


class Review:
    def __init__(self, outline: Outline, marked: MarkedResult, language: str) -> None:
        self.outline, self.marked, self._language = outline, marked, language
        self._card = marked.scorecard
        self.total, self.maximum = self._card.total(outline), maximum(outline)
        self.changes = [] if marked.practice else self._card.changes(language)
        self.automatic = [self._automatic(question) for question in outline.questions]
        self.written = list(self._written())
        self.pending = [line for line in self.written if line.points is None]
        self.notes = [self._say("practice")] if marked.practice else list(self._notes())
        # The errors of the notebook's run that no question's finding already reports.
        self.problems: list[Finding] = []
        self._merge_errors()
        following = {follower.name for line in self.automatic for follower in line.followers}
        failed = [line for line in self.automatic if line.state != "full"]
        self.to_fix = sorted(
            (line for line in failed if line.name not in following), key=lambda line: -line.at_stake
        )
        failing = [line for line in self.to_fix if line.result and not line.result.passed]
        self.first = failing[:_FIRST]
        self.right = [line for line in self.automatic if line.state == "full"]

    def _say(self, key: str, *values: object) -> str:
        return phrase(self._language, key, *values)

    def _automatic(self, question: Question) -> Automatic:
        name, marked = question.name, self.marked
        line = Automatic(name, self._card.points(name), question.points, self._card.marks.get(name))
        line.bonus = question.bonus
        line.result = result = next((q for q in marked.result.questions if q.name == name), None)
        if result is not None:
            shown = [c for c in result.cases if self.outline.settings.show_hidden or not c.hidden]
            line.passed = [case for case in shown if case.passed]
            line.findings = _findings([case for case in shown if not case.passed], result.location)
            named = [say(f.name, self._language) for f in line.findings if f.name]
            unnamed = self._say("test_failed" if line.findings else "hidden_failed")
            line.headline = "" if result.passed else " · ".join(named) or unnamed
            line.example = result.example if marked.reveal else None
            line.notes = list(self._question_notes(result))
        return line

    def _question_notes(self, result: QuestionResult) -> Iterator[str]:
        public = [c.passed for c in result.cases if not c.hidden and c.name != ANSWERED_CASE]
        hidden = [case for case in result.cases if case.hidden]
        if not result.passed and public and all(public):
            yield self._say("only_hidden")
        if hidden and not self.outline.settings.show_hidden:
            won, earned = sum(c.passed for c in hidden), sum(c.score for c in hidden)
            worth = sum(case.points for case in hidden)
            yield self._say("concealed", won, len(hidden), earned, worth)
        if result.all_or_nothing and not result.passed:
            yield self._say("all_or_nothing")
        if result.credit and result.adjustment:
            yield say(NOTES[result.credit].format(points=abs(result.adjustment)), self._language)
        if result.lent:
            yield self._say("lent", ", ".join(f"`{name}`" for name in result.lent))

    def _written(self) -> Iterator[Written]:
        card, answers = self._card, {answer.name: answer for answer in self.marked.result.written}
        for question in self.outline.written:
            name, most, prompt = question.name, question.points, question.prompt
            answer = answers.get(name, WrittenAnswer(name=name, text=""))
            yield Written(name, card.points(name), most, card.marks.get(name), prompt, answer)

    def _notes(self) -> Iterator[str]:
        """The notes that explain why the total is not the sum of the questions."""
        settings, points = self.outline.settings, self.outline.points
        earned = sum(line.points or 0.0 for line in self.automatic)
        counted = settings.final_score(earned, points), self.outline.automatic_maximum
        if settings.score_threshold is not None:
            yield self._say("pass_mark", 100 * settings.score_threshold)
        if counted != (earned, points):
            yield self._say("rescaled", earned, points, *counted)
        if self.total == 0 and self._card.change < 0:
            yield self._say("never_negative")
        if self.pending:
            yield self._say("points_pending", sum(line.possible for line in self.pending))

    def _merge_errors(self) -> None:
        """Report each error only once, under the question whose cell has it if there is one."""
        reported: dict[tuple[str, int, int], tuple[Automatic, Finding]] = {}
        found = [
            (error, line, finding)
            for line in self.automatic
            for finding in line.findings
            if self.total is not None and line.state != "full" and (error := _error_of(finding))
        ]
        for error, line, finding in sorted(found, key=lambda f: _cell_of(f[1]) != f[0][1]):
            first, _ = reported.setdefault(error, (line, finding))
            finding.cause = "" if first is line else first.name
        by_name = {line.name: line for line in self.automatic}
        for line in self.automatic:
            causes = {finding.cause for finding in line.findings}
            if len(causes) == 1 and "" not in causes and line.mark is None:
                by_name[causes.pop()].followers.append(line)
        hints: list[Words] = []
        for problem in self.marked.result.problems:
            if (error := _error(problem)) and error in reported:
                finding = reported[error][1]
                finding.add(problem, None)
                is_new = all(problem.detail != detail for _, detail in finding.cases)
                finding.detail = problem.detail if is_new else None
            else:
                self.problems.append(finding := Finding(problem.name, detail=problem.detail))
                finding.add(problem, None)
                finding.hints = [] if problem.hint in hints else finding.hints
                hints.append(problem.hint)


def _findings(failed: list[CaseResult], definition: Location | None) -> list[Finding]:
    """The failed cases grouped by mistake. The mistakes that name a cause come first."""
    found: dict[object, Finding] = {}
    for case in sorted(failed, key=lambda case: not case.feedback or case.feedback.is_vague):
        feedback = case.feedback
        code, name = (feedback.code, feedback.name) if feedback else (None, None)
        finding = found.setdefault(code, Finding(name))
        detail = feedback.detail if feedback else None
        is_repeat = any(detail == earlier for _, earlier in finding.cases)
        finding.cases.append((case, None if is_repeat else detail))
        if feedback:
            finding.add(feedback, definition)
        else:
            _extend(finding.locations, [definition])
    return list(found.values())


def _error(feedback: Feedback | None) -> tuple[str, int, int] | None:
    if feedback is None or feedback.location is None:
        return None
    return feedback.code, feedback.location.cell, feedback.location.line


def _error_of(finding: Finding) -> tuple[str, int, int] | None:
    """The one error at which all of a finding's cases stopped, if there is one."""
    errors = {_error(case.feedback) for case, _ in finding.cases}
    return errors.pop() if len(errors) == 1 else None


def _cell_of(line: Automatic) -> int | None:
    return line.result.location.cell if line.result and line.result.location else None


def _extend(items: list[T], more: Iterable[T | None]) -> None:
    for item in more:
        if item is not None and item not in items:
            items.append(item)

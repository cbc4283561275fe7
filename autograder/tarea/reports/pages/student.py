"""The page that one student gets back."""

from dataclasses import dataclass, field
from typing import Literal

from tarea.records import (
    CaseResult,
    Feedback,
    Outline,
    Place,
    Question,
    QuestionResult,
    Words,
    WrittenAnswer,
    WrittenQuestion,
)
from tarea.reports.pages.drawing import Drawing, draw
from tarea.reports.pages.rendering import environment, is_embedded_image
from tarea.roster import Mark, Standing, maximum
from tarealab.pictures import Picture

MAX_PICTURES = 3

State = Literal["full", "part", "none", "pending"]


@dataclass
class Finding:
    """One mistake, with every case that it failed."""

    name: Words | None
    # Each with its detail, unless an earlier case said the same.
    cases: list[tuple[CaseResult, Words | None]] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    hints: list[Words] = field(default_factory=list)

    def add(self, case: CaseResult, definition: Place | None) -> None:
        feedback = case.feedback
        detail = feedback.detail if feedback else None
        self.cases.append((case, None if any(detail == d for _, d in self.cases) else detail))
        place = (feedback.place if feedback else None) or definition
        if place and place not in self.places:
            self.places.append(place)
        if feedback and feedback.hint not in self.hints:
            self.hints.append(feedback.hint)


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


@dataclass
class Automatic(Line):
    result: QuestionResult | None = None
    findings: list[Finding] = field(default_factory=list)
    passed: list[CaseResult] = field(default_factory=list)
    # Hidden cases of which only the points may be shown.
    concealed: list[CaseResult] = field(default_factory=list)
    only_hidden_failed: bool = False
    drawings: list[Drawing] = field(default_factory=list)
    bonus: bool = False

    @property
    def state(self) -> State:
        # With no points at stake, the tests alone tell.
        is_failed = not self.possible and self.result and not self.result.passed
        return "none" if is_failed else super().state


@dataclass
class Written(Line):
    prompt: Words
    text: str
    figures: list[str]


def student_page(outline: Outline, standing: Standing, language: str) -> str:
    automatic = [_automatic(q, standing, outline.settings.show_hidden) for q in outline.questions]
    written = [_written(question, standing) for question in outline.written]
    earned = sum(line.points or 0 for line in automatic)
    return (
        environment(language)
        .get_template("student.html")
        .render(
            outline=outline,
            identity=standing.identity,
            result=standing.result,
            total=standing.total(outline),
            maximum=maximum(outline),
            automatic=automatic,
            written=written,
            earned=earned,
            counted=outline.settings.final_score(earned, outline.points),
            countable=outline.settings.final_score(outline.points, outline.points),
            pending=[line for line in written if line.points is None],
            problems=_with_first_hints(standing.result.problems),
        )
    )


def _automatic(question: Question, standing: Standing, show_hidden: bool) -> Automatic:
    name = question.name
    line = Automatic(name, standing.points(name), question.points, standing.marks.get(name))
    line.bonus = question.bonus
    line.result = result = next((q for q in standing.result.questions if q.name == name), None)
    if result is None:
        return line
    shown = [case for case in result.cases if show_hidden or not case.hidden]
    failed = [case for case in shown if not case.passed]
    line.passed = [case for case in shown if case.passed]
    line.concealed = [case for case in result.cases if case.hidden and not show_hidden]
    public = [case.passed for case in result.cases if not case.hidden]
    line.only_hidden_failed = not result.passed and bool(public) and all(public)
    line.findings = _findings(failed, result.place)
    line.drawings = [draw(picture) for picture in _pictures(failed, line.passed)]
    return line


def _findings(failed: list[CaseResult], definition: Place | None) -> list[Finding]:
    by_code: dict[str | None, Finding] = {}
    for case in failed:
        code, name = (case.feedback.code, case.feedback.name) if case.feedback else (None, None)
        by_code.setdefault(code, Finding(name)).add(case, definition)
    return list(by_code.values())


def _pictures(failed: list[CaseResult], passed: list[CaseResult]) -> list[Picture]:
    """Those that show a mistake or, when none does, one that shows what is right."""
    telling: list[Picture] = []
    for picture in (picture for case in failed for picture in case.pictures):
        if picture not in telling:
            telling.append(picture)
    return telling[:MAX_PICTURES] or [picture for case in passed for picture in case.pictures][:1]


def _written(question: WrittenQuestion, standing: Standing) -> Written:
    name = question.name
    answers = (answer for answer in standing.result.written if answer.name == name)
    answer = next(answers, WrittenAnswer(name=name, text=""))
    return Written(
        name,
        standing.points(name),
        question.points,
        standing.marks.get(name),
        question.prompt,
        answer.text.strip(),
        list(filter(is_embedded_image, answer.figures)),
    )


def _with_first_hints(problems: list[Feedback]) -> list[tuple[Feedback, bool]]:
    """Each problem, and whether its hint is new."""
    hints = [problem.hint for problem in problems]
    return [(problem, hints.index(problem.hint) == i) for i, problem in enumerate(problems)]

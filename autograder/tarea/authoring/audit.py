"""Grade an assignment's known right and wrong answers, to test its tests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tarea.course.answers import KnownAnswer, read_answers
from tarea.course.compiling import Assignment
from tarea.course.lesson import with_answers
from tarea.grading.protocol import Trial
from tarea.grading.remote import RemoteJudge
from tarea.records import Feedback, Result
from tarealab.text import say


@dataclass
class QuestionAudit:
    name: str
    answers: list[KnownAnswer]
    # Cases that no wrong answer has failed.
    idle_cases: list[str]
    # What is amiss, by answer.
    faults: dict[KnownAnswer, str] = field(default_factory=dict)
    results: dict[KnownAnswer, Result] = field(default_factory=dict)

    def tally(self, right: bool) -> tuple[int, int]:
        """How many answers of that kind were judged as they should be, and out of how many."""
        answers = [answer for answer in self.answers if answer.right == right]
        return sum(answer not in self.faults for answer in answers), len(answers)

    def record(self, answer: KnownAnswer, result: Result) -> None:
        self.results[answer] = result
        if fault := _fault(answer, result):
            self.faults[answer] = fault
        if not answer.right:
            failed = {c.name for q in result.questions for c in q.cases if not c.passed}
            self.idle_cases = [name for name in self.idle_cases if name not in failed]


def audit(
    assignment: Assignment, judge: RemoteJudge, jobs: int, seeds: int = 1, only: Sequence[str] = ()
) -> list[QuestionAudit]:
    audits = {
        name: QuestionAudit(name, read_answers(assignment.source, name), [c.name for c in t.cases])
        for name, t in assignment.tests.items()
        if not only or name in only
    }
    blank = next(iter(assignment.bundle.templates.values()))

    def trials() -> Iterator[tuple[tuple[str, KnownAnswer], Trial]]:
        for name, question in audits.items():
            for answer in question.answers:
                cells = with_answers(blank, assignment.solved_cells | {name: answer.code})
                for seed in [None, *range(1, seeds)]:
                    yield (name, answer), Trial(cells, name, seed, candid=True)

    for (name, answer), result in judge.grade_each(trials(), jobs):
        audits[name].record(answer, result)
    return list(audits.values())


def feedback_of(result: Result) -> list[tuple[str, Feedback]]:
    return [(c.name, c.feedback) for q in result.questions for c in q.cases if c.feedback]


def in_words(feedback: Feedback) -> str:
    detail = f" ({say(feedback.detail, 'en')})" if feedback.detail else ""
    return f"{feedback.code}: {say(feedback.name, 'en')}{detail}"


def _fault(answer: KnownAnswer, result: Result) -> str | None:
    if result.reason:
        return result.for_staff
    question, failures = result.questions[0], feedback_of(result)
    codes = sorted({feedback.code for _, feedback in failures})
    if answer.right and failures:
        return f"is right, but fails {failures[0][0]} with {in_words(failures[0][1])}"
    if not answer.right and question.score == question.possible:
        return "is wrong, but gets full marks"
    if answer.mistake and answer.mistake not in codes:
        return f"should be told `{answer.mistake}`, but is told {', '.join(codes)}"
    return None

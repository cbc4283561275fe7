"""Grade an assignment's known right and wrong answers, to test its tests."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tarea.authoring.mutants import Mutant, mutants
from tarea.course.answers import KnownAnswer, read_answers
from tarea.course.compiling import Assignment
from tarea.grading.protocol import Trial
from tarea.grading.remote import RemoteJudge
from tarea.records import Feedback, Result
from tarealab.feedback.credit import credited
from tarealab.feedback.text import say


@dataclass
class QuestionAudit:
    name: str
    answers: list[KnownAnswer]
    # Cases that no wrong answer has failed.
    idle_cases: list[str]
    # For each answer that was misjudged, what went wrong.
    faults: dict[KnownAnswer, str] = field(default_factory=dict)
    results: dict[KnownAnswer, Result] = field(default_factory=dict)
    # How many small changes to the solution were tried, and those that kept full marks.
    mutants: int = 0
    survivors: list[Mutant] = field(default_factory=list)

    def tally(self, right: bool) -> tuple[int, int]:
        """How many answers of that kind were judged as they should be, and out of how many."""
        answers = [answer for answer in self.answers if answer.right == right]
        return sum(answer not in self.faults for answer in answers), len(answers)

    @property
    def unexplained(self) -> list[KnownAnswer]:
        """The wrong answers that are told no cause."""
        told = {answer: feedback_of(self.results[answer]) for answer in self.answers}
        return [a for a, each in told.items() if each and all(f.is_vague for _, f in each)]

    def record(self, answer: KnownAnswer, result: Result) -> None:
        earlier = self.results.setdefault(answer, result)
        if fault := _fault(answer, result):
            self.faults[answer] = fault
        elif earlier.score != result.score and not earlier.reason:
            low, high = sorted([earlier.score or 0, result.score or 0])
            self.faults[answer] = f"gets {low:g} under one seed and {high:g} under another"
        if not answer.right:
            self._note_failures(result)

    def record_mutant(self, mutant: Mutant, result: Result) -> None:
        self.mutants += 1
        self._note_failures(result)
        if result.questions and _keeps_full_marks(result):
            self.survivors.append(mutant)

    def _note_failures(self, result: Result) -> None:
        failed = {c.name for q in result.questions for c in q.cases if not c.passed}
        self.idle_cases = [name for name in self.idle_cases if name not in failed]


def audit(
    assignment: Assignment,
    judge: RemoteJudge,
    jobs: int,
    seeds: int = 1,
    only: Sequence[str] = (),
    most_mutants: int = 0,
) -> list[QuestionAudit]:
    audits = {
        name: QuestionAudit(
            name, read_answers(assignment.source, name), [c.name for c in t.cases if c.points]
        )
        for name, t in assignment.tests.items()
        if (not only or name in only) and name not in assignment.bundle.outline.personal
    }

    def trials() -> Iterator[tuple[tuple[str, KnownAnswer], Trial]]:
        for name, question in audits.items():
            for answer in question.answers:
                cells = assignment.solved({name: answer.code})
                for seed in [None, *range(1, seeds)]:
                    yield (name, answer), Trial(cells, name, seed, candid=True)

    for (name, answer), result in judge.grade_each(trials(), jobs):
        audits[name].record(answer, result)
    if most_mutants:
        _try_mutants(assignment, judge, jobs, audits, most_mutants)
    return list(audits.values())


def _try_mutants(
    assignment: Assignment,
    judge: RemoteJudge,
    jobs: int,
    audits: dict[str, QuestionAudit],
    most: int,
) -> None:
    started, only = time.monotonic(), min(audits) if len(audits) == 1 else None
    judge.grade(Trial(assignment.solved(), only))
    # A changed loop may never end, so it gets only a few times what the solution takes.
    timeout = max(3 * (time.monotonic() - started), 1)

    def trial(name: str, mutant: Mutant) -> Trial:
        cells = assignment.solved({name: mutant.code})
        return Trial(cells, name, first_run_only=True, timeout=timeout)

    tasks = (task for task in assignment.tasks if task.name in audits)
    trials = (((t.name, m), trial(t.name, m)) for t in tasks for m in mutants(t, most))
    for (name, mutant), result in judge.grade_each(trials, jobs):
        audits[name].record_mutant(mutant, result)


def _keeps_full_marks(result: Result) -> bool:
    question = result.questions[0]
    return question.score == question.possible if question.possible else question.passed


def feedback_of(result: Result) -> list[tuple[str, Feedback]]:
    return [(c.name, c.feedback) for q in result.questions for c in q.cases if c.feedback]


def in_words(feedback: Feedback) -> str:
    detail = f" ({say(feedback.detail, 'en')})" if feedback.detail else ""
    return f"{feedback.code}: {say(feedback.name, 'en')}{detail}"


def _fault(answer: KnownAnswer, result: Result) -> str | None:
    """How the answer was misjudged, if it was."""
    if result.reason:
        return result.for_staff
    failures = feedback_of(result)
    codes = sorted({feedback.code for _, feedback in failures})
    if answer.right and failures:
        return f"is right, but fails {failures[0][0]} with {in_words(failures[0][1])}"
    if not answer.right and _keeps_full_marks(result):
        return "is wrong, but gets full marks"
    if answer.mistake and answer.mistake not in codes:
        return f"should be told `{answer.mistake}`, but is told {', '.join(codes)}"
    question = result.questions[0]
    if credited(question.score, question.possible, answer.credit) != question.score:
        band = "at least half" if answer.credit == "slip" else "at most a quarter"
        return f"should get {band}, but gets {question.score:g} of {question.possible:g}"
    public = [case.passed for case in question.cases if not case.hidden and case.points]
    if answer.kind == "made up" and public and all(public):
        return "is made up, but passes every public case"
    return None

"""Which runs an Otter zip's questions get, and which verdict counts.

The notebook runs once, with the public cases at their checks. The hidden ones follow at its end,
each in the moment of its last check. A question gets a run of its own, as far as that check, if
the moment is lost, or if cases that change things ran in another order than Otter's.
"""

from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from tarea.judging.budget import OUT_OF_TIME
from tarea.judging.carrying import NeverEnds
from tarea.judging.otter import canaries
from tarea.judging.otter.checking import END, Check, Checking, Grading, Lost
from tarea.judging.otter.tests import OtterRun, Script, State, Taken, TestFile, changed
from tarea.judging.runs import Stop
from tarea.records import CHANCE

Verdict = dict[int, Taken]


class AnsweredTwice(Exception):
    """A question holds two choices, and Otter would have judged the wrong one."""


@dataclass
class _Question:
    test: TestFile
    check: Check
    verdict: Verdict
    # The names that its cases reach, and those whose values its public and late ones changed.
    reaches: set[str]
    stirred: set[str]
    stirred_late: set[str] = field(default_factory=set)
    state: State = "lost"

    @property
    def moment(self) -> str | None:
        return None if self.check == END else self.test.stem

    @property
    def is_complete(self) -> bool:
        return len(self.verdict) == len(self.test.cases)

    @property
    def passed(self) -> bool:
        return self.is_complete and all(taken.passed for taken in self.verdict.values())

    @property
    def wrong_choices(self) -> set[str]:
        """The names of the choices that it fails on, if only hidden cases object to them."""
        failed = {at: taken for at, taken in self.verdict.items() if not taken.passed}
        if all(self.test.cases[at].hidden and taken.choices for at, taken in failed.items()):
            return {name for taken in failed.values() for name in taken.choices}
        return set()

    def offer(self, other: Verdict, replaces: bool = False) -> None:
        """The better counts. What the student was told of a public case stays."""
        if replaces or _merit(self.test, other) > _merit(self.test, self.verdict):
            told = {at: t for at, t in self.verdict.items() if t.is_public and not t.passed}
            self.verdict = other | {at: t for at, t in told.items() if not other[at].passed}


def reach_verdicts(grading: Grading, is_renamed: bool) -> tuple[dict[str, Verdict], Checking]:
    """By stem. `is_renamed` is whether stock Otter would have made none of the checks."""
    questions, shared = _grade(grading, grading.tests)
    # An accident of Otter's can turn out well, and nobody gets less here than there.
    again = [
        stem
        for stem, q in questions.items()
        if shared.outlived_an_import or (is_renamed and q.check != END and q.state != "as it was")
    ]
    if again:
        stock = replace(grading, imports_end_cells=True, checks_count=not is_renamed)
        stock.stopped, stock.budgets = grading.stopped, grading.budgets
        with suppress(NeverEnds):
            for stem, in_otter in _grade(stock, again)[0].items():
                if _is_a_second_guess(questions[stem], in_otter, grading.tests.values()):
                    raise AnsweredTwice(in_otter.test.name)
                questions[stem].offer(in_otter.verdict)
    return {stem: question.verdict for stem, question in questions.items()}, shared


def _is_a_second_guess(ours: _Question, in_otter: _Question, tests: Iterable[TestFile]) -> bool:
    """A name that another question takes too is one that the assignment itself uses again."""
    test = ours.test
    reused = {name for other in tests if other is not test for case in other.takes for name in case}
    is_better = _merit(test, ours.verdict)[0] > _merit(test, in_otter.verdict)[0]
    return is_better and bool(in_otter.wrong_choices - reused)


def _grade(grading: Grading, stems: Collection[str]) -> tuple[dict[str, _Question], Checking]:
    with closing(grading.run_to(END, noting=True)) as shared:
        # In Otter's order: by last check, and then by name.
        checks = {stem: shared.checks.get(stem, END) for stem in (*shared.checks, *sorted(stems))}
        questions = {}
        for stem in filter(stems.__contains__, checks):
            test, (verdict, stirred) = grading.tests[stem], shared.public.get(stem, ({}, set()))
            questions[stem] = _Question(test, checks[stem], verdict, {*test.words}, stirred)
        in_turn = list(questions.values())
        with suppress(Lost, Stop):
            _share(grading, shared.run, in_turn)
    for at, question in enumerate(in_turn):
        test = question.test
        if _ran_out_of_turn(question, in_turn[at + 1 :]) or not question.is_complete:
            _alone(grading, question, [], replaces=True)
        elif test.has_state and test.public and test.late and not question.passed:
            _alone(grading, question, [])
        stirring = [other for other in in_turn[:at] if _would_reach(other, question)]
        if stirring and not question.passed:
            _alone(grading, question, stirring)
    return questions, shared


def _ran_out_of_turn(question: _Question, later: list[_Question]) -> bool:
    """Whether cases that change what it reaches ran in another order than in Otter."""
    if not question.test.is_in_order and (question.stirred or question.stirred_late):
        return True
    is_waiting = question.check == END and bool(question.test.late)
    return is_waiting and any(other.stirred for other in later)


def _would_reach(earlier: _Question, question: _Question) -> bool:
    """Whether in Otter it meets a change by the earlier one that it may have missed here."""
    if earlier.check == END:
        return bool((earlier.stirred | earlier.stirred_late) & {*question.reaches, CHANCE})
    # Between two checks the notebook draws too, or is seeded.
    return bool(earlier.stirred_late & question.reaches - {CHANCE})


def _share(grading: Grading, run: OtterRun, questions: list[_Question]) -> None:
    for question in (question for question in questions if question.check == END):
        question.verdict, question.stirred = grading.take_public(run, END, question.test)
    # From here on the process may know of hidden cases, so nothing that it says is shown.
    for question in questions:
        test = question.test
        if question.passed or not (question.check == END or grading.looking):
            continue
        question.state, before = run.return_to(question.moment, test.words)
        if test.late and question.state != "lost":
            late = {at: test.scripts[at] for at in test.late}
            question.verdict |= grading.take(run, question.check, test, late, show=False)
            question.reaches |= before.keys()
            question.stirred_late = changed(before, grading.digests(run, test.words))
    for question in questions:
        if canary := _canary(question.test, question.verdict):
            run.return_to(question.moment, ())
            grading.must_fail(run, question.test, canary)


def _alone(
    grading: Grading, question: _Question, stirring: list[_Question], replaces: bool = False
) -> None:
    """All its cases in Otter's order, after those of earlier questions that change its values."""
    test, budget = question.test, grading.budget(question.test.stem)
    while not budget.used_up:
        try:
            with closing(grading.run_to(question.check, noting=False)) as own:
                try:
                    question.offer(_take_alone(grading, own.run, question, stirring), replaces)
                    return
                finally:
                    budget.spent += own.seconds
        except Lost:
            continue
        except NeverEnds:
            break
    for at in range(len(test.cases)):
        question.verdict.setdefault(at, Taken(False, stopped=OUT_OF_TIME, is_public=True))


def _take_alone(
    grading: Grading, run: OtterRun, question: _Question, stirring: list[_Question]
) -> Verdict:
    test = question.test
    for other in stirring:
        waiting = range(len(other.test.cases)) if other.check == END else other.test.late
        scripts = {at: other.test.scripts[at] for at in waiting}
        grading.take(run, other.check, other.test, scripts, show=False)
    before = grading.digests(run, test.words)
    verdict = grading.take(run, question.check, test, dict(enumerate(test.scripts)), show=False)
    with suppress(Lost, Stop):
        question.reaches |= before.keys()
        if test.late:
            question.stirred_late |= changed(before, grading.digests(run, test.words))
        if canary := _canary(test, verdict):
            grading.must_fail(run, test, canary)
    return verdict


def _canary(test: TestFile, verdict: Verdict) -> Script | None:
    passed = (at for at in sorted(verdict, reverse=True) if verdict[at].passed)
    twists = list(filter(None, (canaries.twisted(test, at) for at in passed)))
    return max(twists, key=lambda script: "==" in script.source, default=None)


def _merit(test: TestFile, verdict: Verdict) -> tuple[float, int]:
    passed = [test.cases[at] for at, taken in verdict.items() if taken.passed]
    is_void = test.all_or_nothing and len(passed) < len(test.cases)
    return 0.0 if is_void else round(sum(case.points for case in passed), 6), len(passed)

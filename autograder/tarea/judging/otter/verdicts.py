"""Which runs an Otter zip's questions get, and which verdict counts.

The notebook runs once, with the public cases at their checks. The hidden ones follow at its end,
each in the moment of its last check. A question gets a run of its own, as far as that check, if
the moment is lost, or if it fails where anything was not just as in Otter.
"""

from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from tarea.judging.budget import OUT_OF_TIME
from tarea.judging.carrying import NeverEnds
from tarea.judging.otter import canaries
from tarea.judging.otter.checking import END, Check, Checking, Grading, Lost
from tarea.judging.otter.tests import Digests, OtterRun, Script, State, Taken, TestFile
from tarea.judging.runs import Stop

Verdict = dict[int, Taken]
_CHANCE = "<random>"


@dataclass
class _Question:
    test: TestFile
    check: Check
    verdict: Verdict
    state: State = "lost"
    # Whether its cases met just what they meet in Otter.
    is_exact: bool = True
    # The names that its cases reach, and those whose values its later ones may have changed.
    reaches: set[str] = field(default_factory=set)
    stirred: set[str] = field(default_factory=set)

    @property
    def moment(self) -> str | None:
        return None if self.check == END else self.test.stem

    @property
    def is_complete(self) -> bool:
        return len(self.verdict) == len(self.test.cases)

    @property
    def passed(self) -> bool:
        return self.is_complete and all(taken.passed for taken in self.verdict.values())

    def offer(self, other: Verdict) -> None:
        """The better counts. What the student was told of a public case stays."""
        if not self.is_complete or _merit(self.test, other) > _merit(self.test, self.verdict):
            told = {at: t for at, t in self.verdict.items() if t.is_public and not t.passed}
            self.verdict = other | {at: t for at, t in told.items() if not other[at].passed}


def reach_verdicts(grading: Grading, is_renamed: bool) -> tuple[dict[str, Verdict], Checking]:
    """By stem. `is_renamed` is whether stock Otter would have made none of the checks."""
    questions, shared = _grade(grading, grading.tests)
    # An accident of Otter's can turn out well, and nobody gets less here than there.
    again = [
        stem
        for stem, q in questions.items()
        if not q.passed
        and (
            shared.outlived_an_import or (is_renamed and q.check != END and q.state != "as it was")
        )
    ]
    if again:
        stock = replace(grading, imports_end_cells=True, checks_count=not is_renamed)
        stock.stopped, stock.budgets = grading.stopped, grading.budgets
        with suppress(NeverEnds):
            for stem, question in _grade(stock, again)[0].items():
                questions[stem].offer(question.verdict)
    return {stem: question.verdict for stem, question in questions.items()}, shared


def _grade(grading: Grading, stems: Iterable[str]) -> tuple[dict[str, _Question], Checking]:
    with closing(grading.run_to(END, noting=True)) as shared:
        # In Otter's order: by last check, and then by name.
        checks = {stem: shared.checks.get(stem, END) for stem in (*shared.checks, *sorted(stems))}
        questions = {
            stem: _Question(grading.tests[stem], check, shared.public.get(stem, {}))
            for stem, check in checks.items()
            if stem in stems
        }
        for question in questions.values():
            question.is_exact, question.reaches = question.test.can_be_split, {*question.test.words}
        with suppress(Lost, Stop):
            _share(grading, shared.run, list(questions.values()))
    earlier: list[_Question] = []
    for question in questions.values():
        if not (question.passed or (question.is_complete and question.is_exact)):
            _alone(grading, question, [])
        stirring = [other for other in earlier if other.stirred & question.reaches]
        if stirring and not question.passed:
            _alone(grading, question, stirring)
        earlier.append(question)
    return questions, shared


def _share(grading: Grading, run: OtterRun, questions: list[_Question]) -> None:
    unchecked = [question for question in questions if question.check == END]
    for question in unchecked:
        before = _digests(grading, run, question.test.public_words)
        question.verdict = grading.take(run, END, question.test, question.test.public, show=True)
        question.stirred = _changed(before, _digests(grading, run, question.test.public_words))
    # From here on the process may know of hidden cases, so nothing that it says is shown.
    for question in questions:
        test = question.test
        if question.passed or not (question.check == END or grading.looking):
            continue
        question.state, before = run.return_to(question.moment, test.words)
        if test.late and question.state != "lost":
            question.is_exact &= question.state != "copied"
            question.reaches |= before.keys()
            late = {at: test.scripts[at] for at in test.late}
            question.verdict |= grading.take(run, question.check, test, late, show=False)
            question.stirred |= _changed(before, _digests(grading, run, test.words))
    for at, question in enumerate(unchecked):
        question.reaches.add(_CHANCE)
        question.is_exact &= not any(q.stirred & question.reaches for q in unchecked[at + 1 :])
    for question in questions:
        if question.check != END:
            # Its check's cell has drawn since, or was seeded.
            question.reaches.discard(_CHANCE)
            question.stirred.discard(_CHANCE)
    for question in questions:
        if canary := _canary(question.test, question.verdict):
            run.return_to(question.moment, ())
            grading.must_fail(run, question.test, canary)


def _alone(grading: Grading, question: _Question, stirring: list[_Question]) -> None:
    """All its cases in Otter's order, after those of earlier questions that change its values."""
    test, budget = question.test, grading.budget(question.test.stem)
    while not budget.used_up:
        try:
            with closing(grading.run_to(question.check, noting=False)) as own:
                try:
                    _take_alone(grading, own.run, question, stirring)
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
) -> None:
    test = question.test
    for other in stirring:
        waiting = range(len(other.test.cases)) if other.check == END else other.test.late
        scripts = {at: other.test.scripts[at] for at in waiting}
        grading.take(run, other.check, other.test, scripts, show=False)
    try:
        before = _digests(grading, run, test.words)
        verdict = grading.take(run, question.check, test, dict(enumerate(test.scripts)), show=False)
    except Stop:
        raise Lost from None
    question.offer(verdict)
    with suppress(Stop):
        question.reaches |= before.keys() - {_CHANCE}
        if test.late:
            question.stirred |= _changed(before, _digests(grading, run, test.words)) - {_CHANCE}
        if canary := _canary(test, verdict):
            grading.must_fail(run, test, canary)


def _canary(test: TestFile, verdict: Verdict) -> Script | None:
    passed = (at for at in sorted(verdict, reverse=True) if verdict[at].passed)
    twists = list(filter(None, (canaries.twisted(test, at) for at in passed)))
    return max(twists, key=lambda script: "==" in script.source, default=None)


def _digests(grading: Grading, run: OtterRun, words: set[str]) -> Digests:
    if not grading.looking:
        return dict.fromkeys(words)
    try:
        return run.digests(words)
    except Stop:
        grading.looking = False
        raise


def _changed(before: Digests, after: Digests) -> set[str]:
    return {
        name
        for name in {*before, *after}
        if not before.get(name) or before[name] != after.get(name)
    }


def _merit(test: TestFile, verdict: Verdict) -> tuple[float, int]:
    passed = [test.cases[at] for at, taken in verdict.items() if taken.passed]
    is_void = test.all_or_nothing and len(passed) < len(test.cases)
    return 0.0 if is_void else round(sum(case.points for case in passed), 6), len(passed)

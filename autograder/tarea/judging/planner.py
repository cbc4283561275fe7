"""Plan the second run: whether there is one, and after which statements it looks and lends."""

import builtins
from collections.abc import Collection, Mapping, Sequence

from tarealab.feedback.questions import is_value
from tarealab.grading.rule import Questions, Step
from tarealab.running.history import History, Statement
from tarealab.runtime.names import INDIRECT

# Calling one of these leaves its arguments as they are.
_ONLY_LOOK = {*vars(builtins), "display"}


class Planner:
    def __init__(self, history: History, questions: Questions) -> None:
        self._statements, self._closure = history.statements, history.closure
        self._questions, self._order = questions, list(questions)
        self._rules = {name: cases[0].rules for name, cases in questions.items()}
        self.values = {q for q, cases in questions.items() if is_value(cases[0].signatures[q])}
        self._starts = {name: self._start(name) for name in questions}
        busy = (each.reads for each in self._statements if each.mutates or not each.is_idle)
        self._worked_with = set[str]().union(*busy)

    def uses(self, name: str) -> list[str]:
        """The earlier answers that this one, or its tests, are seen to use."""
        return self._earlier(name, self._closure(self._roots(name)))

    def needs(self, name: str, wrong: Collection[str], has_modules: bool) -> list[str]:
        """The earlier answers that it uses, and the wrong ones that may reach it unseen.

        Any statement that works with an answer could pass the effect on, through a file or a
        setting. So could a module of the student's, which is not read here.
        """
        reached = self._closure(self._roots(name) | self._worked_with)
        is_opaque = has_modules or not reached.isdisjoint(INDIRECT)
        uses, possible = self.uses(name), self._earlier(name, self._order if is_opaque else reached)
        return [each for each in possible if each in uses or each in wrong]

    def plan(self, needs: Mapping[str, Sequence[str]], misled: Collection[str]) -> list[Step]:
        """The steps of the second run. There are none if no loan could change an answer.

        `misled` are the answers that use a wrong one.
        """
        lent = {each for names in needs.values() for each in names}
        lent.update(*(self._rules[name].sources for name in [*lent]))
        involved = [name for name in self._order if name in lent or needs.get(name)]
        making = {name: self._making(name, name in misled) for name in involved}
        loans, last_made = dict[str, list[int]](), -1
        for name in involved:
            last_made = max(last_made, making[name][-1]) if needs.get(name) else last_made
            # A function is lent as early as may be, and stays lent. A value is lent whenever it
            # has been worked on, so that whatever is made from it gets the solution's.
            moments = making[name] if name in self.values else [-1]
            loans[name] = [max(at, last_made) for at in moments if name in lent]
        steps, first_loan = list[Step](), len(self._statements)
        for name in reversed(involved):
            # An answer is looked at before it is lent, and before any later one is.
            first_loan = min([first_loan, *loans[name]])
            looks = self._looks(name, making[name], first_loan) if needs.get(name) else []
            steps[:0] = [
                *(Step(at, name, lends=False) for at in looks),
                *(Step(at, name, lends=True) for at in loans[name]),
            ]
        steps = sorted(dict.fromkeys(steps), key=lambda step: step.after)
        # A loan after the last look would be of no use.
        while steps and steps[-1].lends:
            steps.pop()
        return steps

    def _looks(self, name: str, making: Sequence[int], first_loan: int) -> list[int]:
        """The statements after which to look at an answer: the rule's places, in the second run.

        A place that comes after `first_loan` moves up to it. The last check and the end are each
        replaced by the last change above them, so that the run can stop sooner.
        """
        parts, start = self._parts(name), self._starts[name]
        changes = (at for at, s in enumerate(self._statements) if parts & (s.binds | s.mutates))
        changed_at = {*making, *(at for at in changes if at > start)}
        checks = self._checks(name, after=start)
        before_last_check, before_end = (
            max([start, *(at for at in changed_at if at <= min(place, first_loan))])
            for place in (max(checks, default=first_loan), first_loan)
        )
        if self._rules[name].is_choice:
            return [before_last_check]
        first = min([checks[0] if checks else self._end_of_cell(start), first_loan])
        return [first, *(at for at in (before_last_check, before_end) if at > first)]

    def _start(self, name: str) -> int:
        """The answer's last assignment above its first check. With no check, its first one."""
        binding = [at for at, each in enumerate(self._statements) if {name, "*"} & each.binds]
        written = [at for at in binding if self._gives(self._statements[at], name)]
        check = min(self._checks(name, after=written[0] if written else -1), default=None)
        if written:
            return written[0] if check is None else max(at for at in written if at < check)
        return binding[0] if binding else -1 if check is None else check

    def _end_of_cell(self, start: int) -> int:
        statements = self._statements
        in_its_cell = (at for at, s in enumerate(statements) if s.cell == statements[start].cell)
        return max(in_its_cell, default=start)

    def _making(self, name: str, is_misled: bool) -> list[int]:
        """The last of each group of consecutive statements that work on the answer."""
        start, statements, parts = self._starts[name], self._statements, self._parts(name)
        following = min((at for at in self._starts.values() if at > start), default=len(statements))
        next_cell = statements[following].cell if following < len(statements) else None
        found, is_checked = [start], False
        for at, statement in enumerate(statements[start + 1 : following], start + 1):
            if statement.cell == next_cell != statements[start].cell:
                break
            is_checked |= statement.checks == name
            is_same_cell = statement.cell == statements[found[-1]].cell
            # `train(model)` may change it too.
            is_passed = is_same_cell and name in statement.reads and statement.calls - _ONLY_LOOK
            changes = is_passed or parts & (statement.binds | statement.mutates)
            # Below its check, a change builds on the answer, unless its cell gives that anew.
            # But if a wrong answer made its check fail, the change may be the student's fix.
            may_mend = is_same_cell or not is_checked or (is_misled and not statement.is_supplied)
            if self._gives(statement, name) or (changes and may_mend):
                found.append(at)
        return sorted({*found} - {at - 1 for at in found})

    def _parts(self, name: str) -> set[str]:
        """The names that come with an answer: `fig` with `ax`, or all that a function reads."""
        if name not in self.values:
            return {name, *self._closure([name]).difference(self._order)}
        first = self._statements[self._starts[name] :][:1]
        return {name, *self._rules[name].also}.union(*(statement.binds for statement in first))

    def _checks(self, name: str, after: int) -> list[int]:
        return [at for at, s in enumerate(self._statements) if s.checks == name and at > after]

    def _gives(self, statement: Statement, name: str) -> bool:
        builds_on_it = name in self.values and name in statement.reads
        return bool({name, "*"} & statement.binds) and not (statement.is_blank or builds_on_it)

    def _roots(self, name: str) -> set[str]:
        return {name}.union(*(case.takes for case in self._questions[name]))

    def _earlier(self, name: str, among: Collection[str]) -> list[str]:
        earlier = self._order[: self._order.index(name)]
        return [e for e in earlier if any(n in among for n in (e, *self._rules[e].also))]

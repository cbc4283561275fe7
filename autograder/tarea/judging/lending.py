"""Plan the second run: whether there is one, and after which statements it looks and lends."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tarealab.plain import Coded
from tarealab.questions import is_value
from tarealab.rule import Questions, Step
from tarealab.running.history import History, Statement
from tarealab.running.names import INDIRECT


@dataclass(frozen=True)
class Loan:
    """One answer of the solution, as a student's process gets it."""

    # The question's name, and then the other values that its cell leaves for the student.
    names: Sequence[str]
    source: str
    # Those values ready made, if they could be packed.
    parcel: Coded | None
    # Whether the student's own answer failed.
    is_wrong: bool = False


class Planner:
    def __init__(self, history: History, questions: Questions) -> None:
        self._statements, self._questions, self._order = (
            history.statements,
            questions,
            list(questions),
        )
        self._reached = history.closure
        self._cases = {name: cases[0] for name, cases in questions.items()}
        self._parts = {name: self._parts_of(name) for name in questions}
        self._starts = {name: self._start(name) for name in questions}

    def uses(self, name: str) -> list[str]:
        """The earlier answers that this one, or its tests, are seen to use."""
        return self._earlier(name, self._reached(self._roots(name)))

    def needs(self, name: str, wrong: Collection[str], has_modules: bool) -> list[str]:
        """The earlier answers that it uses, and the wrong ones that may reach it unseen.

        Any statement that works with an answer could pass the effect on, through a file or a
        setting. So could a module of the student's, which is not read here.
        """
        busy = (each.reads for each in self._statements if each.mutates or not each.is_idle)
        reached = self._reached(self._roots(name).union(*busy))
        is_opaque = has_modules or not reached.isdisjoint(INDIRECT)
        uses, possible = self.uses(name), self._earlier(name, self._order if is_opaque else reached)
        return [each for each in possible if each in uses or each in wrong]

    def reaches(self, at: int, names: Collection[str]) -> bool:
        return not self._reached(self._statements[at].reads).isdisjoint(names)

    def plan(self, needs: Mapping[str, Sequence[str]]) -> list[Step]:
        """It is empty if no loan could change a failing answer, and then there is no second run."""
        lent = {each for names in needs.values() for each in names}
        lent.update(*(self._cases[name].rules.sources for name in [*lent]))
        steps, last_look = list[Step](), -1
        # The answers that a statement further down may yet mend, for as long as they can wait.
        unfinished: list[str] = []
        for name in self._order:
            made = self._made(name)
            if needs.get(name):
                check = None if self._cases[name].rules.is_choice else self._check(name)
                steps += [Step(at, name, False) for at in (check, made) if at is not None]
                last_look = max(last_look, made)
                if any(self._changes(each, name) for each in self._statements[made + 1 :]):
                    unfinished.append(name)
            if name in lent:
                # A function is lent as early as may be, so that all that refers to it gets it.
                at = max(last_look, made if self._is_value(name) else -1)
                steps += [*(Step(at, each, False) for each in unfinished), Step(at, name, True)]
                unfinished = []
        steps += [Step(math.inf, name, False) for name in unfinished]
        steps.sort(key=lambda step: step.after)
        # A loan after the last look would be of no use.
        while steps and steps[-1].lends:
            steps.pop()
        return steps

    def _start(self, name: str) -> int:
        """The statement that gives the answer: the last one before its check, else the first."""
        binding = [at for at, each in enumerate(self._statements) if {name, "*"} & each.binds]
        written = [at for at in binding if self._gives(self._statements[at], name)]
        check = self._check(name, after=written[0] if written else -1)
        if written:
            return written[0] if check is None else max(at for at in written if at < check)
        return binding[0] if binding else -1 if check is None else check

    def _made(self, name: str) -> int:
        """The last statement that works on the answer, before the notebook turns to another."""
        start, statements = self._starts[name], self._statements
        following = min((at for at in self._starts.values() if at > start), default=len(statements))
        next_cell = statements[following].cell if following < len(statements) else None
        made, is_checked = start, False
        for at in range(start + 1, following):
            statement = statements[at]
            is_checked |= statement.checks == name
            if statement.cell == next_cell and statements[start].cell != next_cell:
                break
            # Below its check, a change builds on the answer, unless its cell gives that anew.
            is_still_making = not is_checked or statement.cell == statements[made].cell
            if self._gives(statement, name) or (is_still_making and self._changes(statement, name)):
                made = at
        return made

    def _changes(self, statement: Statement, name: str) -> bool:
        return not self._parts[name].isdisjoint({*statement.binds, *statement.mutates})

    def _parts_of(self, name: str) -> set[str]:
        """A value has the other names of its cell. A function has the helpers and data it reads."""
        if self._is_value(name):
            return {name, *self._cases[name].rules.also}
        return {name, *self._reached([name]).difference(self._order)}

    def _check(self, name: str, after: int | None = None) -> int | None:
        after = self._starts[name] if after is None else after
        checks = (at for at, each in enumerate(self._statements) if each.checks == name)
        return next((at for at in checks if at > after), None)

    def _gives(self, statement: Statement, name: str) -> bool:
        builds_on_it = self._is_value(name) and name in statement.reads
        return bool({name, "*"} & statement.binds) and not (statement.is_blank or builds_on_it)

    def _is_value(self, name: str) -> bool:
        return is_value(self._cases[name].signatures[name])

    def _roots(self, name: str) -> set[str]:
        return {name}.union(*(case.takes for case in self._questions[name]))

    def _earlier(self, name: str, among: Collection[str]) -> list[str]:
        earlier = self._order[: self._order.index(name)]
        return [e for e in earlier if any(n in among for n in (e, *self._cases[e].rules.also))]

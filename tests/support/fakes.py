"""Runs with no process and no clock, to test the policy with.

A notebook is a list of `Line`s that act on a dict. An answer is a function of that dict and `x`.
"""

from dataclasses import dataclass, field

from tarea.judging.questions import reach_verdicts
from tarea.judging.runs import Step, Stop
from tarea.records import Imprint, Statement
from tarealab.calling import Description
from tarealab.cases import Case
from tarealab.failure import Failure, Mistake
from tarealab.text import Text

TIMEOUT = 30
QUESTIONS = {"one": 1, "two": 2, "three": 3}
INPUTS = {"small": 1, "large": 1000, "other": 7}


def mistake(code):
    return Mistake(code, en=(code, code))


class Hang(Exception):
    pass


class Crash(Exception):
    pass


def hang(*_):
    raise Hang


def crash(*_):
    raise Crash


@dataclass
class Line:
    act: object = lambda state: None
    binds: tuple = ()
    mentions: tuple = ()
    answer: object = None
    checks: tuple = ()
    idle: bool = False
    seconds: float = 0
    memory: float = 0


def let(**values):
    return Line(lambda state: state.update(values), tuple(values), idle=True)


def define(name, answer=None, uses=()):
    """By default the right answer: `x` times the question's number."""
    answer = answer or (lambda state, x: QUESTIONS[name] * x)
    return Line(let(**{name: answer}).act, (name,), uses, answer, idle=True)


def check(name):
    return Line(checks=(name,), idle=True)


def case(question, name, body=None):
    def compare(**functions):
        got = functions[question](INPUTS[name])
        assert got == QUESTIONS[question] * INPUTS[name], f"got {got}"

    signatures = {each: f"{each}(x)" for each in QUESTIONS}
    made = Case(body or compare, question, name, Text(), name != "small", 1, signatures)
    vars(made)["takes"] = [question]
    return made


CASES = {question: [case(question, name) for name in INPUTS] for question in QUESTIONS}


@dataclass
class World:
    lines: list
    runs: list = field(default_factory=list)

    def judge(self, cases=CASES):
        self.verdicts, self.history = reach_verdicts(self.start, cases, lambda parts: TIMEOUT)
        assert all(run.closed for run in self.runs)
        return {name: len(cases[name]) - v.loss[0] for name, v in self.verdicts.items()}

    def start(self, attempt, notes):
        self.runs.append(FakeRun(self.lines, attempt, notes))
        return self.runs[-1]

    @property
    def seconds(self):
        return sum(run.seconds for run in self.runs)


class FakeRun:
    def __init__(self, lines, attempt, notes):
        self.lines, self.attempt, self.notes = lines, attempt, notes
        self.seconds, self.closed, self.calls = 0, False, []
        self.answers = {name: self.lent(name) for name in attempt.lent}
        self.state, self.uses, self.limits = dict(self.answers), {}, []

    def lent(self, name):
        return lambda state, x: self.notes.called.add(name) or QUESTIONS[name] * x

    def statements(self):
        return [
            Statement(cell=n, line=1, binds=line.binds, mentions=line.mentions, idle=line.idle)
            for n, line in enumerate(self.lines, 1)
        ]

    def execute(self, index, limit, pause):
        line = self.lines[index]
        harmless = line.idle and self.state.keys().isdisjoint(line.binds)
        try:
            self.limited(limit, hang if line.seconds > limit else line.act)
        except Failure as failure:
            return Step(failure)
        self.seconds += line.seconds
        defined = {name: Description(True) for name in line.binds if line.answer}
        for name in defined:
            lent = name in self.attempt.lent
            self.state[name] = self.answers[name] = self.lent(name) if lent else line.answer
            self.uses[name] = line.mentions
        return Step(None, defined, line.checks, False, harmless, line.memory)

    def call(self, name, args, kwargs, seed, limit):
        self.calls.append((name, *args))
        return self.limited(limit, self.answers[name], *args)

    def imprints(self, names, limit):
        """Any change to a value shows. Names that start with `_` stand for what cannot be seen."""
        values = {k: v for k, v in self.state.items() if k not in QUESTIONS and k[0] != "_"}
        return {
            name: Imprint(digest=repr(values), answers=self.uses.get(name, []), reads_data=False)
            for name in names
        }

    def close(self):
        self.closed = True

    def limited(self, limit, act, *args):
        assert not self.closed
        self.limits.append(limit)
        try:
            return act(self.state, *args)
        except Hang:
            self.seconds += limit
            raise Stop(mistake("timeout"), hung=True) from None
        except Crash:
            raise Stop(mistake("crash"), hung=False) from None
        except KeyError as error:
            raise Failure(mistake("unknown_name"), missing=error.args[0]) from None
        except (ArithmeticError, TypeError) as error:
            raise Failure(mistake("raised"), str(error)) from None

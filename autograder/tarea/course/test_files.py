"""Turn a question's tests into two self-contained Otter files: the public and the complete."""

import ast
import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tarea.course import personal
from tarea.course.definitions import Definition, changing, defined_by, definitions_in, needed_by
from tarea.course.faults import ORIGIN, Faults, SourceError, read_text, where
from tarea.course.inline_tests import answered_case, inline_cases
from tarea.course.master import SOLUTION_NAME
from tarea.course.scope import Scope
from tarea.course.tasks import Task
from tarealab.conventions import CASES
from tarealab.feedback.questions import Rules, is_value

COMMON = "common"
_HEADER = """\
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "{name}"
"""
_ADOPT = (
    f"{CASES} = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))"
)


@dataclass(frozen=True)
class CaseSource:
    name: str
    points: float
    hidden: bool
    definition: Definition

    @property
    def location(self) -> str:
        return (
            self.definition.location
            if self.is_inline
            else f"{self.definition.location} ({self.name})"
        )

    @property
    def takes(self) -> list[str]:
        assert isinstance(self.definition.node, ast.FunctionDef)
        return [parameter.arg for parameter in self.definition.node.args.args]

    @property
    def is_inline(self) -> bool:
        # A test cell's location is the whole cell, and a test file's case has a line.
        return ", line " not in self.definition.location


@dataclass(frozen=True)
class TestSource:
    question: str
    definitions: list[Definition]
    cases: list[CaseSource]
    rules: Rules

    def points(self, *, public_only: bool = False) -> float:
        cases = (case for case in self.cases if not (public_only and case.hidden))
        return round(sum(case.points for case in cases), 6)

    def public_file(self, signatures: Mapping[str, str]) -> str:
        public = [case.name for case in self.cases if not case.hidden]
        return self._file(needed_by(self.definitions, public), signatures, [])

    def complete_file(
        self, signatures: Mapping[str, str], solution: Sequence[str], own_source: str
    ) -> str:
        """The file with all cases. A value's tests see the `solution` cells up to its check."""
        parts, used = solution, []
        if is_value(signatures[self.question]):
            parts = solution[: solution.index(f'grader.check("{self.question}")')]
            used = SOLUTION_NAME.findall(" ".join(d.text for d in self.definitions))
        loader = f"solution_so_far({tuple(parts)!r}, {tuple(sorted({*used}))!r})"
        traceable = [
            d if d.is_import else replace(d, text=f"{ORIGIN.format(location=d.location)}\n{d.text}")
            for d in self.definitions
        ]
        first = [
            f"solution = tarealab.runtime.scripts.{loader}",
            f"SOLUTION_SOURCE = {own_source!r}",
        ]
        return self._file(traceable, signatures, first)

    def _file(
        self, definitions: Sequence[Definition], signatures: Mapping[str, str], first: list[str]
    ) -> str:
        imports = dict.fromkeys(d.text for d in definitions if d.is_import)
        listed = "".join(f"    {name!r}: {text!r},\n" for name, text in signatures.items())
        parts = [
            "\n".join([*imports, _HEADER.format(name=self.question)]),
            *first,
            *(d.text for d in definitions if not d.is_import),
            f"SIGNATURES = {{\n{listed}}}\nRULES = {vars(self.rules)!r}\n{_ADOPT}\n",
        ]
        return "\n\n\n".join(map(_in_ascii, parts))


def _in_ascii(code: str) -> str:
    """The code in ASCII, since Otter opens test files in the system's encoding."""
    escaped = code.encode("ascii", "backslashreplace").decode()
    with suppress(SyntaxError):
        if escaped == code or ast.dump(ast.parse(escaped)) == ast.dump(ast.parse(code)):
            return escaped
    # Escapes do not work in names or raw strings, so the whole text is escaped instead.
    return f"exec({code!a})"


def read_tests(
    task: Task,
    path: Path | None,
    scope: Scope,
    rules: Rules,
    questions: Collection[str],
    faults: Faults,
) -> TestSource:
    """A question's tests, from its file in tests/ and its test cells, without faulty ones."""
    definitions: list[Definition] = []
    cases: list[CaseSource] = []
    before = len(faults)
    if path:
        with faults.noting():
            definitions, cases = _read_file(path, {*questions, *scope.theirs}, faults)

    def add(source: str, location: str) -> None:
        for each in definitions_in(source, location):
            definitions.append(each := replace(each, location=location))
            cases.extend(filter(None, [_case(each, scope.theirs)]))

    for piece in inline_cases(task, scope, faults) if task.tests else ():
        add(*piece)
    if task.cell.is_personal:
        add(*personal.own_case(task.cell, scope.supplied))
    if not (cases or task.tests or len(faults) > before or faults.stop_running):
        advice = "Add a cell below it with the tag `test:POINTS` or `hidden:POINTS`"
        faults.add(task.cell.location, f"`{task.name}` has no test. {advice}")
    # The student's check must ask for every name of theirs that a hidden case will.
    public = {name for case in cases if not case.hidden for name in case.takes}
    every = {name for case in cases for name in case.takes}
    if (unasked := sorted((every - public).intersection(rules.also))) or not public:
        add(*answered_case(task, unasked))
    return TestSource(task.name, definitions, cases, rules)


def _definitions_of(path: Path) -> list[Definition]:
    return changing(definitions_in(read_text(path), where(path)))


def _read_file(
    path: Path, names: Collection[str], faults: Faults
) -> tuple[list[Definition], list[CaseSource]]:
    own, before = _definitions_of(path), len(faults)
    cases: list[CaseSource] = []
    header = {"OK_FORMAT", "name", "points"}
    body = [d for d in own if not (isinstance(d.node, ast.Assign) and d.binds <= header)]
    definitions = [d for d in _with_common(body, path.with_stem(COMMON)) if not _is_supplied(d)]
    for definition in body:
        with faults.noting():
            if case := _case(definition, names):
                _check_case(case, cases, definitions)
                cases.append(case)
            continue
        # A faulty case is left out, so that the others can still be tried.
        definitions.remove(definition)
    _check_header(path, own, cases if len(faults) == before else None, faults)
    return definitions, cases


def _check_case(
    case: CaseSource, earlier: Sequence[CaseSource], file: Sequence[Definition]
) -> None:
    if any(case.name == other.name for other in earlier):
        raise SourceError(case.location, "the test name is repeated, so Otter would drop the first")
    own = [each for each in file if case.name not in each.binds or each is case.definition]
    if not case.hidden and any("solution" in d.uses for d in needed_by(own, [case.name])):
        raise SourceError(case.location, "a public case uses `solution`, which students do not get")


def _case(definition: Definition, questions: Collection[str]) -> CaseSource | None:
    """The case that a definition is, or None if it is anything else."""
    function = definition.node
    if not isinstance(function, ast.FunctionDef):
        return None
    location = f"{definition.location} ({function.name})"
    marks = [d for d in function.decorator_list if ast.unparse(d).startswith("test_case")]
    if not marks:
        if function.name.startswith("test_") and {a.arg for a in function.args.args} & {*questions}:
            raise SourceError(location, "it would never run: it has no `@test_case(points=...)`")
        return None
    given = {keyword.arg: keyword.value for keyword in getattr(marks[0], "keywords", [])}
    points = _literal(given.get("points"))
    hidden = _literal(given["hidden"]) if "hidden" in given else False
    if type(points) not in (int, float) or points < 0 or not isinstance(hidden, bool):
        raise SourceError(
            location, "write `points=` as a number, 0 or more, and `hidden=` as True or False"
        )
    if unknown := [arg.arg for arg in function.args.args if arg.arg not in questions]:
        raise SourceError(
            location, f"`{unknown[0]}` is not a question. A case takes only their names"
        )
    return CaseSource(function.name, points, hidden, definition)


def _check_header(
    path: Path, own: Sequence[Definition], cases: Sequence[CaseSource] | None, faults: Faults
) -> None:
    """Check a test file's `name` and `points`. `cases` is None if some could not be read."""
    values = {
        name: _literal(d.node.value)
        for d in own
        if isinstance(d.node, ast.Assign)
        for name in d.binds
    }
    if values.get("name") != path.stem:
        faults.add(where(path), f'it must say `name = "{path.stem}"`, like the file')
    if values.get("all_or_nothing") or values.get("OK_FORMAT"):
        faults.add(where(path), "Tarea cannot obey `all_or_nothing` or `OK_FORMAT = True`")
    total, stated = sum(case.points for case in cases or ()), values.get("points")
    if cases is not None and not (isinstance(stated, int | float) and math.isclose(total, stated)):
        faults.add(where(path), f"the cases' points add up to {total:g}, but `points` is {stated}")


def _with_common(own: Sequence[Definition], common: Path) -> list[Definition]:
    """A file's definitions, with those that it imports from common.py in the import's place."""
    asked = [d for d in own if getattr(d.node, "module", None) == COMMON]
    if not asked:
        return list(own)
    shared = _definitions_of(common) if common.is_file() else []
    taken = needed_by(shared, [name for d in asked for name in d.binds])
    provided = {name for d in taken for name in d.binds}
    rest = [d for d in own if d not in asked]
    for definition in asked:
        if missing := definition.binds - provided:
            raise SourceError(definition.location, f"{where(common)} defines no `{min(missing)}`")
    for definition in rest:
        if clash := definition.binds & defined_by(taken):
            raise SourceError(
                definition.location, f"`{min(clash)}` is also defined in {where(common)}"
            )
    return taken + rest


def _is_supplied(definition: Definition) -> bool:
    """Whether it is an import that the finished file must not have."""
    module = getattr(definition.node, "module", None)
    if module == "solution" or definition.text.startswith(f"import {COMMON}"):
        raise SourceError(
            definition.location, f"write `import solution` and `from {COMMON} import ...`"
        )
    return definition.text == "import solution" or module == "__future__"


def _literal(node: ast.expr | None) -> Any:
    try:
        return ast.literal_eval(node) if node else None
    except (ValueError, TypeError):
        return None

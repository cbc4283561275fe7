"""Turn an author's test file into two self-contained Otter files: the public and the complete."""

import ast
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tarea.course.cases import ORIGIN
from tarea.course.definitions import Definition, needed_by, read_definitions
from tarea.course.slips import Slip, where
from tarealab.cases import CASES

COMMON = "common"
_HEADER = 'import tarealab.cases\n\nOK_FORMAT = False\nname = "{name}"'
_ADOPT = f"{CASES} = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))"


@dataclass(frozen=True)
class CaseSource:
    name: str
    points: float
    hidden: bool
    definition: Definition

    @property
    def place(self) -> str:
        return f"{self.definition.place} ({self.name})"


@dataclass(frozen=True)
class TestSource:
    question: str
    definitions: list[Definition]
    cases: list[CaseSource]

    def points(self, *, public_only: bool = False) -> float:
        cases = (case for case in self.cases if not (public_only and case.hidden))
        return round(sum(case.points for case in cases), 6)

    def public_file(self, signatures: Mapping[str, str]) -> str:
        public = [case.name for case in self.cases if not case.hidden]
        return self._file(needed_by(self.definitions, public), signatures, [])

    def complete_file(self, signatures: Mapping[str, str], solution: str) -> str:
        lines = "".join(f"    {line!r}\n" for line in solution.splitlines(keepends=True))
        loader = f"solution = tarealab.cases.load_solution(\n{lines})"
        traceable = [
            d if d.is_import else replace(d, text=f"{ORIGIN.format(place=d.place)}\n{d.text}")
            for d in self.definitions
        ]
        return self._file(traceable, signatures, [loader])

    def _file(
        self,
        definitions: Sequence[Definition],
        signatures: Mapping[str, str],
        first: list[str],
    ) -> str:
        imports = dict.fromkeys(d.text for d in definitions if d.is_import)
        listed = "".join(f"    {name!r}: {text!r},\n" for name, text in signatures.items())
        parts = [
            "\n".join([*imports, _HEADER.format(name=self.question)]),
            *first,
            *(d.text for d in definitions if not d.is_import),
            f"SIGNATURES = {{\n{listed}}}\n{_ADOPT}\n",
        ]
        # Otter opens test files in the system's encoding, which on Windows is not UTF-8.
        return "\n\n\n".join(parts).encode("ascii", "backslashreplace").decode()


def read_tests(path: Path, questions: Sequence[str]) -> TestSource:
    own = read_definitions(path)
    cases = [case for definition in own if (case := _case(definition, questions))]
    _check_header(path, own, cases)
    header = {"OK_FORMAT", "name", "points"}
    body = [d for d in own if not (isinstance(d.node, ast.Assign) and d.binds <= header)]
    definitions = [d for d in _with_common(body, path.with_stem(COMMON)) if not _is_supplied(d)]
    for case in cases:
        used = needed_by(definitions, [case.name])
        if not case.hidden and any("solution" in d.uses for d in used):
            raise Slip(case.place, "a public case uses `solution`, which students do not get")
    return TestSource(path.stem, definitions, cases)


def _case(definition: Definition, questions: Sequence[str]) -> CaseSource | None:
    function = definition.node
    if not isinstance(function, ast.FunctionDef):
        return None
    place = f"{definition.place} ({function.name})"
    marks = [d for d in function.decorator_list if ast.unparse(d).startswith("test_case")]
    if not marks:
        if function.name.startswith("test_") and {a.arg for a in function.args.args} & {*questions}:
            raise Slip(place, "it would never run: it has no `@test_case(points=...)`")
        return None
    given = {keyword.arg: keyword.value for keyword in getattr(marks[0], "keywords", [])}
    points = _literal(given.get("points"))
    hidden = _literal(given["hidden"]) if "hidden" in given else False
    if type(points) not in (int, float) or points < 0 or not isinstance(hidden, bool):
        raise Slip(place, "write `points=` as a number, 0 or more, and `hidden=` as True or False")
    if unknown := [arg.arg for arg in function.args.args if arg.arg not in questions]:
        raise Slip(place, f"`{unknown[0]}` is not a question. A case takes only their functions")
    return CaseSource(function.name, points, hidden, definition)


def _check_header(path: Path, own: Sequence[Definition], cases: Sequence[CaseSource]) -> None:
    values = {
        name: _literal(d.node.value)
        for d in own
        if isinstance(d.node, ast.Assign)
        for name in d.binds
    }
    for index, case in enumerate(cases):
        if case.name in [earlier.name for earlier in cases[:index]]:
            raise Slip(case.place, "the test name is repeated, so Otter would drop the first")
    if values.get("name") != path.stem:
        raise Slip(where(path), f'it must say `name = "{path.stem}"`, like the file')
    if values.get("all_or_nothing") or values.get("OK_FORMAT"):
        raise Slip(where(path), "Tarea cannot obey `all_or_nothing` or `OK_FORMAT = True`")
    if all(case.hidden for case in cases):
        raise Slip(where(path), "it needs a public case, for `grader.check`")
    total, stated = sum(case.points for case in cases), values.get("points")
    if not isinstance(stated, int | float) or not math.isclose(total, stated) or not total:
        raise Slip(where(path), f"the cases' points add up to {total:g}, but `points` is {stated}")


def _with_common(own: Sequence[Definition], common: Path) -> list[Definition]:
    asked = [d for d in own if getattr(d.node, "module", None) == COMMON]
    if not asked:
        return list(own)
    shared = read_definitions(common) if common.is_file() else []
    taken = needed_by(shared, [name for d in asked for name in d.binds])
    provided = {name for d in taken for name in d.binds}
    rest = [d for d in own if d not in asked]
    for definition in asked:
        if missing := definition.binds - provided:
            raise Slip(definition.place, f"{where(common)} defines no `{min(missing)}`")
    defined = {name for d in taken if not d.is_import for name in d.binds}
    for definition in rest:
        if clash := definition.binds & defined:
            raise Slip(definition.place, f"`{min(clash)}` is also defined in {where(common)}")
    return taken + rest


def _is_supplied(definition: Definition) -> bool:
    module = getattr(definition.node, "module", None)
    if module == "solution" or definition.text.startswith(f"import {COMMON}"):
        raise Slip(definition.place, f"write `import solution` and `from {COMMON} import ...`")
    return definition.text == "import solution" or module == "__future__"


def _literal(node: ast.expr | None) -> Any:
    try:
        return ast.literal_eval(node) if node else None
    except (ValueError, TypeError):
        return None

"""Load an Otter zip's test files in a confined process, and part its public cases from the rest."""

import ast
import doctest
from collections.abc import Mapping
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from tarea.course.definitions import changing, definitions_in, needed_by
from tarea.errors import TareaError
from tarea.execution.otter_runs import OtterProcessRun
from tarea.judging.otter.tests import Script, TestFile, words_of
from tarea.judging.runs import Stop
from tarea.roster import RESERVED_COLUMNS
from tarealab.diagnosis import Raised


def load_tests(run: OtterProcessRun, sources: Mapping[str, str]) -> dict[str, TestFile]:
    """By stem. Of two with one name the later counts, as in Otter."""
    tests: dict[str, TestFile] = {}
    faults = []
    for stem, source in sources.items():
        try:
            test = _loaded(run, source)
            if test.name in RESERVED_COLUMNS:
                raise TareaError(f"grades.csv has its own column called `{test.name}`")
            test.stem, tests[test.name] = stem, test
            (_prepare_doctests if test.is_doctest else _prepare_functions)(run, test, source)
        except (TareaError, ValueError) as error:
            faults.append(f"tests/{stem}.py: {error}")
        except Stop as stop:
            faults.append(f"tests/{stem}.py: {stop.mistake.name['en']}")
            break
    if faults:
        raise TareaError("\n".join(["Nothing was graded, as these tests do not load.", *faults]))
    return {test.stem: test for test in tests.values()}


def _loaded(run: OtterProcessRun, source: str) -> TestFile:
    described = run.describe(source)
    if isinstance(described, Raised):
        raise TareaError(described.message)
    return TypeAdapter(TestFile).validate_python(described)


def _prepare_doctests(run: OtterProcessRun, test: TestFile, source: str) -> None:
    for at, case in enumerate(test.cases):
        examples = doctest.DocTestParser().get_examples(case.body, case.name)
        test.scripts.append(Script(case.body))
        test.takes.append(sorted(words_of(" ".join(example.source for example in examples))))
        if not case.hidden:
            test.public[at] = test.scripts[at]


def _prepare_functions(run: OtterProcessRun, test: TestFile, source: str) -> None:
    definitions = changing(definitions_in(source, "its text"))
    functions = {d.node.name: d.node for d in definitions if isinstance(d.node, ast.FunctionDef)}
    for at, case in enumerate(test.cases):
        parameters = functions[case.body].args.args if case.body in functions else []
        test.scripts.append(Script(source, at))
        test.takes.append([parameter.arg for parameter in parameters if parameter.arg != "env"])
    test.has_state = not all(_is_fixed(definition.node) for definition in definitions)
    public = [at for at, case in enumerate(test.cases) if not case.hidden]
    names = [test.cases[at].body for at in public]
    part = "\n\n".join(d.text for d in needed_by(definitions, {"name", "OK_FORMAT", *names}))
    if len(public) == len(test.cases):
        part = source
    # Cases that a loop makes cannot be parted, and then all of them wait like hidden ones.
    with suppress(TareaError, ValidationError):
        if [(c.body, c.hidden) for c in _loaded(run, part).cases] == [(n, False) for n in names]:
            test.public = {at: Script(part, index) for index, at in enumerate(public)}


def _is_fixed(node: ast.stmt) -> bool:
    match node:
        case ast.Assign(value=value):
            return isinstance(value, ast.Constant) or ast.unparse(node).startswith("points =")
    return isinstance(node, ast.FunctionDef | ast.Import | ast.ImportFrom)

"""Load an Otter zip's test files in a confined process, and part its public cases from the rest."""

import ast
import doctest
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from tarea.course.definitions import changing, definitions_in, needed_by
from tarea.errors import TareaError
from tarea.execution.budget import Stop
from tarea.execution.otter_runs import Script
from tarea.judging.otter.tests import TestFile
from tarea.sandbox.messages import Reply

# Has a confined process load the test file that it is given as `source`.
Describe = Callable[..., Reply]


def load_tests(describe: Describe, sources: Mapping[str, str]) -> dict[str, TestFile]:
    """The test files by stem. Of two with one name the later counts, as in Otter."""
    tests: dict[str, TestFile] = {}
    faults = []
    for stem, source in sources.items():
        try:
            test = _loaded(describe, source)
            test.stem, tests[test.name] = stem, test
            (_prepare_doctests if test.is_doctest else _prepare_functions)(describe, test, source)
        except (TareaError, ValueError) as error:
            faults.append(f"tests/{stem}.py: {error}")
        except Stop as stop:
            faults.append(f"tests/{stem}.py: {stop.mistake.name['en']}")
            break
    if faults:
        raise TareaError("\n".join(["Nothing was graded, as these tests do not load.", *faults]))
    return {test.stem: test for test in tests.values()}


def _loaded(describe: Describe, source: str) -> TestFile:
    reply = describe(source=source)
    if reply.raised:
        raise TareaError(reply.raised.message)
    return TypeAdapter(TestFile).validate_python(reply.value)


def _prepare_doctests(describe: Describe, test: TestFile, source: str) -> None:
    for at, case in enumerate(test.cases):
        examples = doctest.DocTestParser().get_examples(case.body, case.name)
        test.scripts[at] = Script(case.body)
        test.takes.append(sorted({w for e in examples for w in re.findall(r"\w+", e.source)}))
        if not case.hidden:
            test.public[at] = test.scripts[at]


def _prepare_functions(describe: Describe, test: TestFile, source: str) -> None:
    definitions = changing(definitions_in(source, "its text"))
    functions = {d.node.name: d.node for d in definitions if isinstance(d.node, ast.FunctionDef)}
    for at, case in enumerate(test.cases):
        parameters = functions[case.body].args.args if case.body in functions else []
        test.scripts[at] = Script(source, at)
        test.takes.append([parameter.arg for parameter in parameters if parameter.arg != "env"])
    public = [at for at, case in enumerate(test.cases) if not case.hidden]
    names = [test.cases[at].body for at in public]
    part = "\n\n".join(d.text for d in needed_by(definitions, {"name", "OK_FORMAT", *names}))
    if len(public) == len(test.cases):
        part = source
    # Cases that a loop makes cannot be parted, and then all of them wait like hidden ones.
    with suppress(TareaError, ValidationError):
        if [(c.body, c.hidden) for c in _loaded(describe, part).cases] == [
            (n, False) for n in names
        ]:
            test.public = {at: Script(part, index) for index, at in enumerate(public)}

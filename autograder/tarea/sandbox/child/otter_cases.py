"""Read and run an Otter zip's tests with Otter's own classes, in the student's process."""

import doctest
import importlib.machinery
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb
from typing import Any

from tarea.sandbox.child.nbgrader_cells import cut
from tarealab.running.statements import last_location
from tarealab.runtime.diagnosis import summarise

# `otter` is a stand-in here. Only the modules below it are Otter's, and they load far sooner.
_spec: Any = importlib.machinery.PathFinder.find_spec("otter")
sys.modules["otter"].__path__ = _spec.submodule_search_locations

from otter.test_files import ExceptionTestFile, OKTestFile, TestCase  # noqa: E402

_FILE = "<test>"


def describe(source: str) -> dict[str, Any]:
    """The fields of a `TestFile` of `judging.otter.tests`."""
    exec(compile(source, _FILE, "exec"), namespace := {})  # type: ignore[var-annotated]
    # Before Otter 4 there was only that format, and no need to say so.
    if is_doctest := bool(namespace.get("OK_FORMAT", isinstance(namespace.get("test"), dict))):
        try:
            file = OKTestFile.from_spec(namespace["test"])
        except AssertionError:
            raise ValueError("Otter takes one doctest suite, with no setup or teardown") from None
    else:
        file = ExceptionTestFile.from_string(source, _FILE)
    cases = [
        {
            "name": str(case.name),
            "hidden": bool(case.hidden),
            "points": float(case.points),
            "if_passed": str(case.success_message or ""),
            "if_failed": str(case.failure_message or ""),
            "body": case.body if is_doctest else getattr(case.body.test_func, "__name__", ""),
        }
        for case in file.test_cases
    ]
    return {
        "name": str(file.name),
        "is_doctest": is_doctest,
        "all_or_nothing": bool(file.all_or_nothing),
        "cases": cases,
    }


class Cases:
    def __init__(self) -> None:
        self._files: dict[str, Any] = {}

    def begin_check(self) -> None:
        """Forget the loaded test files, since Otter runs each file anew at every check."""
        self._files.clear()

    def take(self, source: str, index: int | None, namespace: dict[str, Any]) -> dict[str, Any]:
        """The fields of a `Report`. `source` is a doctest, or the file that has case `index`."""
        report: dict[str, Any] = {}
        if index is None:
            file = OKTestFile("", _FILE, [TestCase("", source, False, 0, None, None)])
            with _noting_examples(report):
                file.run(namespace)
        else:
            if source not in self._files:
                self._files[source] = ExceptionTestFile.from_string(source, _FILE)
            case = self._files[source].test_cases[index]
            file = ExceptionTestFile("", _FILE, [case])
            file._generate_error_message = lambda error: _note_error(report, source, error)
            file.run(namespace)
        return report | {"passed": bool(file.passed_all)}


@contextmanager
def _noting_examples(report: dict[str, Any]) -> Iterator[None]:
    """Record the first failure in `report`, from doctest's runner, as Otter gives only a log."""

    def failure(_: Any, out: Any, test: Any, example: Any, got: str) -> None:
        if not report:
            lines = test.docstring.split("\n")[: example.lineno + example.source.count("\n")]
            report.update(code=cut("\n".join(lines)), expected=cut(example.want), got=cut(got))

    def exception(_: Any, out: Any, test: Any, example: Any, about: Any) -> None:
        if not report:
            raised = summarise(about[1], last_location(about[2]))
            failure(_, out, test, example, raised.message)
            report["raised"] = raised

    runner: Any = doctest.DocTestRunner
    before = runner.report_failure, runner.report_unexpected_exception
    runner.report_failure, runner.report_unexpected_exception = failure, exception
    try:
        yield
    finally:
        runner.report_failure, runner.report_unexpected_exception = before


def _note_error(report: dict[str, Any], source: str, error: Exception) -> str:
    raised, lines = summarise(error, last_location(error.__traceback__)), source.split("\n")
    own = (n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == _FILE)
    code = "".join(lines[next(own, 0) - 1 :][:1]).strip()
    report.update(code=cut(code), got=cut(raised.message), raised=raised)
    return ""

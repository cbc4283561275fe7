"""Find what an assignment imports without declaring it, which would fail for its students."""

import ast
from collections.abc import Collection, Iterator, Mapping

from tarea.course.compiling import Assignment
from tarea.course.faults import Faults
from tarea.course.test_files import COMMON
from tarealab.conventions import PLOTS_MODULE
from tarealab.environment.pins import Pins, name_of

_SUPPLIED = {"tarealab", "otter", "solution", COMMON, PLOTS_MODULE}


def check_imports(assignment: Assignment, declared: Collection[str], faults: Faults) -> None:
    # The notebook can import a module that it is given, or writes.
    own = {name.removesuffix(".py").partition("/")[0] for name in assignment.bundle.files}
    for cell in assignment.cells:
        if cell.source.startswith("%%writefile"):
            own.add(cell.source.split("\n")[0].split()[-1].removesuffix(".py").partition("/")[0])
    for location, tree in assignment.code((c for c in assignment.cells if c.is_code), faults):
        for module, line in _needed(tree):
            if module not in declared and module not in _SUPPLIED | own:
                faults.add(
                    f"{location}, line {line}",
                    f"`{module}` is imported but not declared. "
                    "Add its package to `packages:` in assignment.yml",
                    stop_running=True,
                )


def unused_libraries(
    assignment: Assignment, pins: Pins, declared: Mapping[str, list[str]]
) -> list[str]:
    """The course's libraries that this assignment neither lists nor imports, even indirectly."""
    used = set(map(name_of, assignment.manifest.packages))
    for _, tree in assignment.code((c for c in assignment.cells if c.is_code), Faults()):
        for node in (n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom)):
            used.update(name for module, _ in _needed(node) for name in declared.get(module, ()))
    return sorted(set(map(name_of, pins.libraries)) - used)


def _needed(node: ast.AST) -> Iterator[tuple[str, int]]:
    """The modules that code imports, with their lines. Imports under a `try` are optional."""
    match node:
        case ast.Import(names):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in names)
        case ast.ImportFrom(str(module), _, 0) if not module.startswith("google.colab"):
            yield module.partition(".")[0], node.lineno
        case ast.Try(handlers=[_, *_]):
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _needed(child)

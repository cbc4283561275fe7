"""Check assignments, and write their zips."""

import ast
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from tarea.authoring import packaging
from tarea.authoring.imports import check_imports, unused_libraries
from tarea.authoring.judges import Judges
from tarea.authoring.leaks import check_leaks
from tarea.authoring.solutions import solution_files
from tarea.authoring.verification import verify
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.course.faults import Faults
from tarea.course.pins import keep_pins
from tarea.errors import TareaError
from tarea.grading.memory import PeakMemory
from tarea.kit import write_files
from tarea.records import Limits

_GRADESCOPE_MEGABYTES = 768
# Students' answers may copy more data than the solution does, and the command takes some too.
_ROOM_FOR_STUDENTS = 1.4


def build_all(
    sources: Sequence[Source], language: str | None, out: Path, solutions: bool = False
) -> Iterator[Path | str]:
    """Build each assignment and yield what it wrote. A faulty one does not stop the others."""
    faults, written = Faults(), 0
    with Judges() as judges:
        for source in sources:
            with faults.noting():
                written += len(paths := build(source, judges, language, out, solutions))
                yield from paths
                yield from filter(None, [keep_pins(source)])
    faults.raise_if_any()
    if not written:
        advice = "Its languages are set by `languages:` in assignment.yml."
        raise TareaError(f"{sources[0].name} is not written in {language}. {advice}")


def build(
    source: Source, judges: Judges, language: str | None, out: Path, solutions: bool = False
) -> list[Path | str]:
    """Write the zips, and return their paths and any advice. One error names every fault."""
    notes: list[str] = []
    faults, files, name = Faults(), {}, source.name
    with faults.noting():
        assignment = read_assignment(source, faults)
        languages = [
            each for each in assignment.bundle.outline.languages if language in (None, each)
        ]
        _check_translations(assignment, faults)
        for cell in (cell for cell in assignment.cells if solutions or not cell.written):
            for address in cell.lost_pictures:
                advice = "Link a file by its path from the master, or paste it under `tarea edit`"
                faults.add(cell.location, f"the picture {address} is not there. {advice}")
        pins, judge, declared = judges.warm_up(source)
        for each in languages:
            check_leaks(assignment, packaging.student_files(assignment, each, pins), faults)
        check_imports(assignment, declared, faults)
        if languages and not faults.stop_running:
            with PeakMemory(judge.pid) as peak:
                found = verify(assignment, judge, faults)
            notes += memory_advice(name, peak.megabytes) + time_advice(name, found.limits)
        for each in () if faults else languages:
            unused = unused_libraries(assignment, pins, declared)
            student = packaging.student_files(
                assignment, each, pins, found.choices, found.limits, unused
            )
            files[f"{name}-{each}-student.zip"] = packaging.zipped(packaging.under(name, student))
            autograder = packaging.autograder_files(assignment, each, pins)
            files[f"{name}-{each}-autograder.zip"] = packaging.zipped(autograder)
            if solutions:
                files |= solution_files(assignment, each, pins, found.limits)
    faults.raise_if_any()
    return [*write_files(out, files), *notes]


def _check_translations(assignment: Assignment, faults: Faults) -> None:
    """Each message in the tests and the plots must have all of the assignment's languages."""
    languages = set(assignment.bundle.outline.languages)
    for location, tree in assignment.code((cell for cell in assignment.cells if cell.test), faults):
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            given = {keyword.arg for keyword in call.keywords}
            is_text = getattr(call.func, "id", None) in ("Text", "Mistake", "tr")
            if is_text and given and None not in given and (missing := languages - given):
                problem = f"this `Mistake` or `Text` is missing its translation to {min(missing)}"
                faults.add(f"{location}, line {call.lineno}", problem)


def memory_advice(name: str, peak_megabytes: float) -> list[str]:
    """What to do if grading the solution comes near the memory of Gradescope's container."""
    needed = _ROOM_FOR_STUDENTS * peak_megabytes
    if needed <= _GRADESCOPE_MEGABYTES:
        return []
    return [
        f"Grading {name} took {peak_megabytes:.0f} MB here, and Gradescope gives "
        f"{_GRADESCOPE_MEGABYTES} MB by default. In the autograder's settings there, raise the "
        f"container's memory to {math.ceil(needed / 256) * 256} MB or more."
    ]


def time_advice(name: str, limits: Limits) -> list[str]:
    if limits.on_gradescope == Limits().on_gradescope:
        return []
    minutes = math.ceil((limits.on_gradescope + 60) / 600) * 10
    return [
        f"A statement of {name} may take {limits.timeout:g} s, and Gradescope stops at 10 minutes "
        f"by default. In the autograder's settings there, raise its timeout to {minutes} minutes."
    ]


def write_readable_copies(sources: Sequence[Source], out: Path) -> None:
    for source in sources:
        write_files(out / source.name, packaging.readable_copy(read_assignment(source)))

"""Check assignments, and write their zips."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tarea.authoring import packaging
from tarea.authoring.judges import Judges
from tarea.authoring.leaks import check_leaks
from tarea.authoring.translations import check_translations
from tarea.authoring.verification import verify
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.course.pins import keep_pins
from tarea.errors import TareaError
from tarea.kit import write_files


def build_all(sources: Sequence[Source], language: str | None, out: Path) -> Iterator[Path]:
    """Each file as it is written. An assignment that fails a check writes none."""
    assignments = [read_assignment(source) for source in sources]
    if language:
        assignments = [a for a in assignments if language in a.bundle.outline.languages]
        if not assignments:
            raise TareaError(f"{sources[0].name} is not written in {language}.")
    with Judges() as judges:
        for assignment in assignments:
            yield from build(assignment, judges, language, out)
            if kept := keep_pins(assignment.source):
                yield kept


def build(assignment: Assignment, judges: Judges, language: str | None, out: Path) -> list[Path]:
    name, zips, pins = assignment.source.name, {}, judges.warm_up(assignment.source)
    check_translations(assignment)
    for each in [language] if language else assignment.bundle.outline.languages:
        student = packaging.student_files(assignment, each, pins)
        check_leaks(assignment, student)
        zips[f"{name}-{each}-student.zip"] = packaging.zipped(packaging.under(name, student))
        autograder = packaging.autograder_files(assignment, each, pins)
        zips[f"{name}-{each}-autograder.zip"] = packaging.zipped(autograder)
    verify(assignment, judges.of(assignment, check_solution=False))
    return write_files(out, zips)


def write_readable_copies(sources: Sequence[Source], out: Path) -> None:
    for source in sources:
        write_files(out / source.name, packaging.readable_copy(read_assignment(source)))

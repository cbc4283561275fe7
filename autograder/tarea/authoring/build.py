"""Check assignments, and write their zips."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from tarea.authoring import packaging
from tarea.authoring.leaks import check_leaks
from tarea.authoring.translations import check_translations
from tarea.authoring.verification import verify
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment, read_assignment
from tarea.errors import TareaError
from tarea.grading.judge import Judge, host_for_own_code
from tarea.records import Options


def build_all(sources: Sequence[Source], language: str | None, out: Path) -> Iterator[Path]:
    """Each zip as it is written. An assignment that fails a check writes none."""
    assignments = [read_assignment(source) for source in sources]
    if language:
        assignments = [a for a in assignments if language in a.bundle.outline.languages]
        if not assignments:
            raise TareaError(f"{sources[0].name} is not written in {language}.")
    with closing(host_for_own_code()) as host:
        for assignment in assignments:
            yield from build(assignment, Judge(assignment.bundle, host, Options()), language, out)


def build(assignment: Assignment, judge: Judge, language: str | None, out: Path) -> list[Path]:
    name, zips = assignment.source.name, {}
    check_translations(assignment)
    for each in [language] if language else assignment.bundle.outline.languages:
        student = packaging.student_files(assignment, each)
        check_leaks(assignment, student)
        zips[f"{name}-{each}-student.zip"] = packaging.zipped(packaging.under(name, student))
        autograder = packaging.autograder_files(assignment, each)
        zips[f"{name}-{each}-autograder.zip"] = packaging.zipped(autograder)
    verify(assignment, judge)
    return write_files(out, zips)


def write_readable_copies(sources: Sequence[Source], out: Path) -> None:
    for source in sources:
        write_files(out / source.name, packaging.readable_copy(read_assignment(source)))


def write_files(folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in contents]

"""From an assignment's source to its notebooks, test files and bundle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tarea.course.catalogue import MASTERS, Course, Source
from tarea.course.lesson import blank_notebook
from tarea.course.master import MasterCell, Task, find_tasks, read_master, solution_source
from tarea.course.settings import AssignmentFile, read_manifest, read_settings
from tarea.course.slips import Slip, where
from tarea.course.test_files import COMMON, TestSource, read_tests
from tarea.records import Bundle, Outline, Question, WrittenQuestion
from tarealab.conventions import PLOTS_MODULE

# grades.csv has a column for each question, beside these.
_RESERVED = {"student", "status", "total"}


@dataclass(frozen=True)
class Assignment:
    source: Source
    cells: list[MasterCell]
    tasks: list[Task]
    tests: dict[str, TestSource]
    bundle: Bundle

    @property
    def public_tests(self) -> dict[str, str]:
        signatures = {task.name: task.signature for task in self.tasks}
        return {name: tests.public_file(signatures) for name, tests in self.tests.items()}

    @property
    def solved_cells(self) -> dict[str, str]:
        """The master's answer cells, by question."""
        return {task.name: task.cell.source for task in self.tasks}


def compile_assignment(source: Source) -> Bundle:
    return read_assignment(source).bundle


def read_assignment(source: Source) -> Assignment:
    manifest = read_manifest(source.folder / "assignment.yml")
    languages: list[str] = list(dict.fromkeys(manifest.languages))
    masters = [source.folder / name for name in MASTERS if (source.folder / name).is_file()]
    if len(masters) > 1:
        raise Slip(where(source.folder), f"keep only one of {' and '.join(MASTERS)}")
    cells = read_master(masters[0], languages)
    paths = _test_files(source)
    tasks = find_tasks(cells, set(paths))
    signatures = {task.name: task.signature for task in tasks}
    if orphans := sorted(paths.keys() - signatures.keys()):
        raise Slip(where(paths[orphans[0]]), f"no answer cell defines `{orphans[0]}`")
    if not tasks:
        raise Slip(where(masters[0]), "it has no answer cell")
    if taken := (signatures.keys() | manifest.written.keys()) & _RESERVED:
        raise Slip(where(source.folder), f"a question cannot be named `{min(taken)}`")
    if twice := signatures.keys() & manifest.written.keys():
        raise Slip(where(source.folder), f"two questions are named `{min(twice)}`")
    tests = {name: read_tests(paths[name], list(signatures)) for name in signatures}
    questions = [
        Question(
            name=name,
            signature=signature,
            points=tests[name].points(),
            public_points=tests[name].points(public_only=True),
        )
        for name, signature in signatures.items()
    ]
    outline = Outline(
        name=source.name,
        title={language: _title(cells, language) or source.name for language in languages},
        languages=languages,
        questions=questions,
        written=_written(source, cells, manifest),
        settings=read_settings(source.config),
    )
    solution, pairs = solution_source(cells), list(zip(tasks, questions, strict=True))
    bundle = Bundle(
        outline=outline,
        templates={
            language: blank_notebook(source.name, language, cells, pairs, manifest.written)
            for language in languages
        },
        solution=solution,
        tests={name: tests[name].complete_file(signatures, solution) for name in signatures},
        files=_files(source, manifest),
        other_lessons={
            other.name: sorted(_test_files(other))
            for other in Course(source.course_root).sources([])
            if other != source
        },
    )
    return Assignment(source, cells, tasks, tests, bundle)


def _test_files(source: Source) -> dict[str, Path]:
    return {p.stem: p for p in source.folder.glob("tests/[!_.]*.py") if p.stem != COMMON}


def _title(cells: Sequence[MasterCell], language: str) -> str | None:
    prose = "\n".join(cell.source for cell in cells if not cell.is_code and cell.speaks(language))
    heading = re.search(r"^#+ +(.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else None


def _written(
    source: Source, cells: Sequence[MasterCell], manifest: AssignmentFile
) -> list[WrittenQuestion]:
    questions: dict[str, WrittenQuestion] = {}
    for index, cell in enumerate(cells):
        if not (name := cell.written):
            continue
        if name not in manifest.written or name in questions:
            raise Slip(cell.place, f"`{name}` needs one cell, and its points in assignment.yml")
        prompt: dict[str, str] = {}
        for language in manifest.languages:
            before = [earlier for earlier in cells[:index] if earlier.speaks(language)]
            if not before or before[-1].is_code or before[-1].written:
                raise Slip(cell.place, "the text cell that asks the question must come just before")
            prompt[language] = before[-1].source
        questions[name] = WrittenQuestion(name=name, prompt=prompt, points=manifest.written[name])
    if unused := manifest.written.keys() - questions.keys():
        raise Slip(where(source.folder), f"no cell has the tag `written:{min(unused)}`")
    return list(questions.values())


def _files(source: Source, manifest: AssignmentFile) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in source.folder.glob(f"{PLOTS_MODULE}.py")}
    for name in manifest.data:
        path = source.course_root / "data" / name
        if not path.is_file() or ".." in path.parts[len(source.course_root.parts) :]:
            raise Slip(where(source.folder / "assignment.yml"), f"data/ has no file {name}")
        files[f"data/{name}"] = path.read_bytes()
    return files

"""Compile an assignment's source into its notebooks, test files and bundle."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tarea.course.catalogue import Course, Source
from tarea.course.faults import Faults, SourceError, parse, read_text, where
from tarea.course.guides import read_guide
from tarea.course.lesson import blank_notebook, with_answers
from tarea.course.master import BONUS_TAG, MasterCell, check_cells, languages_of, read_master
from tarea.course.pictures import as_read_back
from tarea.course.scope import scopes
from tarea.course.settings import AssignmentFile, read_manifest, read_settings
from tarea.course.tasks import Task, find_tasks, lent_sources, solution_parts
from tarea.course.test_files import COMMON, TestSource, read_tests
from tarea.records import (
    CELL_BREAK,
    Bundle,
    Cell,
    Guide,
    Outline,
    Question,
    Settings,
    WrittenQuestion,
)
from tarealab.conventions import PLOTS_MODULE

# Tests use these names for other things, so no question may have one.
_RESERVED = {"solution", "grader", "plots", "env"}


@dataclass(frozen=True)
class Assignment:
    source: Source
    manifest: AssignmentFile
    cells: list[MasterCell]
    tasks: list[Task]
    tests: dict[str, TestSource]
    bundle: Bundle
    # The student's notebook by language. Unlike the bundle's templates, it has its pictures.
    handouts: dict[str, list[Cell]]

    @property
    def public_tests(self) -> dict[str, str]:
        signatures = {task.name: task.signature for task in self.tasks}
        return {name: tests.public_file(signatures) for name, tests in self.tests.items()}

    @property
    def solved_cells(self) -> dict[str, str]:
        """The master's answer cells, by question."""
        return {task.name: task.cell.source for task in self.tasks}

    @property
    def blank(self) -> list[Cell]:
        """The student's notebook, in the first language."""
        return next(iter(self.bundle.templates.values()))

    def solved(self, but: Mapping[str, str] | None = None) -> list[Cell]:
        """The student's notebook with the master's answers, or with those given in `but`."""
        return with_answers(self.blank, {**self.solved_cells, **(but or {})})

    def code(self, cells: Iterable[MasterCell], faults: Faults) -> list[tuple[str, ast.Module]]:
        """The syntax trees of these cells, the test files and the plots, each with its location."""
        folder = self.source.folder
        found = [(cell.location, cell.tree) for cell in cells]
        for path in sorted([*folder.glob("tests/[!.]*.py"), *folder.glob(f"{PLOTS_MODULE}.py")]):
            with faults.noting():
                found.append((where(path), parse(read_text(path), where(path))))
        return found


def read_assignment(source: Source, faults: Faults | None = None) -> Assignment:
    """Compile an assignment. Errors go to `faults` if that is given, and else are raised."""
    if faults is None:
        with (faults := Faults()).noting():
            assignment = read_assignment(source, faults)
        faults.raise_if_any()
        return assignment
    manifest, settings = AssignmentFile(), Settings()
    with faults.noting(stop_running=True):
        manifest = read_manifest(source.manifest)
    with faults.noting():
        settings = read_settings(source.config)
    cells, paths = read_master(source.master, faults), _test_files(source)
    languages: list[str] = list(dict.fromkeys(manifest.languages or languages_of(cells)))
    check_cells(cells, languages, faults)
    tasks = find_tasks(cells, paths, faults)
    faults.stop_running |= len(tasks) < sum(cell.answer is not None for cell in cells)
    signatures = {task.name: task.signature for task in tasks}
    for orphan in sorted(paths.keys() - signatures.keys()) if not faults else ():
        faults.add(where(paths[orphan]), f"no answer cell defines `{orphan}`")
    personal = [task.name for task in tasks if task.cell.is_personal]
    if len(tasks) == len(personal):
        raise SourceError(where(source.master), "it has no answer cell that can be read")
    tests = {
        task.name: read_tests(task, paths.get(task.name), scope, rules, signatures, faults)
        for task, scope, rules in scopes(cells, tasks)
    }
    written, guides = _written(source, cells, manifest, languages, faults)
    outline = Outline(
        name=source.name,
        title={language: _title(cells, language) or source.name for language in languages},
        languages=languages,
        questions=[_question(t, tests[t.name]) for t in tasks if t.name not in personal],
        personal=personal,
        leaderboard=manifest.leaderboard,
        written=written,
        settings=settings,
    )
    _check_names(source, outline, faults)
    solution = solution_parts(cells, tasks)
    plots = {path.name: path.read_bytes() for path in source.folder.glob(f"{PLOTS_MODULE}.py")}
    handouts = {each: blank_notebook(outline, each, cells, tasks) for each in languages}
    bundle = Bundle(
        outline=outline,
        templates={each: [*map(as_read_back, handouts[each])] for each in languages},
        solution=CELL_BREAK.join(solution),
        tests={
            name: tests[name].complete_file(signatures, solution, source)
            for name, source in lent_sources(cells, tasks)
        },
        files=plots | _data(source, manifest.data, faults),
        hidden_files=_data(source, manifest.hidden_data, faults),
        limits=manifest.limits,
        other_lessons={
            other.name: _functions_of(other)
            for other in Course(source.course_root).sources([])
            if other != source
        },
        guides=guides,
    )
    handed_out = set(bundle.files.values())
    for name in (name for name, data in bundle.hidden_files.items() if data in handed_out):
        problem = f"{name} is under `hidden_data`, but `data` hands out that file or a copy of it"
        faults.add(where(source.manifest), problem)
    return Assignment(source, manifest, cells, tasks, tests, bundle, handouts)


def _question(task: Task, tests: TestSource) -> Question:
    return Question(
        name=task.name,
        signature=task.signature,
        points=tests.points(),
        public_points=tests.points(public_only=True),
        bonus=BONUS_TAG in task.cell.tags,
    )


def _check_names(source: Source, outline: Outline, faults: Faults) -> None:
    automatic, written = ({q.name for q in kind} for kind in (outline.questions, outline.written))
    for name in sorted((automatic | written) & _RESERVED):
        faults.add(where(source.folder), f"a question cannot be named `{name}`")
    for name in sorted(automatic & written):
        faults.add(where(source.folder), f"two questions are named `{name}`")
    # On macOS and Windows, the two test files would be one.
    if len({name.casefold() for name in automatic}) < len(automatic):
        faults.add(where(source.folder), "two questions' names differ only in letter case")


def _functions_of(source: Source) -> list[str]:
    """The names of an assignment's questions, found quickly without compiling it."""
    master = b"".join(path.read_bytes() for path in source.folder.glob("master.py"))
    answered = re.findall(
        r"""["']answer["':].*\n(?:def|class) (\w+)""", master.decode(errors="replace")
    )
    return sorted({*_test_files(source), *answered})


def _test_files(source: Source) -> dict[str, Path]:
    return {p.stem: p for p in source.folder.glob("tests/[!_.]*.py") if p.stem != COMMON}


def _title(cells: Sequence[MasterCell], language: str) -> str | None:
    prose = "\n".join(cell.source for cell in cells if not cell.is_code and cell.speaks(language))
    heading = re.search(r"^#+ +(.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else None


def _written(
    source: Source,
    cells: Sequence[MasterCell],
    manifest: AssignmentFile,
    languages: Sequence[str],
    faults: Faults,
) -> tuple[list[WrittenQuestion], dict[str, Guide]]:
    """The written questions, and the model answer and rubric of each."""
    questions: dict[str, WrittenQuestion] = {}
    guides = {}
    for index, cell in enumerate(cells):
        if not (name := cell.written):
            continue
        points = manifest.written.get(name, cell.written_points)
        if name in questions or (points is None and not faults.stop_running):
            advice = f"needs one cell, and its points: `written:{name}:2`, or in assignment.yml"
            faults.add(cell.location, f"`{name}` {advice}")
        prompt: dict[str, str] = {}
        for language in languages:
            before = [earlier for earlier in cells[:index] if earlier.speaks(language)]
            if not before or before[-1].is_code or before[-1].written:
                faults.add(
                    cell.location, "the text cell that asks the question must come just before"
                )
            prompt[language] = before[-1].source if before else ""
        questions[name] = WrittenQuestion(name=name, prompt=prompt, points=points or 0)
        with faults.noting():
            guides[name] = read_guide(cell, points or 0, languages)
    for unused in sorted(manifest.written.keys() - questions.keys()):
        faults.add(where(source.manifest), f"no cell has the tag `written:{unused}`")
    return list(questions.values()), guides


def _data(source: Source, names: Sequence[str], faults: Faults) -> dict[str, bytes]:
    files = {}
    for name in names:
        path = source.course_root / "data" / name
        if not path.is_file() or ".." in path.parts[len(source.course_root.parts) :]:
            faults.add(where(source.manifest), f"data/ has no file {name}", stop_running=True)
        else:
            files[f"data/{name}"] = path.read_bytes()
    return files

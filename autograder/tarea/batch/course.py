"""Grade a class with an assignment of a course."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tarea.batch.grader import ClassGrader, remembered_options
from tarea.course.catalogue import Course, Source, find_course, shipped_course
from tarea.course.pins import pins_of
from tarea.errors import TareaError
from tarea.records import Bundle
from tarea.store.folder import Folder
from tarea.store.records import read_class
from tarealab.environment.pins import Pins


@dataclass(kw_only=True)
class CourseGrader(ClassGrader):
    source: Source

    def __post_init__(self) -> None:
        self.private.append(self.source.course_root)

    def fingerprint(self) -> str:
        return self.source.fingerprint()

    @cached_property
    def pins(self) -> Pins:
        return pins_of(self.source)

    @cached_property
    def bundle(self) -> Bundle:
        from tarea.course.compiling import read_assignment

        return read_assignment(self.source).bundle

    def to_remember(self, folder: Path) -> dict[str, list[str]]:
        """The paths to the course. The relative one still works if both folders are moved."""
        root = self.source.course_root.resolve()
        if root == shipped_course().root.resolve():
            return {"course": []}
        if root.drive != folder.resolve().drive:
            return {"course": [str(root)]}
        return {"course": [os.path.relpath(root, folder.resolve()), str(root)]}


def load_course_grader(
    name: str, out: Path, given_course: Path | None, **given: object
) -> CourseGrader:
    """The grader of a course's assignment. What is not given is as `out` was last graded."""
    before, notices = read_class(Folder(out)), []
    course = Course(given_course.resolve()) if given_course else find_course()
    if given_course:
        if name not in course.names():
            raise TareaError(f"There is no assignment {name!r} in {given_course}.")
    elif before and before.course is not None and before.outline.name == name:
        here, course = course, _earlier_course(name, out, before.course)
        if name in here.names() and here.root.resolve() == Path.cwd() != course.root.resolve():
            notices.append(
                f"The tests are those in {course.root}, as before. "
                "For this folder's, add --course ."
            )
    options = remembered_options(before, given)
    return CourseGrader(name, options, notices=notices, source=course.source(name))


def _earlier_course(name: str, out: Path, ways: list[str]) -> Course:
    courses = [Course((out / way).resolve()) for way in ways] or [shipped_course()]
    for course in courses:
        if name in course.names():
            return course
    raise TareaError(
        f"{out} was graded with the course in {courses[-1].root}, "
        f"which no longer has {name}. Say where it is now, with --course DIR."
    )

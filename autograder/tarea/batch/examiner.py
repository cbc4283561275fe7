"""An assignment of a course, with the options that a class is graded under, and where."""

import os
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tarea.course.catalogue import Course, find_course, shipped_course
from tarea.course.pins import pins_of
from tarea.errors import TareaError
from tarea.grading.capacity import why_unconfinable
from tarea.records import Bundle, Options, Outline, Result, Upload
from tarea.store.folder import Folder
from tarea.store.records import ClassRecord, read_class
from tarealab.environment.building import cached, provide
from tarealab.environment.pins import Pins

if TYPE_CHECKING:
    from tarea.grading.pool import Pool
    from tarea.grading.remote import RemoteJudge


@dataclass
class Examiner:
    """Imports the compiler and the judge only when needed, as they take seconds to load."""

    course: Course
    name: str
    options: Options = field(default_factory=Options)
    jobs: int | None = None
    scheduler: str | None = None
    # One that is ready already.
    judge: "RemoteJudge | None" = None
    notices: list[str] = field(default_factory=list)
    # What students' code must not read, beside the course.
    private: list[Path] = field(default_factory=list)
    _pool: "Pool | None" = field(default=None, init=False)

    def fingerprint(self) -> str:
        return self.course.source(self.name).fingerprint()

    @cached_property
    def _pins(self) -> Pins:
        return pins_of(self.course.source(self.name))

    def environment(self) -> tuple[str, str | None]:
        """Its part of a result's key, and a notice if it lacks the declared Python."""
        pins = self._pins
        if self.scheduler or (self.options.confined and why_unconfinable()):
            return f"{pins.digest} {pins.python}", None
        # One that is built now gives its own notice.
        notice = earlier.notice if (earlier := cached(pins)) else None
        return f"{pins.digest} {provide(pins).version}", notice

    def course_from(self, folder: Path) -> list[str]:
        """As `ClassRecord.course` holds it. The first way still leads there if both are moved."""
        root = self.course.root.resolve()
        if root == shipped_course().root.resolve():
            return []
        if root.drive != folder.resolve().drive:
            return [str(root)]
        return [os.path.relpath(root, folder.resolve()), str(root)]

    @cached_property
    def bundle(self) -> Bundle:
        from tarea.course.compiling import compile_assignment

        return compile_assignment(self.course.source(self.name))

    def outline(self) -> Outline:
        if not (self.judge or self.scheduler):
            # A new outline means that all will be graded, so the judge may as well warm up now.
            self.pool()
        return self.bundle.outline

    def is_answered(self, upload: Upload) -> bool:
        from tarea.submission.reading import is_answered

        return is_answered(upload, self.bundle)

    def grade(
        self, uploads: Iterator[tuple[str, Upload]]
    ) -> Generator[tuple[str, Result], None, None]:
        if self.judge:
            yield from self.judge.grade_each(uploads, self.jobs)
        elif self.scheduler:
            from tarea.grading.cluster import grade_all

            yield from grade_all(
                self.bundle, self._pins, uploads, self.options, scheduler=self.scheduler
            )
        else:
            yield from self.pool().grade_all(self.bundle, uploads, self.jobs)

    def pool(self) -> "Pool":
        from tarea.grading.pool import Pool

        hidden = [path.resolve() for path in (self.course.root, *self.private)]
        self._pool = self._pool or Pool(self._pins, self.options, hidden)
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.close()


def remembered_options(before: ClassRecord | None, given: Mapping[str, object]) -> Options:
    options = (before and before.options) or Options()
    return options.model_copy(
        update={k: v for k, v in given.items() if v is not None} | {"for_staff": True}
    )


def recall(name: str, out: Path, course: Path | None, **given: object) -> Examiner:
    """What the class folder `out` was last graded with, but for the course and options given."""
    before = read_class(Folder(out))
    options = remembered_options(before, given)
    examiner = Examiner(Course(course.resolve()) if course else find_course(), name, options)
    if before and before.course is not None and before.outline.name == name and not course:
        here = examiner.course
        ways = [Course((out / way).resolve()) for way in before.course] or [shipped_course()]
        found = next((c for c in ways if name in c.names()), None)
        if found is None:
            raise TareaError(
                f"{out} was graded with the course in {ways[-1].root}, "
                f"which no longer has {name}. Say where it is now, with --course DIR."
            )
        examiner.course = found
        if name in here.names() and here.root.resolve() == Path.cwd() != found.root.resolve():
            examiner.notices.append(
                f"The tests are those in {found.root}, as before. For this folder's, add --course ."
            )
    if course and name not in examiner.course.names():
        raise TareaError(f"There is no assignment {name!r} in {course}.")
    examiner.course = Course(examiner.course.source(name).course_root)
    return examiner

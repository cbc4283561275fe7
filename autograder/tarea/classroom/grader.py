"""An assignment of the course, graded on this machine or on a cluster."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tarea.course.catalogue import Course
from tarea.records import Bundle, Options, Outline, Result, Upload


@dataclass
class CourseGrader:
    """Imports the compiler and the runner only when needed, as they take seconds to load."""

    course: Course
    name: str
    options: Options = field(default_factory=Options)
    jobs: int | None = None
    scheduler: str | None = None

    def fingerprint(self) -> str:
        return self.course.source(self.name).fingerprint()

    @cached_property
    def _bundle(self) -> Bundle:
        from tarea.course.compiling import compile_assignment

        return compile_assignment(self.course.source(self.name))

    def outline(self) -> Outline:
        return self._bundle.outline

    def grade(
        self, uploads: Iterator[tuple[str, Upload]], count: int, private: Sequence[Path]
    ) -> Generator[tuple[str, Result], None, None]:
        if self.scheduler:
            from tarea.grading.cluster import grade_all as grade_on_cluster

            yield from grade_on_cluster(
                self._bundle, uploads, self.options, scheduler=self.scheduler
            )
        else:
            from tarea.grading.capacity import default_jobs
            from tarea.grading.pool import grade_all

            jobs = min(self.jobs or default_jobs(), count)
            hidden = [path.resolve() for path in (self.course.root, *private)]
            yield from grade_all(self._bundle, uploads, self.options, jobs=jobs, private=hidden)

"""The base class for what grades a class: an assignment, its options, and a judge or cluster."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tarea.grading.capacity import why_unconfinable
from tarea.records import Bundle, Options, Outline, Result, Upload
from tarea.store.folder import Folder, hash_of
from tarea.store.records import ClassRecord, read_class
from tarealab.environment.building import cached, provide
from tarealab.environment.pins import Pins

if TYPE_CHECKING:
    from tarea.grading.pool import Pool
    from tarea.store.entries import Store


@dataclass(frozen=True)
class Terms:
    """All that decides a grade apart from the upload, as `ClassRecord` stores it."""

    fingerprint: str
    digest: str
    # What to tell the user if the environment lacks the declared Python.
    notice: str | None = None


@dataclass
class ClassGrader(ABC):
    """An assignment with the options to grade it. Slow imports wait until they are needed."""

    name: str
    options: Options = field(default_factory=Options)
    jobs: int | None = None
    scheduler: str | None = None
    notices: list[str] = field(default_factory=list)
    # What students' code must not read.
    private: list[Path] = field(default_factory=list)
    # The assignment's own files, which may lie among the submissions.
    files: list[Path] = field(default_factory=list)
    # `tarea.intake` finds the submissions by these two.
    notebooks: list[str] = field(default_factory=list)
    takes_scripts: bool = False
    _pool: "Pool | None" = field(default=None, init=False)

    @abstractmethod
    def fingerprint(self) -> str: ...

    @cached_property
    @abstractmethod
    def pins(self) -> Pins: ...

    @cached_property
    @abstractmethod
    def bundle(self) -> Bundle: ...

    def outline(self, before: Outline | None) -> Outline:
        return self.bundle.outline

    @abstractmethod
    def to_remember(self, folder: Path) -> dict[str, list[str]]:
        """The fields of `ClassRecord` with which the next command grades in the same way."""

    def complete_outline(self, store: "Store") -> list[str]:
        """Add what only the graded notebooks can tell. Returns notices."""
        return []

    @cached_property
    def terms(self) -> Terms:
        # The pins come first, because resolving them can write a file that the fingerprint reads.
        pins, notice = self.pins, None
        if self.scheduler or (self.options.confined and why_unconfinable()):
            python = pins.python
        else:
            # An environment that is built now prints the notice itself.
            notice = earlier.notice if (earlier := cached(pins)) else None
            python = provide(pins).version
        fingerprint = self.fingerprint()
        digest = hash_of(fingerprint, f"{pins.digest} {python}", self.options.model_dump())
        return Terms(fingerprint, digest, notice)

    def warm_up(self, out: Path) -> None:
        """Start the judge early if the terms have changed, as the whole class will be graded."""
        before = read_class(Folder(out))
        if self.terms.digest != (before and before.terms) and not self.scheduler:
            self.pool()

    def is_answered(self, upload: Upload) -> bool:
        from tarea.submission.reading import is_answered
        from tarea.submission.template import Template

        return is_answered(upload, Template(self.bundle))

    def rounds(self) -> list[dict[str, float]]:
        """Changes to the limits, for each round. A round grades what the one before put off."""
        return [{}]

    def grade(
        self, uploads: Iterator[tuple[str, Upload]], limits: Mapping[str, float]
    ) -> Generator[tuple[str, Result], None, None]:
        bundle = self.bundle.model_copy(update={"limits": {**self.bundle.limits, **limits}})
        if self.scheduler:
            from tarea.grading.cluster import grade_all

            yield from grade_all(bundle, self.pins, uploads, self.options, scheduler=self.scheduler)
        else:
            yield from self.pool().grade_all(bundle, uploads, self.jobs)

    def pool(self) -> "Pool":
        from tarea.grading.pool import Pool

        hidden = [path.resolve() for path in (*self.files, *self.private)]
        self._pool = self._pool or Pool(self.pins, self.options, hidden)
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.close()


def remembered_options(before: ClassRecord | None, given: Mapping[str, object]) -> Options:
    options = (before and before.options) or Options()
    return options.model_copy(
        update={k: v for k, v in given.items() if v is not None} | {"for_staff": True}
    )

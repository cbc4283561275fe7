"""The class folder on disk: its locks, and the atomic writing of its files."""

import errno
import hashlib
import io
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_json

from tarea.errors import TareaError

STATE = ".tarea"
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_DRAFT = ".tarea-draft"
_REFUSALS = (errno.EBUSY, errno.EROFS, errno.ENOENT)
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)

T = TypeVar("T")


class InUse(TareaError):
    """One file cannot be replaced, as on Windows while Excel has it open."""


class Occupied(TareaError):
    """Another command is using the class folder."""


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def digest_of_file(file: BinaryIO) -> str:
    file.seek(0)
    return hashlib.file_digest(cast(io.BufferedIOBase, file), "sha256").hexdigest()[:32]


def chunks_of(file: BinaryIO) -> Iterator[bytes]:
    """The whole file, a megabyte at a time."""
    file.seek(0)
    return iter(lambda: file.read(2**20), b"")


def key_of(student: str) -> str:
    """A student's key for URLs and row ids, which does not reveal their name."""
    return hash_of(student)[:12]


def hash_of(*values: object) -> str:
    """A digest of plain values."""
    return digest(json.dumps(values).encode())


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def state(self) -> Path:
        return self.root / STATE

    def require(self) -> None:
        if not self.state.is_dir():
            raise TareaError(f"{self.root} is not a folder that `tarea grade` wrote.")

    def lock(self, name: str) -> BaseFileLock:
        """A lock that is held only briefly, so others wait for it. It is reentrant."""
        return FileLock(self.state.resolve() / f"{name}.lock", is_singleton=True)

    def write(
        self,
        path: Path,
        chunks: Iterable[bytes],
        *,
        durable: bool = False,
        provided: Callable[[], bool] = lambda: True,
        draft_name: str = _DRAFT,
    ) -> bool:
        """Replace `path` atomically and keep its mode, if `provided` is still true at the end.

        `durable` flushes it to disk, for what grading again could not restore after a power cut. A
        writer that does not occupy the folder needs a `draft_name` of its own.
        """
        # A symbolic link must stay one, so the draft is made beside the file that it points to.
        target = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(draft_name) if path.is_symlink() else self.state / draft_name
        try:
            with _reporting(path), open(draft, "wb") as file:
                before = target.stat() if target.exists() else None
                if before:
                    shutil.copymode(target, draft)
                    with suppress(OSError, AttributeError):
                        os.chown(draft, before.st_uid, before.st_gid)
                file.writelines(chunks)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if not provided():
                return False
            with _reporting(path):
                if before and before.st_nlink > 1:
                    shutil.copyfile(draft, target)
                else:
                    draft.replace(target)
            return True
        finally:
            with suppress(OSError):
                draft.unlink()

    def load(self, name: str, kind: type[T]) -> T | None:
        """The value in one of the optional JSON files, or None if it is lost or damaged."""
        with suppress(FileNotFoundError, ValueError):
            return cast(T, _adapter(kind).validate_json((self.state / name).read_bytes()))
        return None

    def save(self, name: str, value: object, *, durable: bool = False) -> None:
        """Write a value as JSON into the state folder, unless the file already has it."""
        path, data = self.state / name, to_json(value)
        if not path.exists() or path.read_bytes() != data:
            self.write(path, [data], durable=durable)

    def set_aside(self, path: Path) -> Path:
        """Copy a file that someone has edited into edited/, where it will never be replaced."""
        kept, copies, data = self.root / "edited" / path.name, 1, path.read_bytes()
        while kept.exists() and kept.read_bytes() != data:
            copies += 1
            kept = kept.with_name(f"{path.stem}-{copies}{path.suffix}")
        self.write(kept, [data], durable=True)
        shutil.copymode(path, kept)
        return kept


class _Versioned(BaseModel):
    format: int = 1


def read_versioned(path: Path, data: bytes, kind: type[T], newest: int, if_damaged: str) -> T:
    """The record in a versioned file. A newer format gets its own message, not that for damage."""
    try:
        if (found := _Versioned.model_validate_json(data).format) > newest:
            raise TareaError(
                f"{path} was written by another version of Tarea, in a newer format ({found}, not "
                f"{newest}). Use that version."
            )
        return cast(T, _adapter(kind).validate_json(data))
    except (ValueError, KeyError, TypeError):
        raise TareaError(f"{path} is damaged. {if_damaged}") from None


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _REFUSALS and not isinstance(error, PermissionError):
            raise
        is_broken = error.errno == errno.ENOENT and path.is_symlink()
        advice = "Mend its link" if is_broken else "If a program has it open, close it"
        raise InUse(
            f"{path} cannot be written ({error.strerror or error}). "
            f"{advice}, and run `tarea report`."
        ) from error


@contextmanager
def occupy(root: Path, *, create: bool = False) -> Iterator[Folder]:
    """Lock a class folder against other commands, and turn disk errors into clear messages."""
    folder = Folder(root)
    try:
        if create:
            _claim(folder)
        folder.require()
        try:
            with folder.lock("entry"):
                held = FileLock(folder.state / "lock").acquire(blocking=False)
        except Timeout:
            raise Occupied(
                f"Another tarea command is using {root}. Run this one when it has finished."
            ) from None
        with held:
            yield folder
    except OSError as error:
        raise TareaError(
            f"{error.filename2 or error.filename or root}: {error.strerror or error}. "
            "What was graded so far is kept. Put that right and run the same command again."
        ) from error


def _claim(folder: Folder) -> None:
    root = folder.root
    if root.exists() and not root.is_dir():
        raise TareaError(f"{root} is a file. Give --out a new or empty folder.")
    names = set(os.listdir(root)) - _CLUTTER if root.exists() else set()
    if names and STATE not in names:
        raise TareaError(
            f"{root} already holds files that Tarea did not write, such as {min(names)}. "
            "Give --out a new or empty folder."
        )
    folder.state.mkdir(parents=True, exist_ok=True)

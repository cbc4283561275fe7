"""Confine file access without Landlock, as root: a chroot that holds only Python's libraries."""

import os
import shutil
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tarea.sandbox.guards import readable

SCRATCH = "scratch"
_UNUSED = {"test", "tests", "playwright"}
# Each process gets a user of its own, inside the range that a container maps.
_FIRST_USER, _USERS = 40_000, 20_000


def build(jail: Path, private: Iterable[str] = ()) -> None:
    """Mirror the libraries under `jail`, at their usual paths, unless that is done already."""
    if (jail / SCRATCH).is_dir():
        return
    secrets = readable.private_paths(private)
    mask = os.umask(0o022)
    try:
        for folder in readable.python_folders():
            for part in readable.carve(folder, secrets):
                _mirror(part, jail / part.relative_to("/"))
        # scikit-learn reads this file to find thread pools, and accepts an empty one.
        (jail / "proc/self").mkdir(parents=True, exist_ok=True)
        (jail / "proc/self/maps").touch()
        (jail / "dev").mkdir(exist_ok=True)
        # This must be a device, since one process could write to the next through an ordinary file.
        with suppress(OSError):
            os.mknod(jail / "dev/null", stat.S_IFCHR, os.makedev(1, 3))
            (jail / "dev/null").chmod(0o666)
        (jail / SCRATCH).mkdir(mode=0o711)
    finally:
        os.umask(mask)


def enter(jail: str) -> None:
    """Take over the current folder, which is inside the jail, and give up root."""
    user = _FIRST_USER + os.getpid() % _USERS
    for folder, _, files in os.walk("."):
        for path in (folder, *(os.path.join(folder, name) for name in files)):
            os.chown(path, user, user)
    os.chroot(jail)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
    if not os.access(os.devnull, os.W_OK) or os.statvfs(".").f_flag & os.ST_NODEV:
        vars(os).update(devnull=os.path.abspath(".null"))


def _mirror(source: Path, target: Path) -> None:
    if source.name in _UNUSED or not source.exists():
        return
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for child in source.iterdir():
            _mirror(child, target / child.name)
    elif not target.exists():
        if not target.parent.exists():
            target.parent.mkdir(parents=True)
        # A hard link shares the file's mode, so it is used only if others may read but not write.
        if source.stat().st_mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH:
            try:
                return os.link(os.path.realpath(source), target)
            except OSError:
                pass
        shutil.copy2(source, target)
        target.chmod(0o644)

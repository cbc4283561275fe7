"""Confine file access with Landlock, which needs no privilege."""

import os
import resource
from collections.abc import Iterable
from pathlib import Path

import py_landlock
from py_landlock import AccessFs, PathBeneathAttr, RulesetAttr, RulesetFd

from tarea.sandbox.guards import readable

_READ = int(AccessFs.READ_FILE | AccessFs.READ_DIR)
# These are all the rights of Landlock's first version, and those that the next two added.
_FIRST_RIGHTS = (1 << 13) - 1
_LATER_RIGHTS = (AccessFs.REFER, AccessFs.TRUNCATE)
_SYSTEM = ("/etc/ld.so.cache", "/dev/urandom", "/usr/share/zoneinfo", "/sys/devices/system/cpu")

_Rules = list[tuple[Path, int]]


class Landlock:
    """Two Landlock rulesets, both of which must allow an access.

    The first hides what is private among the libraries. It takes hundreds of rules, so the warm
    parent makes it once. The second is made in each fork, and hides the other processes' files.

    On 9p, which is how WSL mounts a Windows drive, a rule lasts only while its file is open
    somewhere. So the parent holds each file open for as long as it lives.
    """

    def __init__(self, private: Iterable[str], all_scratch: Path) -> None:
        # Each rule holds a file open, and hundreds of rules could pass the usual limit of 1,024.
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        version = int(py_landlock.get_abi_version())
        self._rights = _FIRST_RIGHTS | sum(_LATER_RIGHTS[: version - 1])
        self._held: dict[Path, int] = {}
        secrets = readable.private_paths(private)
        folders = readable.python_folders()
        roots = [*folders, *readable.shared_library_folders(), *map(Path, _SYSTEM)]
        parts = {part for root in roots for part in readable.carve(root, secrets)}
        # An import lists its folder, so that is allowed even if the folder has private parts.
        rules = [(folder, int(AccessFs.READ_DIR)) for folder in folders] + _reading(parts)
        self._shared = self._ruleset(rules, all_scratch, Path("/proc"))
        # A symbolic link may point outside its root, so the targets are resolved.
        targets = {part.resolve() for part in parts} | {root.resolve() for root in roots}
        outermost = (path for path in targets if targets.isdisjoint(path.parents))
        self._libraries = _reading(path for path in outermost if path.exists())
        for path, _ in self._libraries:
            self._hold(path)

    def apply(self) -> None:
        """Apply both rulesets, after which this process can write only in the current folder."""
        own = self._ruleset(self._libraries, Path("."), Path("/proc/self"))
        for ruleset in (self._shared, own):
            py_landlock.restrict_self(ruleset, None)
        os.close(own)

    def release(self) -> None:
        """Close the descriptors that a fork has inherited from the parent."""
        for descriptor in (self._shared, *self._held.values()):
            os.close(descriptor)

    def _hold(self, path: Path) -> int:
        if path not in self._held:
            self._held[path] = os.open(path, os.O_PATH)
        return self._held[path]

    def _ruleset(self, libraries: _Rules, scratch: Path, proc: Path) -> RulesetFd:
        ruleset = py_landlock.create_ruleset(RulesetAttr(handled_access_fs=self._rights))
        for path, rights in [
            *libraries,
            (scratch, self._rights & ~AccessFs.EXECUTE.value),
            (proc, _READ),
            (Path(os.devnull), int(AccessFs.READ_FILE | AccessFs.WRITE_FILE)),
        ]:
            py_landlock.add_rule(ruleset, PathBeneathAttr(rights, self._hold(path)))
        return ruleset


def _reading(paths: Iterable[Path]) -> _Rules:
    return [(path, _READ if path.is_dir() else int(AccessFs.READ_FILE)) for path in paths]

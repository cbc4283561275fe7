"""Confine file access with Landlock, which needs no privilege."""

import os
from collections.abc import Iterable
from pathlib import Path

import py_landlock
from py_landlock import AccessFs, PathBeneathAttr, RulesetAttr

from tarea.sandbox.guards import readable

_READ = AccessFs.READ_FILE | AccessFs.READ_DIR
# Every right of Landlock's first version, then those of the second and the third.
_FIRST_RIGHTS = (1 << 13) - 1
_LATER_RIGHTS = (AccessFs.REFER, AccessFs.TRUNCATE)
_SYSTEM = ("/etc/ld.so.cache", "/dev/urandom", "/usr/share/zoneinfo", "/sys/devices/system/cpu")


class Landlock:
    """Worked out once in the warm parent, and applied in each fork."""

    def __init__(self, private: Iterable[str]) -> None:
        version = int(py_landlock.get_abi_version())
        self.rights = _FIRST_RIGHTS | sum(_LATER_RIGHTS[: version - 1])
        secrets = readable.private_paths(private)
        folders = readable.python_folders()
        roots = [*folders, *readable.shared_library_folders(), *map(Path, _SYSTEM)]
        parts = {part for root in roots for part in readable.carve(root, secrets)}
        # Importing lists a folder, even one that cannot be read as a whole.
        self.rules = [(str(folder), int(AccessFs.READ_DIR)) for folder in folders]
        self.rules += [
            (str(part), int(_READ if part.is_dir() else AccessFs.READ_FILE)) for part in parts
        ]

    def apply(self) -> None:
        """From now on, write only in the current folder."""
        own = [
            (".", self.rights & ~AccessFs.EXECUTE.value),
            ("/proc/self", int(_READ)),
            (os.devnull, int(AccessFs.READ_FILE | AccessFs.WRITE_FILE)),
        ]
        ruleset = py_landlock.create_ruleset(RulesetAttr(handled_access_fs=self.rights))
        for path, rights in self.rules + own:
            descriptor = os.open(path, os.O_PATH)
            py_landlock.add_rule(ruleset, PathBeneathAttr(rights, descriptor))
            os.close(descriptor)
        py_landlock.restrict_self(ruleset, None)
        os.close(ruleset)

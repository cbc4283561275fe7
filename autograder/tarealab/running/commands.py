"""The few `!` commands that arrange a notebook's files. The rest do nothing."""

import glob
import os
import re
import shlex
import shutil
import sys
import zipfile
from contextlib import suppress

# The audit event of every command, for whoever wants to warn of one.
EVENT = "tarealab.command"


def run(script: str) -> list[str]:
    """Run a shell command, and return the lines that it prints. A failure raises nothing."""
    sys.audit(EVENT, script)
    printed: list[str] = []
    for command in re.split(r"&&|[;\n]", script):
        with suppress(OSError, ValueError, IndexError, zipfile.BadZipFile):
            name, *words = shlex.split(re.split(r"[|>]", command)[0])
            printed += _run(name, [word for word in words if not word.startswith("-")])
    return printed


def _run(name: str, words: list[str]) -> list[str]:
    paths = [path for word in words for path in sorted(glob.glob(word)) or [word]]
    match name:
        case "pwd":
            return [os.getcwd()]
        case "ls" if len(paths) < 2 and os.path.isdir(folder := (*paths, ".")[0]):
            return sorted(entry for entry in os.listdir(folder) if not entry.startswith("."))
        case "ls":
            return list(filter(os.path.exists, paths))
        case "mkdir":
            for path in paths:
                os.makedirs(path, exist_ok=True)
        case "cp":
            for path in filter(os.path.isfile, paths[:-1]):
                shutil.copy(path, paths[-1])
        case "unzip":
            # `-d FOLDER` may stand before the archive or after it.
            source = next((path for path in paths if path.lower().endswith(".zip")), paths[0])
            target = next((path for path in paths if path != source), ".")
            with zipfile.ZipFile(source) as archive:
                new = (n for n in archive.namelist() if not os.path.isfile(os.path.join(target, n)))
                archive.extractall(target, new)
    return []

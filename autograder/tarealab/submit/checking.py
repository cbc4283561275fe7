"""Pack what the notebook really uses, and run the packed zip as the grader will."""

from __future__ import annotations

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tarealab.submit.companions import Companions
from tarealab.submit.rerun import Rerun, Runner


@dataclass
class Checked:
    # The notebook's run in its own folder, and that of the packed zip.
    at_home: Rerun
    packed: Rerun
    files: set[Path]
    # Why each file that it opened was left out.
    refused: dict[Path, str]


def pack_and_check(
    runner: Runner, companions: Companions, pack: Callable[[Collection[Path]], tuple[Path, str]]
) -> Checked:
    """`pack` writes the zip, and gives its path and the notebook's path in it."""

    def run_at_home() -> Rerun:
        left_out: dict[str, str] = {}
        while not (outcome := runner.run(companions.home, None, left_out)):
            pass
        return outcome

    def check(files: Collection[Path]) -> Rerun:
        target, notebook = pack(files)
        left_out: dict[str, str] = {}
        while not (outcome := _run_alone(runner, companions, target, notebook, left_out)):
            pass
        return outcome

    # What the code names is usually what it opens, so the two runs can go side by side.
    named = companions.choose(companions.named)[0]
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(run_at_home)
            packed, at_home = check(named), running.result()
        except BaseException:
            runner.stop()
            raise
    files, refused = companions.choose(at_home.opened)
    if files != named:
        packed = check(files)
    if named - files and packed.is_worse_than(at_home):
        # Some libraries open files where Python does not see it.
        files, refused = companions.choose([*at_home.opened, *named])
        packed = check(files)
    return Checked(at_home, packed, files, refused)


def _run_alone(
    runner: Runner, companions: Companions, target: Path, notebook: str, left_out: dict[str, str]
) -> Rerun | None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
        root = Path(empty).resolve()
        home = (root / notebook).parent
        with zipfile.ZipFile(target) as archive:
            archive.extractall(root)
        (root / notebook).unlink()
        for name in companions.supplied:
            if (companions.folder / name).is_file():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(companions.folder / name, home / name)
        return runner.run(home, root, left_out)

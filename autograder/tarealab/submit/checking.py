"""Pack what the notebook really uses, and run the packed zip as the grader will."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from tarealab.submit.own_files import OwnFiles
from tarealab.submit.packing import Package
from tarealab.submit.rerun import Rerun, Runner


@dataclass
class Checked:
    # The notebook's run in its own folder, and that of the packed zip.
    at_home: Rerun
    packed: Rerun
    files: set[Path]
    # Why each file that it opened was left out.
    refused: dict[Path, str]


def check_and_repack(runner: Runner, own_files: OwnFiles, package: Package) -> Checked:
    """Run the notebook, and repack `package` with the files that it really needs."""
    named = package.files
    # The named files are usually the needed ones, so the two runs can go side by side.
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(runner.run, lambda: nullcontext((own_files.home, None)))
            packed, at_home = runner.run(package.unpacked), running.result()
        except BaseException:
            runner.stop()
            raise
    files, refused = own_files.choose(at_home.opened)
    if files != named:
        package.write(files)
    # The zip is tried again if it changed, unless it only lost files that the notebook writes.
    if files - named or named - files - at_home.written:
        packed = runner.run(package.unpacked)
    if named - files and packed.is_worse_than(at_home):
        # Some libraries open files where Python does not see it.
        files, refused = own_files.choose([*at_home.opened, *named])
        package.write(files)
        packed = runner.run(package.unpacked)
    return Checked(at_home, packed, files, refused)

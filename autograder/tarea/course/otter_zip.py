"""Read the zip of `otter assign` or `otter generate`. Nothing in it is run here."""

import hashlib
import re
import zipfile
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from tarea.course.catalogue import CONFIG
from tarea.course.settings import parse_config, validated
from tarea.course.slips import Slip
from tarea.environment.listed import Listed, read_listed
from tarea.errors import TareaError
from tarea.kit import kit_fingerprint
from tarea.records import Bundle, OtterTerms, Outline, Settings

MOST_BYTES = 500 * 2**20
# Keys that change no score and nothing that Tarea writes.
_IDLE = {
    *("autograder_dir", "debug", "force_public_test_summary", "lang", "log_level", "logo"),
    *("miniconda_path", "print_score", "print_summary", "serialized_variables"),
    *("show_all_public", "zips", "grade_from_log", "plugins"),
}
_OTTERS_ENDING = re.compile(r"[-_]?autograder(_[\dT_]+)?( ?\(\d+\))?$", re.IGNORECASE)
_OTTERS_FOLDERS = {"autograder", "dist"}


@dataclass(frozen=True)
class OtterZip:
    """An assignment that another tool made. nbgrader's are read into one too."""

    path: Path
    # Its outline has no questions yet: only running the test files can tell those.
    bundle: Bundle
    listed: Listed
    notices: list[str]

    @cached_property
    def fingerprint(self) -> str:
        """A digest of it all, and one of each test."""
        whole = self.bundle.model_dump_json(exclude={"outline": {"name", "title"}})
        texts = whole + kit_fingerprint(), *self.bundle.tests.values()
        return " ".join(hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts)

    def shares_a_test(self, fingerprint: str) -> bool:
        return not set(self.fingerprint.split()[1:]).isdisjoint(fingerprint.split())


def read_otter_zip(path: Path) -> OtterZip:
    files = _contents(path)
    config = parse_config(files.get(CONFIG, b"{}"), f"{path}, {CONFIG}")
    tests = {
        name[6:-3]: data.decode("utf-8-sig", "replace")
        for name, data in sorted(files.items())
        if re.fullmatch(r"tests/(?!__init__)[^/.][^/]*\.py", name)
    }
    refused = _cannot_obey(config, files)
    try:
        listed = read_listed(files)
    except TareaError as error:
        raise Slip(path, str(error)) from None
    if refused := refused or listed.refused:
        raise Slip(path, f"Tarea cannot obey {'; '.join(refused)}. Nothing was graded")
    if not tests:
        raise Slip(path, "it has no tests/*.py. Give the zip of `otter assign` or `otter generate`")
    terms = {
        "seed_variable": config.pop("seed_variable", None),
        "assignment": config.pop("assignment_name", None),
        "packages": listed.packages,
    }
    obeyed = {key: config.pop(key) for key in Settings.model_fields if key in config}
    otter = validated(OtterTerms, terms, path)
    name = _name(otter.assignment, path)
    outline = Outline(
        name=name,
        title={"en": name},
        languages=["en", "es"],
        questions=[],
        written=[],
        settings=validated(Settings, obeyed, path),
    )
    support = {name[6:]: data for name, data in files.items() if name.startswith("files/")}
    bundle = Bundle(
        outline=outline, templates={}, solution="", tests=tests, files=support, otter=otter
    )
    notices = list(listed.notices)
    if unused := sorted(key for key, value in config.items() if value and key not in _IDLE):
        notices.append(
            f"Passed over in {CONFIG}, as no score depends on them: {', '.join(unused)}."
        )
    return OtterZip(path, bundle, listed, notices)


def _contents(path: Path) -> dict[str, bytes]:
    """By path from the folder that holds tests/, since a zip made again may have gained one."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {
                member.filename.replace("\\", "/"): member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.startswith("__MACOSX")
            }
            if sum(member.file_size for member in members.values()) > MOST_BYTES:
                raise Slip(path, f"unpacked, it is over the limit of {MOST_BYTES // 2**20} MB")
            homes = (re.match(r"(.*/)??tests/[^/]+$", name) for name in members)
            root = min((home[1] or "" for home in homes if home), key=len, default="")
            return {
                name.removeprefix(root): archive.read(member)
                for name, member in members.items()
                if name.startswith(root) and ".." not in PurePosixPath(name).parts
            }
    except FileNotFoundError:
        raise Slip(path, "there is no such file") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise Slip(path, f"it cannot be read as a zip ({error})") from None


def _cannot_obey(config: dict[str, Any], files: dict[str, bytes]) -> list[str]:
    refused = []
    in_r = any(re.fullmatch(r"tests/.*\.[Rr]", name) for name in files)
    if in_r or str(config.get("lang") or "python").lower() != "python":
        refused.append("an assignment in R (`lang`)")
    plugins = config.get("plugins") or []
    for plugin in plugins if isinstance(plugins, list) else [plugins]:
        name = ", ".join(plugin) if isinstance(plugin, dict) else plugin
        refused.append(f"the plugin {name}")
    if config.get("grade_from_log"):
        refused.append("`grade_from_log`, which would unpickle a student's file")
    if "assignment.json" in files:
        refused.append("a zip of `tarea build`: give that assignment's name in its place")
    return refused


def _name(given: str | None, path: Path) -> str:
    """The zip's own, else its file's, else its folder's. It will name a folder."""
    folders = (each.name for each in path.resolve().parents if each.name not in _OTTERS_FOLDERS)
    name = given or _OTTERS_ENDING.sub("", path.stem) or next(folders, "")
    return re.sub(r"[^\w.-]+", "-", name).strip(".-") or "otter"

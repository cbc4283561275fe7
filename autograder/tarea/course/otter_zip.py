"""Read the zip of `otter assign` or `otter generate`. Nothing in it is run here."""

import hashlib
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from tarea.course.catalogue import CONFIG
from tarea.course.faults import SourceError
from tarea.course.settings import parse_config, validated
from tarea.environment.listed import Listed, read_listed
from tarea.errors import TareaError
from tarea.kit import kit_fingerprint
from tarea.records import Bundle, OtterTerms, Outline, Settings
from tarealab.environment.pins import name_of

MOST_BYTES = 500 * 2**20
# Keys that change no score and nothing that Tarea writes.
_WITHOUT_EFFECT = {
    *("autograder_dir", "debug", "force_public_test_summary", "lang", "log_level", "logo"),
    *("miniconda_path", "print_score", "print_summary", "serialized_variables"),
    *("show_all_public", "zips", "grade_from_log", "plugins"),
}
_SECRET = re.compile(r"token|secret|passw|credential|key", re.IGNORECASE)
# Otter's own plugins all act once the tests have run: they override, limit attempts or send mail.
_OTTERS_PLUGINS = "otter.plugins.builtin."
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
        """A hash of the whole assignment, followed by one of each test."""
        whole = self.bundle.model_dump_json(exclude={"outline": {"name", "title"}})
        texts = whole + kit_fingerprint(), *self.bundle.tests.values()
        return " ".join(hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts)

    def shares_a_test(self, fingerprint: str) -> bool:
        return not set(self.fingerprint.split()[1:]).isdisjoint(fingerprint.split())


def read_otter_zip(path: Path) -> OtterZip:
    files, packed = _contents(path)
    if "assignment.json" in files:
        raise SourceError(path, "`tarea build` made this zip. Give the assignment's name instead")
    config = parse_config(files.get(CONFIG, b"{}"), f"{path}, {CONFIG}")
    tests = {
        name[6:-3]: data.decode("utf-8-sig", "replace")
        for name, data in sorted(files.items())
        if re.fullmatch(r"tests/(?!__init__)[^/.][^/]*\.py", name)
    }
    refused = _cannot_obey(config, files)
    try:
        listed = read_listed(files, packed)
    except TareaError as error:
        raise SourceError(path, str(error)) from None
    if refused := refused or listed.refused:
        raise SourceError(path, f"Tarea cannot obey {'; '.join(refused)}. Nothing was graded")
    if not tests:
        raise SourceError(
            path, "it has no tests/*.py. Give the zip of `otter assign` or `otter generate`"
        )
    terms = {
        "seed_variable": config.pop("seed_variable", None),
        "assignment": config.pop("assignment_name", None),
        # Only the names are kept, since a package's address may hold a password.
        "packages": [*map(name_of, listed.packages)],
    }
    obeyed = {key: config.pop(key) for key in Settings.model_fields if key in config}
    otter = validated(OtterTerms, terms, path)
    outline = bare_outline(_name(otter.assignment, path), validated(Settings, obeyed, path))
    support = {name[6:]: data for name, data in files.items() if name.startswith("files/")}
    bundle = Bundle(
        outline=outline, templates={}, solution="", tests=tests, files=support, otter=otter
    )
    return OtterZip(path, bundle, listed, list(_passed_over(config)))


def bare_outline(name: str, settings: Settings) -> Outline:
    named: dict[str, Any] = {"name": name, "title": {"en": name}, "languages": ["en", "es"]}
    return Outline(**named, questions=[], written=[], settings=settings)


def _passed_over(config: dict[str, Any]) -> Iterator[str]:
    """Notices about the settings that are not used. They name keys, and never a value."""
    if unused := sorted(
        key for key, value in config.items() if value and key not in _WITHOUT_EFFECT
    ):
        yield f"Passed over in {CONFIG}, as no score depends on them: {', '.join(unused)}."
    for name in (plugins := _plugins(config)):
        yield (
            f"Graded without the plugin {name}, which acts only after the tests. "
            "To change a score, use `tarea mark` or overrides.csv."
        )
    tables = (each for each in (config, *plugins.values()) if isinstance(each, dict))
    if secrets := {key for each in tables for key in each if each[key] and _SECRET.search(key)}:
        yield f"Keep the zip private, as it holds secrets: {', '.join(sorted(secrets))}."


def _plugins(config: dict[str, Any]) -> dict[str, object]:
    """Each plugin's settings, by its name."""
    listed = config.get("plugins") or []
    plugins: dict[str, object] = {}
    for each in listed if isinstance(listed, list) else [listed]:
        plugins |= each if isinstance(each, dict) else {each if isinstance(each, str) else "?": {}}
    return plugins


def _acts_after_the_tests(plugin: str, files: dict[str, bytes]) -> bool:
    """Whether a plugin is Otter's own, or has its source in the zip and no earlier event."""
    code = b"\n".join(data for name, data in files.items() if name.endswith(".py"))
    is_here = f"class {plugin.rpartition('.')[2]}(".encode() in code
    acts_earlier = b"before_grading" in code or b"before_execution" in code
    return plugin.startswith(_OTTERS_PLUGINS) or (is_here and not acts_earlier)


def _contents(path: Path) -> tuple[dict[str, bytes], date | None]:
    """The files by their path from the folder that holds tests/, and the latest of their dates."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = {
                member.filename.replace("\\", "/"): member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.startswith("__MACOSX")
            }
            if sum(member.file_size for member in members.values()) > MOST_BYTES:
                raise SourceError(
                    path, f"unpacked, it is over {MOST_BYTES // 2**20} MB. Shrink its files/"
                )
            homes = (re.match(r"(.*/)??tests/[^/]+$", name) for name in members)
            root = min((home[1] or "" for home in homes if home), key=len, default="")
            year, month = max((each.date_time[:2] for each in members.values()), default=(0, 0))
            # A zip that is made to be reproducible has a date from long before Otter.
            packed = date(year, month, 1) if year >= 2019 and 1 <= month <= 12 else None
            return {
                name.removeprefix(root): archive.read(member)
                for name, member in members.items()
                if name.startswith(root) and ".." not in PurePosixPath(name).parts
            }, packed
    except FileNotFoundError:
        raise SourceError(path, "there is no such file") from None
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise SourceError(
            path, f"it cannot be read as a zip ({error}). Make or download it again"
        ) from None


def _cannot_obey(config: dict[str, Any], files: dict[str, bytes]) -> list[str]:
    refused = []
    in_r = any(re.fullmatch(r"tests/.*\.[Rr]", name) for name in files)
    if in_r or str(config.get("lang") or "python").lower() != "python":
        refused.append("an assignment in R (grade it with `otter grade`)")
    for name in (name for name in _plugins(config) if not _acts_after_the_tests(name, files)):
        refused.append(
            f"the plugin {name}, which may change a notebook or its tests "
            f"(to grade without it, remove it from `plugins` in the zip's {CONFIG})"
        )
    if config.get("grade_from_log"):
        refused.append(
            "`grade_from_log`, which would unpickle a student's file "
            f"(to run the notebooks instead, remove that key from the zip's {CONFIG})"
        )
    return refused


def _name(given: str | None, path: Path) -> str:
    """A name that suits a folder: the configured one, or else the zip's, or else its folder's."""
    folders = (each.name for each in path.resolve().parents if each.name not in _OTTERS_FOLDERS)
    name = given or _OTTERS_ENDING.sub("", path.stem) or next(folders, "")
    return re.sub(r"[^\w.-]+", "-", name).strip(".-") or "otter"

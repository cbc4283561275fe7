"""Read otter_config.json and assignment.yml."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import yaml
from packaging.requirements import InvalidRequirement, Requirement
from pydantic import BaseModel, Field, NonNegativeFloat, ValidationError, field_validator

from tarea.course.faults import SourceError, read_text, where
from tarea.records import Record, Settings
from tarealab.environment.pins import EXTRA_INDEX, PYTHONS, indexes_in, without_indexes

# Otter's keys that Tarea accepts only with this value, since it has no other way of working.
_FIXED = {"lang": "python", "autograder_dir": "/autograder", "force_public_test_summary": True}
# Otter's keys for what Tarea does not do. It accepts them while they are false or empty.
_SWITCHED_OFF = {
    *("pdf", "pdf_via_html", "filtering", "pagebreaks", "use_submission_pdf", "warn_missing_pdf"),
    *("submit_blank_pdf_on_export_failure", "token", "course_id", "assignment_id"),
    *("debug", "log_level", "logo", "show_all_public", "assignment_name", "seed_variable"),
    *("plugins", "grade_from_log", "serialized_variables"),
}

Model = TypeVar("Model", bound=BaseModel)


class AssignmentFile(Record):
    """The contents of assignment.yml."""

    languages: list[Literal["es", "en"]] = []
    data: list[str] = []
    hidden_data: list[str] = []
    leaderboard: bool = False
    timeout: Annotated[float, Field(gt=0, le=86400)] | None = None
    memory: Annotated[int, Field(ge=64, le=2**20)] | None = None
    written: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], NonNegativeFloat] = {}
    packages: list[str] = []
    python: str | None = None

    @property
    def limits(self) -> dict[str, float]:
        stated = {"timeout": self.timeout, "memory_mb": self.memory}
        return {name: limit for name, limit in stated.items() if limit}

    @field_validator("packages", "data", "hidden_data", mode="before")
    @classmethod
    def _one_or_none(cls, names: object) -> object:
        return [names] if isinstance(names, str) else names or []

    @field_validator("packages")
    @classmethod
    def _are_requirements(cls, packages: list[str]) -> list[str]:
        for line in without_indexes(packages):
            try:
                Requirement(line)
            except InvalidRequirement:
                raise ValueError(f"`{line}` is not like `networkx` or `numpy==2.2.6`") from None
        indexes = map(checked_index, indexes_in(packages))
        return [*indexes, *(str(Requirement(line)) for line in without_indexes(packages))]

    @field_validator("python", mode="before")
    @classmethod
    def _is_supported(cls, version: object) -> str:
        if str(version) not in PYTHONS:
            raise ValueError(f"it must be one of {', '.join(PYTHONS)}")
        return str(version)


def checked_index(line: str) -> str:
    """The line in its usual form. Raises ValueError if it has a password, as students get it."""
    if found := re.fullmatch(rf"{EXTRA_INDEX}[ =]+(https?://[^\s@]+)", line):
        return f"{EXTRA_INDEX} {found[1]}"
    raise ValueError(
        f"name an index as `{EXTRA_INDEX} https://index.example/cpu`, with no user or password"
    )


def read_manifest(path: Path) -> AssignmentFile:
    if not path.is_file():
        return AssignmentFile()
    try:
        return validated(AssignmentFile, yaml.safe_load(read_text(path)) or {}, path)
    except yaml.YAMLError as error:
        raise SourceError(where(path), f"not valid YAML: {error}") from None


def parse_config(text: str | bytes, location: object) -> dict[str, Any]:
    try:
        config = json.loads(text)
    except ValueError as error:
        raise SourceError(location, f"not valid JSON: {error}") from None
    if not isinstance(config, dict):
        raise SourceError(location, "it must hold one JSON object")
    return config


def read_settings(path: Path) -> Settings:
    config = parse_config(read_text(path), where(path))
    asked = {k: v for k, v in config.items() if v or k not in _SWITCHED_OFF}
    asked = {k: v for k, v in asked.items() if (k, v) not in _FIXED.items()}
    if refused := sorted(asked.keys() - Settings.model_fields.keys()):
        obeyed = ", ".join(Settings.model_fields)
        raise SourceError(where(path), f"Tarea cannot obey {', '.join(refused)}. It obeys {obeyed}")
    return validated(Settings, asked, path)


def validated(model: type[Model], data: object, path: Path) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise SourceError(where(path), problems.replace("Value error, ", "")) from None

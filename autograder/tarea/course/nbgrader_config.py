"""The plain settings of nbgrader_config.py. It is code, so it is parsed and never run."""

import ast
import re
from pathlib import Path

from pydantic import BaseModel, ValidationError

from tarea.course.faults import SourceError

_FILE = "nbgrader_config.py"
# The sections of the settings that are read. nbgrader gives no two of those the same name.
_SECTIONS = re.compile(
    r"Execute(Preprocessor)?|CourseDirectory|Autograde|IncludeHeaderFooter|Clear[A-Z]\w+"
)
# These settings change no grade, so they are passed over without a notice.
_IDLE = re.compile(r"Exchange\w*\..*|.*\.(root|course_id|db_\w+|\w+_directory|kernel_name)")


class Config(BaseModel):
    """The settings that Tarea obeys, with nbgrader's own names and defaults."""

    timeout: float | None = 30
    ignore: list[str] = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"]
    exclude_overwriting: dict[str, list[str]] = {}
    header: str = ""
    footer: str = ""
    code_stub: dict[str, str] | str = "# YOUR CODE HERE\nraise NotImplementedError()"
    text_stub: str = "YOUR ANSWER HERE"
    begin_solution_delimeter: str = "BEGIN SOLUTION"
    end_solution_delimeter: str = "END SOLUTION"
    begin_test_delimeter: str = "BEGIN HIDDEN TESTS"
    end_test_delimeter: str = "END HIDDEN TESTS"
    begin_mark_scheme_delimeter: str = "BEGIN MARK SCHEME"
    end_mark_scheme_delimeter: str = "END MARK SCHEME"


def read_config(assignment: Path) -> tuple[Config, list[str]]:
    """The settings in the nearest of the three folders above, and a notice of those passed over."""
    paths = (folder / _FILE for folder in assignment.resolve().parents[:3])
    if (path := next(filter(Path.is_file, paths), None)) is None:
        return Config(), []
    plain, passed_over = {}, []
    try:
        for statement in (tree := ast.parse(path.read_bytes())).body:
            match statement:
                case ast.Assign([ast.Attribute(ast.Attribute(_, section), key) as target], value):
                    if key in Config.model_fields and _SECTIONS.fullmatch(section):
                        try:
                            plain[key] = target, ast.literal_eval(value)
                        except (ValueError, TypeError):
                            plain.pop(key, None)
        config = Config.model_validate({key: value for key, (_, value) in plain.items()})
    except SyntaxError as error:
        raise SourceError(path, f"line {error.lineno} is not Python: {error.msg}") from None
    except ValidationError as error:
        raise SourceError(
            path, f"nbgrader takes no such value for {error.errors()[0]['loc'][0]}"
        ) from None
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Attribute(ast.Name("c"), section), key):
                is_read = key in plain and plain[key][0].lineno >= node.lineno
                passed_over += [] if is_read else [f"{section}.{key}"]
    named = ", ".join(sorted({name for name in passed_over if not _IDLE.fullmatch(name)}))
    notice = f"{_FILE} is never run, and these settings of it are not obeyed: {named}."
    notice += " For a late penalty, see `tarea late`." * ("Late" in named)
    config.header = config.header and str(path.parent / config.header)
    config.footer = config.footer and str(path.parent / config.footer)
    return config, [notice] if named else []

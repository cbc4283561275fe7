"""Read a stored file that says which version of its format it has."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import BaseModel

from tarea.errors import TareaError


class _Versioned(BaseModel):
    format: int = 1


@contextmanager
def reading(path: Path, data: bytes, newest: int, if_damaged: str) -> Iterator[None]:
    """Around the parsing of `data`. A newer file is refused first, since it is not damaged."""
    try:
        if (found := _Versioned.model_validate_json(data).format) > newest:
            raise TareaError(
                f"{path} was written by another version of Tarea, in a newer format ({found}, not "
                f"{newest}). Use that version."
            )
        yield
    except (ValueError, KeyError, TypeError):
        raise TareaError(f"{path} is damaged. {if_damaged}") from None

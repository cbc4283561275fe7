"""Mistakes in an assignment's source, each with its place."""

import ast
from pathlib import Path

from tarea.errors import TareaError


class Slip(TareaError):
    def __init__(self, place: object, problem: str) -> None:
        super().__init__(f"{place}: {problem}")


def where(path: Path) -> str:
    """A source file as its author knows it."""
    parts = path.parts
    start = max((at for at, part in enumerate(parts) if part == "solutions"), default=0)
    return Path(*parts[start:]).as_posix()


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Slip(where(path), "save this file as UTF-8") from None


def parse(source: str, place: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise Slip(f"{place}, line {error.lineno}", error.msg) from None

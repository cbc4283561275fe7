"""Which of the student's own files go into the zip with the notebook."""

import ast
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from tarealab import conventions
from tarealab.feedback.text import tr
from tarealab.submit.saved import SavedNotebook, code_of

_MAGIC = re.compile(r"^([ \t]*)(\w+ *= *)?[%!].*", re.MULTILINE)
_WORD = re.compile(r"[\w-]+")


@dataclass
class OwnFiles:
    notebook: SavedNotebook
    # The assignment's folder, and the files in it that the grader brings.
    folder: Path
    supplied: Mapping[str, int]
    # The files that the code names, and those named in a function, which a hidden test may call.
    named: set[Path] = field(default_factory=set, init=False)
    named_in_functions: set[Path] = field(default_factory=set, init=False)

    def __post_init__(self) -> None:
        pending = self.notebook.sources
        # Every word of the code, and the folders that its functions name.
        self._words: set[str] = set()
        self._folders: set[Path] = set()
        while pending:
            source = pending.pop()
            self._words.update(_WORD.findall(source.casefold()))
            for name, in_function in _names(source):
                path = Path(os.path.abspath(self.home / name.replace("\0", "")))
                if in_function and name.strip("./") and os.path.isdir(path):
                    self._folders.add(path)
                elif os.path.isfile(path) and self._can_be_packed(path := _as_on_disk(path)):
                    if in_function:
                        self.named_in_functions.add(path)
                    if path not in self.named:
                        self.named.add(path)
                        pending += code_of(path)

    @property
    def home(self) -> Path:
        return self.notebook.path.parent

    def choose(self, opened: Iterable[Path]) -> tuple[set[Path], dict[Path, str]]:
        """The files to pack, among those opened or named in functions, and why others are not."""
        packed, refused = set(), {}
        room = conventions.MOST_DATA_BYTES
        files = {_as_on_disk(path) for path in opened} | self.named_in_functions
        # A function that picks a file from a folder may pick another for a hidden test.
        for path in [path for path in files if path.parent in self._folders]:
            files.update(path.parent.glob(f"[!.]*{path.suffix}"))
        for path in sorted(filter(os.path.isfile, files), key=lambda p: (p.stat().st_size, p)):
            # Libraries read files of their own all over the disk, which the code never names.
            is_named = not self._words.isdisjoint(
                {path.stem.casefold(), path.parent.name.casefold()}
            )
            if self._is_the_kits(path) or not (is_named or path.is_relative_to(self.home)):
                continue
            if not self._can_be_packed(path):
                refused[path] = tr(
                    es="está fuera de la carpeta, es un archivo oculto o es un programa",
                    en="is outside the folder, or is a hidden file or a program",
                )
            elif (room := room - path.stat().st_size) < 0:
                most = conventions.MOST_DATA_BYTES // 2**20
                refused[path] = tr(es=f"no cabe en {most} MB", en=f"does not fit in {most} MB")
            else:
                packed.add(path)
        return packed, refused

    def _is_the_kits(self, path: Path) -> bool:
        name = path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else ""
        is_supplied = name in self.supplied and self.home == self.folder
        is_a_zip_of_ours = name.endswith((conventions.SUBMISSION_ZIP, "-student.zip"))
        return (
            path == self.notebook.path
            or is_supplied
            or is_a_zip_of_ours
            or conventions.is_the_kits(name)
        )

    def _can_be_packed(self, path: Path) -> bool:
        """Whether a file may go in the zip. It may be in the folder above, as `../src` is."""
        if not path.is_relative_to(self.home.parent) or self._is_the_kits(path):
            return False
        steps = Path(os.path.relpath(path, self.home)).parts
        is_hidden = any(step.startswith(".") and step != ".." for step in steps)
        return not is_hidden and path.suffix.lower() not in conventions.PROGRAMS


def _names(source: str) -> Iterator[tuple[str, bool]]:
    """The paths in the code's strings and imports, each with whether it is in a function."""
    yield from ((name, False) for name in conventions.scripts_run_by(source))
    pending: list[tuple[ast.AST, bool]] = []
    # A line of plain Python may begin with `%` too.
    for code in (source, _MAGIC.sub(r"\1pass", source)):
        with suppress(SyntaxError, ValueError, RecursionError):
            pending = pending or [(ast.parse(code), False)]
    while pending:
        node, inside = pending.pop()
        modules = []
        match node:
            case ast.Constant(str(text)) if len(text) < 256:
                yield text, inside
            case ast.Import(aliases):
                modules = [alias.name for alias in aliases]
            case ast.ImportFrom(str(module), aliases):
                modules = [f"{module}.{alias.name}" for alias in aliases]
        for steps in (module.split(".") for module in modules):
            for stem in ("/".join(steps[: at + 1]) for at in range(len(steps))):
                yield from ((f"{stem}.py", inside), (f"{stem}/__init__.py", inside))
        inside |= isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        pending += [(child, inside) for child in ast.iter_child_nodes(node)]


def _as_on_disk(path: Path) -> Path:
    """The path as the disk spells it, since macOS and Windows ignore the case of names."""
    with suppress(OSError):
        names = os.listdir(path.parent)
        if path.name not in names:
            same = (name for name in names if name.casefold() == path.name.casefold())
            return path.with_name(next(same, path.name))
    return path

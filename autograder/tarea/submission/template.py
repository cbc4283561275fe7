"""The text of the blank notebooks, by which to tell what a student added."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tarea.markup import question_of_tags
from tarea.records import Bundle, Cell
from tarea.submission.entries import Entry
from tarealab.conventions import line_defining
from tarealab.feedback.questions import is_value

_SHORTEST_SENTENCE = 25


def squeezed(text: str) -> str:
    """The text with its white space collapsed, since editors rewrap and re-indent it."""
    return " ".join(text.split())


def lines_of(cells: Iterable[Cell], kind: str) -> Iterator[str]:
    for cell in cells:
        if cell.kind == kind:
            yield from filter(None, map(squeezed, cell.source.split("\n")))


class Template:
    """An assignment's blank notebooks, indexed once for reading a whole class."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.outline = bundle, bundle.outline
        self.notebooks = bundle.templates
        self.functions = [question.name for question in bundle.outline.questions]
        self.other_lessons = bundle.other_lessons
        given = [cell for cells in self.notebooks.values() for cell in cells]
        self._given = [(cell, squeezed(cell.source)) for cell in given]
        self._sources = {source for _, source in self._given}
        self._code = set(lines_of(given, "code"))
        self._prose = {
            language: {
                line for line in lines_of(cells, "markdown") if len(line) >= _SHORTEST_SENTENCE
            }
            for language, cells in self.notebooks.items()
        }
        names = "|".join(map(re.escape, self.functions)) or "(?!)"
        self.values = {q.name for q in bundle.outline.questions if is_value(q.signature)}
        values = "|".join(map(re.escape, self.values)) or "(?!)"
        self._definition = re.compile(
            rf"^[ \t]*(?:(?:def|class)[ \t]+({names})\b|({names})[ \t]*=[ \t]*lambda\b"
            rf"|(?:\w+, *){{0,9}}({values})(?:, *\w+){{0,9}}[ \t]*=(?!=))",
            re.MULTILINE,
        )
        self._mention = re.compile(rf"\b({names})\b")

    def defined_in(self, code: str) -> set[str]:
        return {"".join(groups) for groups in self._definition.findall(code)}

    def defined_in_module(self, module: Entry) -> set[str]:
        return self.defined_in(module.read().decode("utf-8-sig", errors="replace"))

    def defined_in_text(self, cells: Iterable[Cell]) -> dict[str, tuple[int, int]]:
        """The cell and line of each answer that the student wrote in a text cell."""
        return {
            name: (number, line)
            for number, cell in enumerate(cells, 1)
            if cell.kind != "code" and squeezed(cell.source) not in self._sources
            for name in self.functions
            if name in cell.source and (line := line_defining(name, cell.source))
        }

    def untouched(self, cells: Sequence[Cell]) -> list[str]:
        """The questions whose starter code is unchanged, and that no added code names."""
        sources = {squeezed(cell.source): cell.source for cell in cells if cell.kind == "code"}
        kept = {question_of_tags(cell.tags) for cell, source in self._given if source in sources}
        own = [source for plain, source in sources.items() if plain not in self._sources]
        # A script or a module could define any of the answers.
        if re.search(r"%run|import \*", code := "\n".join(own)):
            return []
        return sorted(kept - {""} - self.mentioned_in(code))

    def mentioned_in(self, code: str) -> set[str]:
        return set(self._mention.findall(code))

    def own_code(self, cell: Cell) -> list[str]:
        """The cell's lines that are neither comments nor in any blank notebook."""
        lines = lines_of([cell], "code")
        return [line for line in lines if line not in self._code and not line.startswith("#")]

    def has_its_prose(self, cells: list[Cell]) -> bool:
        """Whether these cells have at least half of the text of one blank notebook."""
        lines = set(lines_of(cells, "markdown"))
        shares = (len(lines & prose) / len(prose) for prose in self._prose.values() if prose)
        return max(shares, default=0.0) >= 0.5

    def prose_language(self, cells: list[Cell]) -> str | None:
        lines = set(lines_of(cells, "markdown"))
        shared = Counter({language: len(lines & prose) for language, prose in self._prose.items()})
        (language, most), (_, next_most) = [*shared.most_common(2), ("", 0), ("", 0)][:2]
        return language if most > next_most else None

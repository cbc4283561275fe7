"""How a test says that an answer is wrong."""

from __future__ import annotations

from collections.abc import Mapping

from tarealab.text import Text, as_text, say


class Mistake:
    """A way to be wrong: a stable code, and in each language a short name and a hint.

        Mistake("variance", en=("Variance for deviation", "`scale` is the deviation itself."))

    Students see both after a hidden test too, so neither may hold a hidden value.
    """

    def __init__(self, code: str, **languages: tuple[str, str]) -> None:
        self.code = code
        self.name = Text({language: texts[0] for language, texts in languages.items()})
        self.hint = Text({language: texts[1] for language, texts in languages.items()})

    def __repr__(self) -> str:
        return f"Mistake({self.code!r})"

    def format(self, **values: object) -> Mistake:
        """The same mistake with the `{placeholders}` of its hint filled."""
        hint = self.hint.format(**values)
        return Mistake(self.code, **{key: (self.name[key], hint[key]) for key in self.name})


class Failure(AssertionError):
    """A wrong answer. `detail` may quote values, so it is withheld for hidden tests."""

    def __init__(
        self,
        mistake: Mistake,
        detail: Mapping[str, str] | str | None = None,
        place: tuple[int, int] | None = None,
        missing: str | None = None,
    ) -> None:
        super().__init__(mistake.code)
        self.mistake = mistake
        self.detail = as_text(detail) if detail else None
        # Cell and line in the student's notebook.
        self.place = place
        # A name that had no value, whose cause may lie further up the notebook.
        self.missing = missing

    def __str__(self) -> str:
        detail = say(self.detail) if self.detail else ""
        lines = [f"{say(self.mistake.name)}.", detail, say(self.mistake.hint)]
        return "\n".join(line for line in lines if line)

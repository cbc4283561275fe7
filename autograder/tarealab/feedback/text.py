"""Texts in several languages, and the language that the student works in."""

from __future__ import annotations

from collections.abc import Mapping

LANGUAGES = ("es", "en")

_language = "en"


class Text(dict[str, str]):
    """One message in each language: `Text(es="Hola", en="Hello")`."""

    def format(self, **values: object) -> Text:
        """Fill the `{placeholders}`. A value that is itself a `Text` follows the language."""
        return Text(
            {
                language: template.format(
                    **{
                        key: say(value, language) if isinstance(value, dict) else value
                        for key, value in values.items()
                    }
                )
                for language, template in self.items()
            }
        )

    def followed_by(self, more: Mapping[str, str]) -> Text:
        return Text({language: f"{text} {say(more, language)}" for language, text in self.items()})


def as_text(words: Mapping[str, str] | str) -> Text:
    """The words as a `Text`. A bare string serves every language."""
    return Text(dict.fromkeys(LANGUAGES, words) if isinstance(words, str) else words)


def say(words: Mapping[str, str] | str, language: str | None = None) -> str:
    """The version of `words` in `language` (the student's by default), or else its first."""
    if isinstance(words, str):
        return words
    return words.get(language or _language) or next(iter(words.values()), "")


def tr(**versions: str) -> str:
    """The version in the student's language: `tr(es="densidad", en="density")`."""
    return say(versions)


def use_language(language: str) -> None:
    global _language
    _language = language

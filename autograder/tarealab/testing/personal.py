"""A value that is each student's own, such as their number, from which their data is made."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.mistakes import NO_ANSWER
from tarealab.feedback.text import Text
from tarealab.runtime import scripts

Value = int | str

MISSING = Mistake(
    "no_personal_value",
    es=(
        "Falta tu valor personal",
        "Da tu propio valor a `{name}`, {kind}, y ejecuta de nuevo el cuaderno. Tus datos salen de "
        "él, así que sin él no puntúa ninguna pregunta que los use.",
    ),
    en=(
        "Your personal value is missing",
        "Give `{name}` your own value, {kind}, and run the notebook again. Your data comes from "
        "it, so without it no question that uses that data earns points.",
    ),
)
UNUSABLE = Mistake(
    "unusable_personal_value",
    es=(
        "Tu valor personal no sirve",
        "El código dado no puede crear tus datos con este `{name}`. Escríbelo como pide el "
        "cuaderno: {kind}. Hasta entonces no puntúa ninguna pregunta que los use.",
    ),
    en=(
        "Your personal value cannot be used",
        "The supplied code cannot make your data from this `{name}`. Write it as the notebook "
        "asks: {kind}. Until then, no question that uses that data earns points.",
    ),
)
CODES = {MISSING.code, UNUSABLE.code}
_KINDS = {
    int: Text(
        es="un número entero sin comillas ni ceros a la izquierda",
        en="a whole number with no quotes and no leading zeros",
    ),
    str: Text(es="un texto corto entre comillas", en="a short text in quotes"),
}
# The author's code runs on it outside the guards, so it may not look like a path or like code.
_PLAIN = re.compile(r"[\w-][\w .,'@+-]{0,63}")


def is_plain(value: object) -> bool:
    if type(value) is int:
        return abs(value) < 10**18
    return type(value) is str and bool(_PLAIN.fullmatch(value))


def settle(examples: Mapping[str, Value], read: Callable[[str], Any]) -> None:
    """Read the student's personal values, which the supplied code and the solution then use."""
    for name, example in examples.items():
        try:
            value = read(name)
        except Failure as failure:
            mistake = MISSING if failure.mistake.code in NO_ANSWER else UNUSABLE
            raise Failure(about(mistake, name, example)) from None
        if type(value) is not type(example) or not is_plain(value):
            raise Failure(about(UNUSABLE, name, example))
        scripts.personalise(scripts.personal | {name: value})


def make_data(name: str, supplied: tuple[str, ...]) -> None:
    """The case of a personal cell: the supplied code must work with the student's value."""
    try:
        scripts.supplied(supplied, ())
    except Exception as error:
        mistake = about(UNUSABLE, name, scripts.personal[name])
        raise Failure(mistake, f"{type(error).__name__}: {error}") from None


def about(mistake: Mistake, name: str, example: Value) -> Mistake:
    return mistake.format(name=name, kind=_KINDS[type(example)])

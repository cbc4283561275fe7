"""Partial credit: how the cause of a wrong answer moves its question's score."""

from typing import Literal

from tarealab.feedback.text import Text

# A right method with one slip, or an answer that is hard-coded or made up.
Credit = Literal["slip", "made_up"]

# These are fractions of the question's points.
LEAST_FOR_A_SLIP, MOST_IF_MADE_UP = 0.5, 0.25

NOTES: dict[Credit, Text] = {
    "slip": Text(
        es="Tus resultados son correctos salvo por un desliz, así que recibes la mitad de la "
        "pregunta: {points:g} más de lo que suman los tests superados.",
        en="Your results are right but for one slip, so you get half of the question: {points:g} "
        "more than the passed tests add up to.",
    ),
    "made_up": Text(
        es="Un resultado fijo o simulado recibe como mucho un cuarto de la pregunta: {points:g} "
        "menos de lo que suman los tests superados.",
        en="A fixed or made-up result gets at most a quarter of the question: {points:g} less "
        "than the passed tests add up to.",
    ),
}


def credited(earned: float, possible: float, credit: Credit | None) -> float:
    """A question's score, when its passed cases add up to `earned`."""
    if credit == "slip":
        earned = max(earned, LEAST_FOR_A_SLIP * possible)
    elif credit == "made_up":
        earned = min(earned, MOST_IF_MADE_UP * possible)
    return round(earned, 6)

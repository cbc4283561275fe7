"""Pairs of submissions that share what is rare in their class. It is for staff, and no verdict."""

from tarea.copying.finding import find_pairs
from tarea.copying.pairs import Evidence, Pair
from tarea.copying.profiles import Profiles
from tarea.copying.sides import Passage, Side, compare

__all__ = ["Evidence", "Pair", "Passage", "Profiles", "Side", "compare", "find_pairs"]

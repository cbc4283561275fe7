"""Pairs of submissions that share what is rare in their class. It is for staff, and no verdict."""

from tarea.copying.pairs import Evidence, Pair, Profiles, compare, find_pairs

__all__ = ["Evidence", "Pair", "Profiles", "compare", "find_pairs"]

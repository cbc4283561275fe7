"""Pairs of submissions that share what is rare in their class. It is for staff, and no verdict."""

from tarea.copying.pairs import Overlap, Pair, Profiles, compare, find_pairs

__all__ = ["Overlap", "Pair", "Profiles", "compare", "find_pairs"]

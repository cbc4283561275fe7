"""Find pairs of submissions that share what is rare in their class, for staff to look at."""

from tarea.copying.pairs import Overlap, Pair, Profiles, compare, find_pairs

__all__ = ["Overlap", "Pair", "Profiles", "compare", "find_pairs"]

"""Which names a piece of the notebook may depend on.

It errs towards too many, and only spares attempts that could change nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tarea.records import Statement


class Reach:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._leads_to: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.binds if statement.is_def else ():
                self._leads_to[name].append(statement)
        # Code that runs may put anything that it names into anything else that it names.
        working = [statement for statement in statements if not statement.is_def]
        called = self.of(name for statement in working for name in statement.names)
        working += [s for s in statements if s.is_def and called.intersection(s.binds)]
        for statement in working:
            for name in statement.names:
                self._leads_to[name].append(statement)

    def of(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        pending, seen = list(found), set()
        while pending:
            for statement in self._leads_to.get(pending.pop(), ()):
                if id(statement) not in seen:
                    seen.add(id(statement))
                    pending += set(statement.names) - found
                    found.update(statement.names)
        return found

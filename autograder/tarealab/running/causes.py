"""Trace a name that has no value back to the statement whose failure left it so."""

from collections.abc import Collection, Mapping, Sequence

from tarealab.failure import Failure


def why_missing(
    name: str | None, binds: Sequence[Collection[str]], problems: Mapping[int, Failure]
) -> Failure | None:
    """The first link in the chain. `binds` has the names of each statement so far."""
    cause, before = None, len(binds)
    if name and not any(name in names for names in binds):
        # `%run` and `import *` may have been meant to define it.
        name = "*"
    while failed := [at for at in problems if at < before and name in binds[at]]:
        before = max(failed)
        cause = problems[before]
        name = cause.missing
    return cause

"""What an answer's own code shows: the line of a mistake, or a cause that its results did not."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Sequence

from tarealab.explaining import words
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.mistakes import AS_SEEN, RAISED
from tarealab.testing.reference import Reference

_LONGEST_CELL, _LONGEST_EXPRESSION = 20_000, 400


def clues_in(source: str, name: str, reference: Reference) -> Iterator[tuple[Mistake, int]]:
    """The mistakes that the code of the function `name` shows, each with its line in `source`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            cell = ast.parse(source if len(source) <= _LONGEST_CELL else "")
        functions = {node.name: node for node in cell.body if isinstance(node, ast.FunctionDef)}
        if name not in functions:
            return
        answer = functions[name]
        read = _names(answer, ast.Load)
        used = [functions[n] for n in functions if n != name and n in read]
        searched = (answer, *used) if reference.clues else ()
        nodes = [node for function in searched for node in ast.walk(function)]
        kinds = (ast.Call, ast.Compare, ast.BinOp, ast.Subscript, ast.Attribute, ast.Assign)
        texts = [(ast.unparse(node), node) for node in nodes if isinstance(node, kinds)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    if "locals" not in read:
        steps = [(step, _names(step, ast.Load)) for step in answer.body]
        for ours, theirs in zip(reference.parameters, answer.args.args, strict=False):
            if ours in reference.reads and (line := _lost_at(theirs.arg, steps, answer.lineno)):
                yield words.UNREAD.format(name=theirs.arg[:60]), line
    # The shortest first, which is the nearest to the line at fault.
    texts.sort(key=lambda pair: len(pair[0]))
    for mistake, pattern in reference.clues.items():
        for text, node in texts:
            if found := re.search(pattern, text[:_LONGEST_EXPRESSION]):
                # A call may run over several lines.
                named = (k for k in getattr(node, "keywords", ()) if found[0] in ast.unparse(k))
                yield mistake, next(named, node).lineno
                break


def followed(failure: Failure, clues: Sequence[tuple[Mistake, int]], cell: int) -> Failure:
    """The failure, named by a clue if it had no name, or given the line of a matching clue."""
    for mistake, line in clues:
        if failure.mistake.code == RAISED.code and mistake.code == words.UNREAD.code:
            return failure.renamed(failure.mistake.followed_by(mistake.hint))
        is_nameless = failure.mistake.vague or failure.mistake.code == words.ONLY_WHEN.code
        is_its_own = failure.mistake.hint in (mistake.hint, AS_SEEN.followed_by(mistake.hint))
        is_confirmed = failure.mistake.code == mistake.code == words.UNREAD.code
        if not failure.location and (is_nameless or is_its_own or is_confirmed):
            failure = failure.renamed(failure.mistake if is_its_own else mistake)
            failure.location = cell, line
    return failure


def _lost_at(parameter: str, steps: Sequence[tuple[ast.stmt, set[str]]], start: int) -> int | None:
    """The line where a parameter is overwritten before any use, or `start` if it is never used.

    `steps` are the function's statements, each with the names that it reads.
    """
    for statement, read in steps:
        if (
            parameter in read
            or isinstance(statement, ast.AugAssign)
            and parameter in _names(statement, ast.Store)
        ):
            return None
        if isinstance(statement, ast.Assign) and parameter in _names(statement, ast.Store):
            return statement.lineno
    return start


def _names(node: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}

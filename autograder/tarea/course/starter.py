"""Split an answer cell into the starter code that students get and the solution."""

import ast
import re
from dataclasses import dataclass, field

from tarea.course.definitions import Function
from tarea.course.faults import SourceError
from tarealab.runtime.names import names_in

# This placeholder becomes the comment that asks for the student's code, in each language.
YOUR_CODE = "# <your code>"
# Whatever was meant as a marker, even if it is mistyped.
MARKER = re.compile(r"#\s*(?:SOLUTION\b|(?i:(?:BEGIN|END) SOLUTION))")

_LINE = re.compile(r"(\s*[^#\s].*?)\s*#\s*SOLUTION( NO PROMPT)?\s*", re.IGNORECASE)
_BLOCK = re.compile(r"(\s*)#\s*(BEGIN|END) SOLUTION( NO PROMPT)?\s*", re.IGNORECASE)
_PROMPT = re.compile(r"""\s*(""\"\s*#\s*(BEGIN|END) PROMPT|""\";?\s*#\s*END PROMPT)\s*""")
# What stays of a line that is part of a longer statement.
_KEPT = re.compile(r"\s*(?:(?:el)?if |while |for .+? in |\w+ ?= ?(?!=)|[\"'].*?[\"']: )?")


@dataclass
class Starter:
    source: str
    # The pieces that were taken out, and the numbers of their lines in the cell.
    secrets: list[str] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)


def has_markers(source: str) -> bool:
    return any(_LINE.fullmatch(line) or _BLOCK.fullmatch(line) for line in source.split("\n"))


def unmarked(source: str) -> str:
    """The solution as students may read it afterwards: without its markers and prompts."""
    kept, in_prompt = [], False
    for line in source.split("\n"):
        if _PROMPT.fullmatch(line):
            in_prompt = "BEGIN" in line
        elif not (in_prompt or _BLOCK.fullmatch(line)):
            kept.append(marked[1] if (marked := _LINE.fullmatch(line)) else line)
    return "\n".join(kept)


def by_markers(source: str, tree: ast.Module, name: str, location: str) -> Starter:
    """The starter code, by Otter's markers. `tree` must have the same lines as `source`."""
    lines: dict[int, str] = dict(enumerate(source.split("\n"), 1))
    kept, starter, opened = dict(lines), Starter(""), 0

    def take(first: int, last: int, instead: list[str], secret: str) -> None:
        starter.secrets.append(secret)
        starter.lines.update(range(first, last + 1))
        for number in range(first, last + 1):
            kept.pop(number, None)
        kept.update({first: "\n".join(instead)} if instead else {})

    for number, line in lines.items():
        block, marked = _BLOCK.fullmatch(line), _LINE.fullmatch(line)
        if block and (block[2].upper() == "BEGIN") == bool(opened):
            raise SourceError(
                f"{location}, line {number}", "`# BEGIN SOLUTION` and `# END SOLUTION` must pair"
            )
        if block and not opened:
            opened, indent, is_silent = number, block[1], block[3]
        elif block:
            inside = [node for node in tree.body if opened < node.lineno < number]
            instead = [_blank(inside, name)] if not indent else [f"{indent}..."]
            secret = "\n".join(lines[at] for at in range(opened + 1, number))
            take(opened, number, [] if is_silent else [indent + YOUR_CODE, *instead], secret)
            opened = 0
        elif marked and not opened and number not in starter.lines:
            first, last, instead_of_it, secret = _without_value(lines, tree, number, marked[1])
            take(first, last, [] if marked[2] else [instead_of_it], secret)
        elif _PROMPT.fullmatch(line):
            del kept[number]
    if opened:
        raise SourceError(
            f"{location}, line {opened}", "this `# BEGIN SOLUTION` has no `# END SOLUTION`"
        )
    for number in (number for number in sorted(kept) if MARKER.search(kept[number])):
        advice = "End the line with `# SOLUTION`, or use `# BEGIN SOLUTION` and `# END SOLUTION`"
        raise SourceError(f"{location}, line {number}", f"this marker hides nothing. {advice}")
    starter.source = "\n".join(kept[number] for number in sorted(kept))
    return starter


def _without_value(
    lines: dict[int, str], tree: ast.Module, number: int, code: str
) -> tuple[int, int, str, str]:
    """The first and last line of what a `# SOLUTION` ends, what replaces them, and the secret."""
    for node in ast.walk(tree):
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if isinstance(node, ast.stmt) and is_simple and number in (node.lineno, node.end_lineno):
            indent, value = lines[node.lineno][: node.col_offset], getattr(node, "value", None)
            match node:
                case ast.Assign([ast.Tuple(names) as target]):
                    blank = f"{ast.unparse(target).strip('()')} = {', '.join(['...'] * len(names))}"
                case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Return() if value:
                    blank = ast.unparse(type(node)(**{**vars(node), "value": ast.Constant(...)}))
                case _:
                    blank = "..."
            return (
                node.lineno,
                node.end_lineno or number,
                indent + blank,
                ast.unparse(value or node),
            )
    head = _KEPT.match(code)
    assert head
    return (
        number,
        number,
        f"{head[0]}...{code[-1] if code[-1:] in ',:' else ''}",
        code[head.end() :],
    )


def _blank(statements: list[ast.stmt], name: str) -> str:
    """The placeholder for some statements, which still shows what the answer is called."""
    for node in statements:
        if isinstance(node, Function | ast.ClassDef) and node.name == name:
            return _stub(node)
    return f"{name} = ..." if name in names_in(*statements).binds else "..."


def without_markers(source: str, tree: ast.Module, node: ast.stmt | None, name: str) -> Starter:
    """The starter code of a cell with no markers: only names, parameters and docstrings."""
    every = set(range(1, source.count("\n") + 2))
    if not isinstance(node, Function | ast.ClassDef):
        own = (each for each in tree.body if not isinstance(each, ast.Import | ast.ImportFrom))
        values = [ast.unparse(getattr(each, "value", each)) for each in own]
        return Starter(f"{YOUR_CODE}\n{_blank(tree.body, name)}", values, every)
    functions = [node] if isinstance(node, Function) else node.body
    lines, bodies = source.split("\n"), []
    for function in (each for each in functions if isinstance(each, Function)):
        first = function.body[ast.get_docstring(function) is not None and len(function.body) > 1]
        bodies.append("\n".join(lines[first.lineno - 1 : function.end_lineno]))
    return Starter(_stub(node), bodies, every)


def _stub(node: Function | ast.ClassDef, indent: str = "") -> str:
    inner, docstring = f"{indent}    ", ast.get_docstring(node)
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, node.bases))
        lines = [f"class {node.name}{f'({bases})' if bases else ''}:"]
        methods = (each for each in node.body if isinstance(each, Function))
        body = [_stub(m, inner) for m in methods if m.name.endswith("__") or m.name[0] != "_"]
    else:
        lines, body = [f"{indent}def {node.name}({ast.unparse(node.args)}):"], []
        lines[:0] = [f"{indent}@{ast.unparse(each)}" for each in node.decorator_list if indent]
    if docstring:
        text = docstring.replace("\\", "\\\\").replace('"""', "'''").replace("\n", f"\n{inner}")
        closing = f"\n{inner}" if "\n" in text or text.endswith('"') else ""
        lines.append(re.sub(r" +\n", "\n", f'{inner}"""{text}{closing}"""'))
    return "\n".join([*lines, "\n\n".join(body) or f"{inner}{YOUR_CODE}\n{inner}..."])

"""The pictures in a master's text, which go into the student's notebook itself.

They are written as data: addresses, because Colab shows neither an attachment nor a file.
"""

import base64
import mimetypes
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from tarea.records import Cell

_PICTURE = re.compile(
    # Code and comments come first, so that what is inside them is left alone.
    r"```.*?```|`[^`\n]*`|<!--.*?-->"
    # ![text](address "title"), where the address may be in angle brackets.
    r"""|!\[[^\]]*\]\(\s*(<[^>\n]+>|(?:[^()\n]|\([^()\n]*\))+?)(?:\s+["'][^\n]*?["'])?\s*\)"""
    r"""|<img\b[^>]*?\ssrc\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s>]+))"""
    # [label]: address, for a picture written as ![text][label].
    r"|^ {0,3}\[[^\]\n]+\]:[ \t]*(\S+\.(?:png|jpe?g|gif|svg|webp))\b",
    re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_EMBEDDED = re.compile(r"data:image/[\w.+-]{1,20};base64,[A-Za-z0-9+/=]+")


def embedded(
    text: str, pasted: Mapping[str, Mapping[str, str]], folders: Sequence[Path]
) -> tuple[str, tuple[str, ...]]:
    """The text with its pictures inside it, and the addresses of those that were not found.

    `pasted` has the cell's attachments. A file is looked for in each of `folders`.
    """
    lost = []

    def forms_of(address: str) -> Iterator[tuple[str, str]]:
        if address.startswith("attachment:"):
            yield from pasted.get(address.removeprefix("attachment:"), {}).items()
        kind = mimetypes.guess_type(address)[0] or ""
        for path in (folder / address for folder in folders):
            if kind.startswith("image/") and os.path.isfile(path):
                yield kind, base64.b64encode(path.read_bytes()).decode()

    def embed(found: re.Match[str]) -> str:
        at = found.lastindex
        if at is None or re.match(r"<?(https?:|data:|//)", found[at], re.IGNORECASE):
            return found[0]
        before, after = text[found.start() : found.start(at)], text[found.end(at) : found.end()]
        for kind, data in forms_of(address := unquote(found[at].strip("<>"))):
            return f"{before}data:{kind};base64,{''.join(data.split())}{after}"
        lost.append(address)
        return found[0]

    return _PICTURE.sub(embed, text), tuple(lost)


def as_read_back(cell: Cell) -> Cell:
    """The cell with a name in place of each picture, as a submission's text cells are read."""
    numbers = count()
    source = _EMBEDDED.sub(lambda _: f"attachment:pasted-{next(numbers)}", cell.source)
    return cell if cell.kind == "code" else cell.model_copy(update={"source": source})

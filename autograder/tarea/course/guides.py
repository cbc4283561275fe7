"""The model answer and the rubric, which are the text of a master's `written:` cell."""

import re
from collections.abc import Sequence

from tarea.course.faults import SourceError
from tarea.course.master import MasterCell
from tarea.records import Guide, RubricItem
from tarealab.feedback.text import LANGUAGES

_PART = re.compile(rf"^({'|'.join(LANGUAGES)}):[ \t]*", re.MULTILINE)
# The sign tells an item from a reference such as `- [1] Bishop`. Indented lines continue it.
_ITEM = re.compile(r"^[-*] +\[([-+−] ?\d*[.,]?\d+|0)\](?!\()(.*(?:\n[ \t]+\S.*)*)\n?", re.MULTILINE)


def read_guide(cell: MasterCell, most: float, languages: Sequence[str]) -> Guide:
    shared, *rest = _PART.split(cell.source)
    own = dict(zip(rest[::2], rest[1::2], strict=True))
    if 2 * len(own) < len(rest):
        raise SourceError(
            cell.location, "write each language once, with its model answer and its rubric"
        )
    # Students read the rubric's comments, so these need every language. A model answer does not.
    spoken = languages if _ITEM.search("\n".join(own.values())) else own or languages
    texts = {language: f"{shared}\n{own.get(language, '')}" for language in spoken}
    items = {language: _items(text) for language, text in texts.items()}
    if len({tuple(points for points, _ in each) for each in items.values()}) > 1:
        raise SourceError(
            cell.location, "the rubric needs the same items and points in each language"
        )
    rubric = [
        RubricItem(
            points=row[0][0],
            comment={language: text for language, (_, text) in zip(items, row, strict=True)},
        )
        for row in zip(*items.values(), strict=True)
    ]
    for item in rubric:
        if abs(item.points) > most:
            raise SourceError(
                cell.location, f"a rubric item has {item.points:+g} points, of {most:g} in all"
            )
        if not all(item.comment.values()):
            raise SourceError(
                cell.location, "a rubric item needs a comment: `- [+1] Names the cause.`"
            )
    answers = {language: _ITEM.sub("", text).strip() for language, text in texts.items()}
    return Guide(model_answer={key: text for key, text in answers.items() if text}, rubric=rubric)


def items_in(text: str) -> list[str]:
    """The rubric's items as they are written."""
    return [found[0] for found in _ITEM.finditer(text)]


def _items(text: str) -> list[tuple[float, str]]:
    as_number = str.maketrans(",−", ".-", " ")
    return [
        (float(points.translate(as_number)), " ".join(comment.split()))
        for points, comment in _ITEM.findall(text)
    ]

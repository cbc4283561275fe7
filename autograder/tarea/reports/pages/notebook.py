"""The student's own notebook, with the parts of their feedback page as cells under the answers."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import nh3
from bs4 import BeautifulSoup, Tag

from tarea.markup import CHECK_PATTERN, question_of_tags
from tarea.records import Bundle, Cell, Outline, Result, Upload
from tarea.reports.pages.rendering import phrase
from tarea.reports.pages.student import student_page
from tarea.roster import MarkedResult
from tarea.submission import safe_json
from tarea.submission.notebooks import FEEDBACK_TAG
from tarea.submission.reading import chosen_notebook
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarea.submission.unpacking import unpack

_SUMMARY = "#total, #not-graded, #first, #scores, #problems, #problems + section"
# The notebook already has the prompts and the answers, and it cannot draw the page's plots.
_LEFT_OUT = (
    "svg, .gauge, .pictures, .thumbnails, .prompt, blockquote, .eyebrow:has(+ blockquote), "
    "details:has(> .question), .question .question"
)
_TAGS = "p b br code pre ul ol li table tr th td details summary"
_CLEANER = nh3.Cleaner(tags=set(_TAGS.split()), attributes={})


def feedback_notebook(
    outline: Outline, marked: MarkedResult, language: str, upload: Upload, bundle: Bundle
) -> bytes:
    """The notebook with its feedback, or the feedback alone if the notebook cannot be read."""
    document: dict[str, Any] = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": []}
    cells: Sequence[Cell] = []
    ends: dict[str, int] = {}
    with suppress(Refusal, ValueError):
        chosen, _ = chosen_notebook(unpack(upload), Template(bundle))
        own = safe_json.parse(chosen.entry.read())
        if isinstance(own, dict) and isinstance(own.get("cells"), list):
            document, cells = own, chosen.cells
            ends = {answer.name: answer.cells[-1] for answer in chosen.answers if answer.cells}

    page = BeautifulSoup(student_page(outline, marked, language), "html.parser")
    summary = page.select(_SUMMARY)
    sections = {str(tag["id"]).removeprefix("q-"): tag for tag in page.select(".question")}
    _make_plain(page)
    title, note = (phrase(language, key) for key in ("your_feedback", "in_notebook"))
    opening = [f"## {title}", _quoted(summary), note * bool(sections)]
    notes: dict[int, list[str]] = defaultdict(list, {-1: opening})
    for name, section in sections.items():
        is_automatic = outline.is_automatic(name)
        at = _answer_cell(name, marked.result, cells) if is_automatic else ends.get(name)
        notes[len(cells) if at is None else at].append(_quoted([section]))
    minor = document.get("nbformat_minor")
    has_ids = isinstance(minor, int) and minor >= 5
    document["cells"] = list(_merged(document["cells"], cells, notes, has_ids))
    return json.dumps(document, indent=1).encode()


def _make_plain(page: BeautifulSoup) -> None:
    """Make the page read well without its style sheet, and keep its headings out of the outline."""
    for tag in page.select(".lines, .verbatim"):
        for text in list(tag.strings):
            first, *others = text.split("\n")
            text.replace_with(first, *(x for line in others for x in (page.new_tag("br"), line)))
    for tag in page.select(".score, .tag, .sign"):
        tag.insert_before(" ")
        tag.insert_after(" ")
    for tag in page.select(".question > header > p, #first p"):
        tag.insert_before(" · " if tag.find_previous_sibling() else "")
        tag.name = "span"
    for tag in page.select("h2, h3, h4"):
        tag.insert(0, bold := page.new_tag("b"))
        bold.extend(tag.contents[1:])
        tag.name = "span" if tag.find_parent("header") else "p"
    for tag in page.select(_LEFT_OUT):
        tag.extract()


def _quoted(parts: Iterable[Tag]) -> str:
    """Parts of the page as one line of HTML, in which Jupyter reads no Markdown and no formula."""
    html = _CLEANER.clean("".join(map(str, parts))).replace("\n", "&#10;")
    # In an element of its own, a dollar sign or a backslash starts no formula.
    html = re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", html)
    # The bar at a quotation's side tells feedback from the notebook's own text.
    return f"<blockquote>{html}</blockquote>"


def _answer_cell(name: str, result: Result, cells: Sequence[Cell]) -> int:
    """The cell that defines the answer, or else checks it, or else asks for it, or the end."""
    location = next(
        (question.location for question in result.questions if question.name == name), None
    )
    if location and location.cell <= len(cells):
        return location.cell - 1
    checks = [at for at, c in enumerate(cells) if name in CHECK_PATTERN.findall(c.source)]
    tagged = [at for at, cell in enumerate(cells) if question_of_tags(cell.tags) == name]
    return (checks or tagged or [len(cells)])[-1]


def _merged(
    stored: list[Any], cells: Sequence[Cell], notes: dict[int, list[str]], has_ids: bool
) -> Iterator[Any]:
    for at in range(-1, len(cells) + 1):
        # The feedback cells of an earlier attempt are dropped.
        if 0 <= at < len(cells) and (
            cells[at].kind == "code" or FEEDBACK_TAG not in cells[at].tags
        ):
            yield stored[at]
        if at in notes:
            cell = {"cell_type": "markdown", "metadata": {"tags": [FEEDBACK_TAG]}}
            identifier = {"id": f"{FEEDBACK_TAG}-{at + 1}"} if has_ids else {}
            yield {**cell, **identifier, "source": "\n\n".join(notes[at])}

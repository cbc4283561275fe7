"""A student's feedback in Markdown. Whatever is not our own markup stays text."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tarea.records import Location, Words
from tarea.reports.pages.rendering import CODE_SPAN, number, phrase, signed
from tarea.reports.pages.review import SIGNS, Automatic, Finding, Line, Review, Written
from tarealab.feedback.text import say

_ENTITIES = str.maketrans(
    {character: f"\\{character}" for character in "\\*_[]#|~=+-"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "`": "&#96;"}
    # In an element of its own, a dollar sign starts no formula.
    | {"$": "<span>&#36;</span>"}
)


def as_markdown(text: str) -> str:
    """But for what is between backticks, which is code."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return "  \n".join("".join(_escaped(line)) for line in lines)


def _escaped(line: str) -> Iterator[str]:
    parts = CODE_SPAN.split(line)
    for at, part in enumerate(parts):
        if at % 2:
            yield f"`{part}`"
        elif part or at in (0, len(parts) - 1):
            yield part.translate(_ENTITIES)
        else:
            # Two spans that touched would be read as one run of backticks.
            yield " "


def _block(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}python\n{code}\n{fence}"


def _quoted(blocks: Iterable[str]) -> str:
    """The bar at its side tells feedback from the notebook's own text."""
    return "\n".join(f"> {line}" for line in "\n\n".join(filter(None, blocks)).splitlines())


class Writer:
    def __init__(self, language: str) -> None:
        self._language = language
        self._number, self._signed = partial(number, language), partial(signed, language)

    def _say(self, words: Words | str | None, *values: object) -> str:
        """`words` may be the key of some of our own, which `values` fill in."""
        if isinstance(words, str):
            return as_markdown(phrase(self._language, words, *values))
        return as_markdown(say(words or "", self._language))

    def opening(self, review: Review) -> str:
        return _quoted(self._opening(review))

    def automatic(self, line: Automatic) -> str:
        return _quoted(self._automatic(line))

    def written(self, line: Written) -> str:
        return _quoted([f"**{self._score(line)}**", *self._comment(line, "comment")])

    def _opening(self, review: Review) -> Iterator[str]:
        result, total = review.standing.result, review.total
        yield f"## {self._say('your_feedback')}"
        if result.status != "graded":
            yield f"**{self._say('not_graded_title' if total is None else 'graded_by_hand')}**"
            yield self._say(result.reason)
        if total is None:
            yield self._say("not_your_fault" if result.status == "grader_error" else "not_a_zero")
            return
        if not review.standing.practice:
            title = self._say("total_so_far" if review.pending else "total")
            yield f"**{title}: {self._number(total)} / {self._number(review.maximum)}**"
        if review.first:
            yield f"**{self._say('fix_first')}**"
            yield "\n".join(
                f"1. `{line.name}`: {as_markdown(line.headline)} "
                f"({self._say('at_stake', line.at_stake)})"
                for line in review.first
            )
        yield f"**{self._say('score_by_question')}**"
        scores = [self._score(line) for line in (*review.automatic, *review.written)]
        scores += [f"{as_markdown(c.reason)}: {self._signed(c.points)}" for c in review.changes]
        yield "\n".join(f"- {score}" for score in scores)
        yield from map(as_markdown, review.notes)
        if review.problems:
            yield f"**{self._say('problems')}.** {self._say('problems_intro')}"
        for problem in review.problems:
            yield from self._finding(problem)
        yield self._say("in_notebook")

    def _score(self, line: Line) -> str:
        points = self._say("not_marked")
        if line.points is not None:
            points = f"{self._number(line.points)} / {self._number(line.possible)}"
        return f"{SIGNS[line.state]} `{line.name}`: {points}"

    def _comment(self, line: Line, title: str) -> Iterator[str]:
        if line.mark and line.mark.comment:
            yield f"*{self._say(title)}:* {as_markdown(line.mark.comment)}"
        if line.mark and line.mark.stale:
            yield self._say("stale_note")

    def _automatic(self, line: Automatic) -> Iterator[str]:
        yield f"**{self._score(line)}**"
        yield from self._comment(line, "adjusted" if line.is_overridden else "comment")
        if line.is_overridden and line.result:
            yield self._say("tests_gave", line.result.score, line.possible)
        for finding in line.findings:
            yield from self._finding(finding)
        if example := line.example:
            yield f"**{self._say('example', say(example.label, self._language))}**"
            yield _block(say(example.transcript, self._language)) if example.transcript else ""
            yield self._say(example.detail)
            yield self._say("example_own") if line.result and line.result.lent else ""
        yield from map(as_markdown, line.notes)

    def _finding(self, finding: Finding) -> Iterator[str]:
        yield f"**{self._say(finding.name or 'test_failed')}**"
        if finding.cause:
            yield self._say("follows", finding.cause)
            return
        yield self._say(finding.detail)
        for case, detail in finding.cases:
            hidden = f" ({self._say('hidden')})" * case.hidden
            score, points = self._number(case.score), self._number(case.points)
            yield f"- {self._say(case.label)}{hidden}: {score} / {points}"
            if case.feedback and case.feedback.transcript:
                yield _block(say(case.feedback.transcript, self._language))
            yield self._say(detail)
        for place in finding.places:
            yield f"{self._place(place)}:\n{_block(place.code.strip())}"
        yield from (f"*{self._say('hint')}* {self._say(hint)}" for hint in finding.hints)
        if finding.knock_ons:
            places = "; ".join(map(self._place, finding.knock_ons))
            yield f"{self._say('knock_ons', len(finding.knock_ons))}. {places}."

    def _place(self, place: Location) -> str:
        return self._say("place", place.within or place.cell, place.line)

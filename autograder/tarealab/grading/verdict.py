"""What `grader.check` shows."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from tarealab.conventions import ANSWERED_CASE
from tarealab.explaining.causes import explain
from tarealab.feedback.mistakes import NO_ANSWER
from tarealab.feedback.questions import is_function
from tarealab.feedback.text import Text, say, tr
from tarealab.plotting import draw
from tarealab.runtime import scripts
from tarealab.runtime.ownership import reached_from
from tarealab.testing.cases import Case, Outcome
from tarealab.testing.transcripts import transcript

_HELPER_FIRST = Text(
    es="Usa `{name}`, que no supera sus tests. Arregla eso primero: lo que sigue puede venir de "
    "ahí, y no se descuenta dos veces.",
    en="It uses `{name}`, which fails its own tests. Mend that first: what follows may come from "
    "there, and does not cost twice.",
)


@dataclass(frozen=True, repr=False)
class Verdict:
    question: str
    cases: Sequence[Case]
    outcomes: Sequence[Outcome]
    # The helpers that it uses and that fail their own public tests.
    wrong_helpers: Sequence[str] = ()

    def helpers(self, namespace: Mapping[str, Any]) -> list[str]:
        """The earlier functions that the answer uses, if its failure could be theirs."""
        if self.passed or self.unanswered or not self.cases:
            return []
        signatures, used = self.cases[0].signatures, reached_from(self.question, namespace)
        earlier = takewhile(lambda name: name != self.question, signatures)
        return [name for name in earlier if name in used and is_function(signatures[name])]

    @property
    def passed(self) -> bool:
        return bool(self.outcomes) and not any(outcome.failure for outcome in self.outcomes)

    @property
    def unanswered(self) -> bool:
        codes = {outcome.failure.mistake.code for outcome in self.outcomes if outcome.failure}
        return bool(codes & NO_ANSWER)

    def headline(self) -> str:
        name, total = self.question, len(self.outcomes)
        passed = sum(not outcome.failure for outcome in self.outcomes)
        if self.cases and name in self.cases[0].rules.personal:
            if not self.passed:
                return f"✗ `{name}`"
            value = f"`{name} = {scripts.personal.get(name)!r}`"
            return tr(es=f"✓ Tus datos salen de {value}.", en=f"✓ Your data comes from {value}.")
        if self.passed and [case.name for case in self.cases] == [ANSWERED_CASE]:
            return tr(
                es=f"✓ `{name}` tiene respuesta. Solo la comprueban los tests ocultos.",
                en=f"✓ `{name}` has an answer. Only hidden tests check it.",
            )
        if self.passed:
            return tr(
                es=f"✓ `{name}` supera los tests públicos. Quedan los ocultos.",
                en=f"✓ `{name}` passes the public tests. Hidden tests remain.",
            )
        return tr(
            es=f"✗ `{name}`. Tests públicos superados: {passed} de {total}.",
            en=f"✗ `{name}`. Public tests passed: {passed} of {total}.",
        )

    def messages(self) -> list[tuple[str, str]]:
        """Each mistake once, under the first case that showed it, and the call to paste."""
        found = {name: (say(_HELPER_FIRST.format(name=name)), "") for name in self.wrong_helpers}
        for case, outcome in zip(
            self.cases, explain(self.cases, self.outcomes).outcomes, strict=True
        ):
            if outcome.failure:
                label = "" if self.unanswered else f"[{say(outcome.label)}] "
                told = f"{label}{outcome.failure}", say(transcript(case, outcome) or "")
                found.setdefault(outcome.failure.mistake.code, told)
        return list(found.values())

    def __repr__(self) -> str:
        lines = [line for told in self.messages() for part in told for line in part.splitlines()]
        return "\n    ".join([self.headline(), *lines])

    def _repr_html_(self) -> str:
        colour = "#009E73" if self.passed else "#D55E00"
        parts = [f"<p><strong>{marked_up(self.headline())}</strong></p>"]
        for message, call in self.messages():
            parts.append(f"<p>{marked_up(message)}</p>{call_block(call)}")
        pictures = [p for outcome in self.outcomes if outcome.failure for p in outcome.pictures]
        for picture in pictures[:2]:
            png, title = base64.b64encode(draw(picture)).decode(), html.escape(say(picture.title))
            parts.append(f'<img alt="{title}" src="data:image/png;base64,{png}">')
        style = f"border-left: 4px solid {colour}; padding-left: 1em"
        return f'<div style="{style}">{"".join(parts)}</div>'


def call_block(call: str | None) -> str:
    style = "white-space: pre-wrap; word-break: normal"
    return f'<pre style="{style}">{html.escape(call)}</pre>' if call else ""


def marked_up(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text)).replace("\n", "<br>")

"""A result as Gradescope's results.json."""

import base64
import html
from collections.abc import Sequence
from typing import Any

from tarea.records import CaseResult, Feedback, Location, Outline, QuestionResult, Result
from tarealab.feedback.credit import NOTES
from tarealab.feedback.text import Text, say
from tarealab.grading.verdict import call_block, marked_up
from tarealab.plotting import draw

TestEntry = dict[str, Any]

_NOT_GRADED = Text(es="Entrega sin corregir", en="Submission not graded")
_SEND_AGAIN = Text(es="Corrígelo y vuelve a entregar.", en="Put that right and submit again.")
_INTRODUCTION = Text(
    es="Corregido: {notebook}. Ahora ves los tests públicos. Los ocultos prueban tus funciones con "
    "otros datos y también cuentan para la nota.",
    en="Graded: {notebook}. You can see the public tests now. Hidden tests try your functions on "
    "other data, and they count towards the grade too.",
)
_HIDDEN = Text(es="{name} (tests ocultos)", en="{name} (hidden tests)")
_FINAL = Text(es="{name} (tests públicos, al final)", en="{name} (public tests, in the end)")
_CREDIT = Text(es="{name} (puntuación parcial)", en="{name} (partial credit)")
_BROKE = Text(es="También hace fallar:", en="It also breaks:")
_HIDDEN_REMAIN = Text(
    es="Supera los tests públicos. Quedan los ocultos.",
    en="It passes the public tests. Hidden tests remain.",
)
_PROBLEMS = Text(es="Celdas que fallan", en="Cells that fail")
_LOCATION = Text(es="Celda {cell}, línea {line}:", en="Cell {cell}, line {line}:")
_MOST_PICTURES = 2


def results_of(result: Result, outline: Outline, language: str) -> dict[str, Any]:
    settings = outline.settings
    results: dict[str, Any] = {
        "output_format": "text",
        "stdout_visibility": "after_published" if settings.show_stdout else "hidden",
    }
    if result.score is None:
        reason = f"{say(result.reason or '', language)}\n{say(_SEND_AGAIN, language)}"
        notice = {"name": say(_NOT_GRADED, language), "status": "failed", "output": reason}
        return results | {"score": 0, "output": reason, "tests": [notice]}
    # A student may hand in again and again, so what they see at once must owe nothing to the
    # solution's answers, which the second run holds.
    shown = result.first_run or result
    tests = [_public_entry(question, language) for question in shown.questions]
    if shown.problems:
        output = "".join(_feedback(problem, language) for problem in shown.problems)
        name = say(_PROBLEMS, language)
        tests.append({"name": name, "status": "failed", "output": output, "output_format": "html"})
    visibility = "after_published" if settings.show_hidden else "hidden"
    for question, first in zip(result.questions, shown.questions, strict=True):
        # Students can see that an entry is withheld, so that must not depend on the second run.
        if _passed(question) != _passed(first) or _has_only_public_cases(result):
            entry = _second_look(question, first, language)
            tests.append(entry | {"visibility": "after_published"})
        if hidden := [case for case in question.cases if case.hidden]:
            name = say(_HIDDEN.format(name=question.name), language)
            tests.append(_entry(name, question, hidden, language) | {"visibility": visibility})
        if question.credit and question.adjustment:
            # Partial credit depends on the hidden cases, so it is shown no sooner than they are.
            note = NOTES[question.credit].format(points=abs(question.adjustment))
            name = say(_CREDIT.format(name=question.name), language)
            entry = {"name": name, "score": question.adjustment, "output": say(note, language)}
            tests.append(entry | {"visibility": visibility})
    if outline.leaderboard:
        results["leaderboard"] = [
            {
                "name": f"{name}: {say(metric.what, outline.languages[0])}",
                "value": float(f"{metric.value:.4g}"),
                "order": "asc" if metric.is_lower_better else "desc",
            }
            for name, metric in shown.metrics
        ]
    return results | {
        "score": round(settings.final_score(result.score, outline.points), 6),
        "output": say(_INTRODUCTION.format(notebook=result.notebook), language),
        "tests": tests,
    }


def _passed(question: QuestionResult) -> list[tuple[bool, float]]:
    return [(case.passed, case.score) for case in question.cases if not case.hidden]


def _has_only_public_cases(result: Result) -> bool:
    return not any(case.hidden for question in result.questions for case in question.cases)


def _second_look(question: QuestionResult, first: QuestionResult, language: str) -> TestEntry:
    """The public cases as they count in the end, and what that adds to the visible entry."""
    final, shown = ([case for case in q.cases if not case.hidden] for q in (question, first))
    entry = _entry(say(_FINAL.format(name=question.name), language), question, final, language)
    del entry["max_score"]
    return entry | {"score": round(entry["score"] - sum(case.score for case in shown), 6)}


def _public_entry(question: QuestionResult, language: str) -> TestEntry:
    cases = [case for case in question.cases if not case.hidden]
    entry = _entry(question.name, question, cases, language) | {"visibility": "visible"}
    if entry["status"] == "passed" and len(cases) < len(question.cases):
        entry["output"] += f"<p>{say(_HIDDEN_REMAIN, language)}</p>"
    failed = [picture for case in cases if not case.passed for picture in case.pictures]
    for picture in failed[:_MOST_PICTURES] or [p for case in cases for p in case.pictures][:1]:
        png = base64.b64encode(draw(picture, language)).decode()
        title = html.escape(say(picture.title, language))
        entry["output"] += f'<p><img alt="{title}" src="data:image/png;base64,{png}"></p>'
    return entry


def _entry(
    name: str, question: QuestionResult, cases: Sequence[CaseResult], language: str
) -> TestEntry:
    labels = (f"{'✓' if c.passed else '✗'} {marked_up(say(c.label, language))}" for c in cases)
    mistakes: dict[str, Feedback] = {}
    for case in cases:
        if case.feedback:
            placed = case.feedback.model_copy(
                update={"location": case.feedback.location or question.location}
            )
            mistakes.setdefault(placed.code, placed)
    advice = "".join(_feedback(feedback, language) for feedback in mistakes.values())
    return {
        "name": name,
        "score": round(sum(case.score for case in cases), 6),
        "max_score": round(sum(case.points for case in cases), 6),
        "status": "passed" if all(case.passed for case in cases) else "failed",
        "output": f"<p>{'<br>'.join(labels)}</p>{advice}",
        "output_format": "html",
    }


def _feedback(feedback: Feedback, language: str) -> str:
    lines = [f"<strong>{marked_up(say(feedback.name, language))}</strong>"]
    if feedback.location:
        lines.append(_location(feedback.location, language))
    lines += [
        marked_up(say(words, language)) for words in (feedback.detail, feedback.hint) if words
    ]
    if feedback.knock_ons:
        lines += [
            say(_BROKE, language),
            *(_location(each, language) for each in feedback.knock_ons),
        ]
    return f"<p>{'<br>'.join(lines)}</p>{call_block(say(feedback.transcript or '', language))}"


def _location(location: Location, language: str) -> str:
    where = say(_LOCATION.format(cell=location.cell, line=location.line), language)
    return f"{where} <code>{html.escape(location.code)}</code>"

"""The failing hidden case that `tarea report --reveal` shows a student."""

from tarea.records import Example
from tarealab.feedback.mistakes import NO_ANSWER
from tarealab.grading.rule import Grade
from tarealab.running.history import Problem
from tarealab.testing.transcripts import NO_ARGUMENTS, transcript

_LONGEST_DETAIL = 1000


def simplest_example(grade: Grade) -> Example | None:
    """The hidden case that costs points and has the shortest call that can be pasted."""
    # Student code that has met the solution could repeat it, so only the first run is quoted.
    quoted = grade.shown if grade.best.is_second else grade.best
    found = []
    for case, counted, outcome in zip(
        quoted.cases, grade.best.outcomes, quoted.outcomes, strict=True
    ):
        failure = outcome.failure
        if not (case.hidden and counted.failure and failure):
            continue
        call = transcript(case, outcome, is_revealed=True)
        is_told = isinstance(failure, Problem) or failure.mistake.code in NO_ANSWER
        if (call or failure.detail) and not is_told:
            detail = {key: storable(text) for key, text in (failure.detail or {}).items()}
            found.append(Example(label=outcome.label, transcript=call, detail=detail or None))
    return min(found, key=_difficulty, default=None)


def storable(text: str) -> str:
    return text[:_LONGEST_DETAIL].encode(errors="replace").decode()


def _difficulty(example: Example) -> tuple[bool, int]:
    call = (example.transcript or {}).get("en", "")
    return not call or NO_ARGUMENTS in call, len(call)

"""Synthetic results for the tests of the student's page and the class report."""

import base64
import io
import math
import random
from dataclasses import dataclass

from PIL import Image

from tarea.records import (
    CaseResult,
    Feedback,
    Location,
    Outline,
    Question,
    QuestionResult,
    Result,
    Settings,
    WrittenAnswer,
    WrittenQuestion,
)
from tarea.reports import pages
from tarea.reports.extracts import Extracts
from tarea.reports.summary import Reported
from tarea.roster import Identity, MarkedResult, Scorecard
from tarea.store.records import ClassRecord, Leftovers, StudentRecord
from tarealab.feedback.pictures import Layer, Picture

FUNCTIONS = ["train_values", "gaussian_density", "bayes_boundary_2d"]


def both(text):
    return {"es": f"{text} (es)", "en": f"{text} (en)"}


def outline(functions=FUNCTIONS, **settings):
    """Each function is worth 4 points, and so is the written question."""
    prompt = r"**Compare** the thresholds when $\sigma_1 \neq \sigma_2$ and $P(H_0) = \frac{1}{2}$."
    return Outline(
        name="synthetic",
        title={"es": "Decisión bayesiana", "en": "Bayesian decisions"},
        languages=["es", "en"],
        questions=[
            Question(name=name, signature=f"{name}(x)", points=4, public_points=1.5)
            for name in functions
        ],
        written=[WrittenQuestion(name="compare", prompt=both(prompt), points=4)],
        settings=Settings(**{"show_hidden": True, **settings}),
    )


def mistake(code="variance", **fields):
    words = {"name": both(f"Name of {code}"), "hint": both(f"Hint for `{code}`")}
    return Feedback(code=code, **{**words, **fields})


def question(name, public=None, hidden=None, pictures=(), **fields):
    """A public case of 1.5 points and a hidden one of 2.5. Each fails if given its feedback."""
    cases = [
        CaseResult(
            name=label,
            label=both(f"{label} label"),
            hidden=label == "secret",
            points=points,
            passed=feedback is None,
            feedback=feedback,
            pictures=[] if label == "secret" else list(pictures),
        )
        for label, points, feedback in [("open", 1.5, public), ("secret", 2.5, hidden)]
    ]
    location = Location(cell=7, line=1, code=f"def {name}(x):")
    return QuestionResult(name=name, cases=cases, **{"location": location, **fields})


@dataclass(frozen=True)
class Student(MarkedResult):
    page: str


def marked(*questions, name="Synthetic Ríos", marks=None, late=False, page=None, **result):
    """A student whose answers are right, but for `questions`."""
    if result.setdefault("status", "graded") == "graded":
        by_name = {name: question(name) for name in FUNCTIONS} | {q.name: q for q in questions}
        result["questions"] = list(by_name.values())
        result.setdefault("written", [WrittenAnswer(name="compare", text="They differ.")])
    identity = Identity(student=name, name=name, origin="file", late=late)
    result = Result(**result)
    card = Scorecard({q.name: q.score for q in result.questions}, marks or {})
    return Student(identity, result, card, page or f"{name}.html")


def densities(title="Your sample"):
    """Two histograms, two true curves and two thresholds."""
    xs = [-4 + index / 20 for index in range(201)]
    edges = xs[::5]

    def bell(values, mean):
        return [math.exp(-((x - mean) ** 2) / 2) / math.sqrt(2 * math.pi) for x in values]

    layers = [
        Layer("bars", "student", both("class 0"), edges, bell(edges[1:], 0.4)),
        Layer("bars", "student", both("class 1"), edges, bell(edges[1:], 2.9)),
        Layer("line", "truth", both("density 0"), xs, bell(xs, 0)),
        Layer("line", "truth", both("density 1"), xs, bell(xs, 2)),
        Layer("rule", "truth", both("Bayes threshold"), [1.0]),
        Layer("rule", "student", both("your threshold"), [1.6]),
    ]
    return Picture(both(title), (-4, 6, 0, 0.45), layers, y_label="p(x)")


def thumbnail(seed, side=32):
    """A PNG of noise: about 4 KB as a data: URI."""
    png = io.BytesIO()
    pixels = random.Random(seed).randbytes(3 * side * side)
    Image.frombytes("RGB", (side, side), pixels).save(png, "PNG")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def crowd(count, figures=lambda index: []):
    """Every second student fails a hidden case, and every fourth a public one too."""
    for index in range(count):
        public = None if index % 4 else mistake("priors")
        hidden = None if index % 2 else mistake("variance")
        text = f"Answer {index}. " + "The threshold moves towards the rarer class. " * 8
        yield marked(
            question(FUNCTIONS[0], public, hidden),
            name=f"Synthetic {index:04}",
            written=[WrittenAnswer(name="compare", text=text, figures=figures(index))],
        )


def reported(results, extracts):
    for each in results:
        result, key = each.result, str(len(extracts.of))
        extracts.of[key] = extracts.add(result)
        entry = StudentRecord.model_construct(
            identity=each.identity,
            page=each.page,
            status=result.status,
            reason=result.reason,
            result=key,
        )
        yield Reported(entry, each.scorecard, "en", outdated=False)


def class_report(outline, results, unplaced, language, pairs=()):
    leftovers = [Leftovers(inputs=[], unplaced=list(unplaced))]
    record = ClassRecord(outline=outline, fingerprint="", terms="", leftovers=leftovers)
    students = reported(results, extracts := Extracts())
    return pages.class_report(record, students, extracts, language, pairs).decode()

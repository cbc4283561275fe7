"""A synthetic class, and a quick grader for testing what happens around grading."""

import csv
import io
import json
from dataclasses import dataclass, field

from tarea.batch.grader import Terms
from tarea.batch.grading import grade_class
from tarea.records import (
    Bundle,
    CaseResult,
    Options,
    Outline,
    Question,
    QuestionResult,
    Result,
    Settings,
    WrittenAnswer,
    WrittenQuestion,
)
from tarea.store.entries import Store
from tarea.store.folder import hash_of, occupy
from tarea.store.records import ClassRecord, Filing


def words(text):
    return {"es": text, "en": text}


def notebook(mean=4, spread=2, why="Because.", **more):
    """A notebook whose only cell tells `ScriptedGrader` what it earns."""
    script = json.dumps({"mean": mean, "spread": spread, "why": why, **more})
    cell = {"cell_type": "raw", "metadata": {}, "source": script}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


@dataclass
class ScriptedGrader:
    """Out of 10: mean 4, spread 2, and the written question why 4."""

    name: str = "moments"
    options: Options = field(default_factory=Options)
    version: str = "1"
    why_points: float = 4
    # Taken off `mean`, as a stricter test would.
    penalty: float = 0
    fails_on: tuple = ()
    before_each: object = lambda student: None
    graded: list = field(default_factory=list)

    notices = files = notebooks = ()
    takes_scripts = False

    def complete_outline(self, store):
        return []

    def to_remember(self, folder):
        return {"course": []}

    def rounds(self):
        return [{}]

    def is_answered(self, upload):
        return any(upload.values())

    @property
    def terms(self):
        return Terms(self.version, hash_of(self.version, self.options.model_dump()))

    def outline(self, before=None):
        return Outline(
            name=self.name,
            title={"es": "Los momentos", "en": "Sample moments"},
            languages=["es", "en"],
            questions=[
                Question(name=name, signature=f"{name}(x)", points=points, public_points=1)
                for name, points in (("mean", 4), ("spread", 2))
            ],
            written=[WrittenQuestion(name="why", prompt=words("Why?"), points=self.why_points)],
            settings=Settings(),
        )

    @property
    def bundle(self):
        return Bundle(outline=self.outline(), templates={}, solution="", tests={}, files={})

    def grade(self, uploads, limits):
        for student, upload in uploads:
            self.before_each(student)
            self.graded.append(student)
            yield student, self._result(student, next(iter(upload.values())))

    def _result(self, student, data):
        if student in self.fails_on:
            return Result(status="grader_error", reason=words("The judge stopped."))
        if not data:
            return Result(status="unreadable", reason=words("The file is empty."))
        script = json.loads(json.loads(data)["cells"][0]["source"])
        script["mean"] = max(0, script["mean"] - self.penalty)
        return Result(
            status="graded",
            language=script.get("language"),
            questions=[_question(q, script[q.name]) for q in self.outline().questions],
            written=[WrittenAnswer(name="why", text=script["why"])],
        )


def _question(question, earned):
    cases = [
        CaseResult(name=name, label=words(name), hidden=False, points=points, passed=passed)
        for name, points, passed in (("a", earned, True), ("b", question.points - earned, False))
        if points
    ]
    return QuestionResult(name=question.name, cases=cases)


class Classroom:
    """A folder of hand-ins, and the class folder that they are graded into."""

    def __init__(self, root):
        self.root, self.inbox, self.out = root, root / "inbox", root / "graded"
        self.inbox.mkdir(parents=True)

    def hand_in(self, path, text=None, **script):
        path = self.inbox / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(notebook(**script) if text is None else text, encoding="utf-8")
        return path

    def grade(self, *paths, language=None, **settings):
        self.grader = ScriptedGrader(**settings)
        return grade_class(self.grader, paths or [self.inbox], self.out, language=language)

    def rows(self, name, separator=","):
        text = (self.out / name).read_bytes().decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))

    def save(self, name, rows, separator=",", encoding="utf-8"):
        with (self.out / name).open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=separator)
            writer.writeheader()
            writer.writerows(rows)

    def mark(self, student, question="why", **cells):
        name = "marks.csv" if question == "why" else "overrides.csv"
        rows = self.rows(name)
        (row,) = [r for r in rows if (r["student"], r["question"]) == (student, question)]
        row.update(cells)
        self.save(name, rows)

    def column(self, heading, name="grades.csv"):
        return {row["student"]: row[heading] for row in self.rows(name)}

    def page(self, stem):
        return (self.out / "feedback" / f"{stem}.html").read_text(encoding="utf-8")

    def snapshot(self):
        """Each file outside the store, with what would show that it was written again."""
        return {
            path.relative_to(self.out).as_posix(): (path.stat().st_ino, path.stat().st_mtime_ns)
            for path in self.out.rglob("*")
            if path.is_file() and ".tarea" not in path.parts
        }


def notebook_of(cells):
    listed = [
        {"cell_type": cell.kind, "metadata": {"tags": cell.tags}, "source": cell.source}
        | ({"outputs": [], "execution_count": None} if cell.kind == "code" else {})
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed})


def fill(root, bundle, students):
    """A class folder, with no grading. Each student is an identity, an upload and a result."""
    with occupy(root, create=True) as folder:
        store = Store(folder)
        store.save_class(ClassRecord(outline=bundle.outline, fingerprint="1", terms="1"))
        store.save_bundle(bundle)
        for identity, upload, result in students:
            page, name = f"{identity.student}.html", store.keep_upload(upload)
            store.save(Filing(identity=identity, page=page, places=(), upload=name), "1", result)
    return store

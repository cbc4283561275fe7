"""The plain records that pass between the parts of the engine."""

from typing import Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from tarealab.feedback.credit import Credit, credited
from tarealab.feedback.metric import Metric
from tarealab.feedback.pictures import Picture
from tarealab.feedback.text import say

# One text in each language: {"es": ..., "en": ...}. `tarealab.feedback.text.say` picks one.
Words = dict[str, str]

# The files that one student handed in, by relative POSIX path. Zips are still zipped.
Upload = dict[str, bytes]

# This separates the cells of `Bundle.solution`.
CELL_BREAK = "\n\n\n# %%\n"

# Results of versions 1 and 2 have a location under the other name.
_LOCATION = AliasChoices("location", "place")


class Record(BaseModel):
    model_config = ConfigDict(
        extra="forbid", ser_json_bytes="base64", val_json_bytes="base64", defer_build=True
    )


class Question(Record):
    """An auto-graded question, named after its function, class or variable."""

    name: str
    # The signature, in the form that `tarealab.feedback.questions` reads.
    signature: str
    points: float
    public_points: float
    # Whether the question's points come on top of the assignment's.
    bonus: bool = False


class WrittenQuestion(Record):
    name: str
    prompt: Words
    points: float


class RubricItem(Record):
    points: float
    comment: Words


class Guide(Record):
    """How to mark one written question. It is for staff alone."""

    model_answer: Words = {}
    rubric: list[RubricItem] = []


class Settings(Record):
    """The keys of otter_config.json that change what Tarea does."""

    seed: int | None = None
    show_hidden: bool = False
    show_stdout: bool = False
    points_possible: float | None = None
    score_threshold: float | None = None

    def final_score(self, earned: float, possible: float) -> float:
        """The automatic score after Otter's rescaling and pass mark."""
        if self.points_possible is None and self.score_threshold is None:
            return earned
        share = earned / possible if possible else 0.0
        if self.score_threshold is not None:
            share = float(share >= self.score_threshold - 1e-9)
        return share * (self.points_possible or possible)


class Limits(Record):
    # Seconds for one statement or one call.
    timeout: float = 30.0
    memory_mb: int = 2048
    # Seconds by the wall clock after which the whole notebook is put off until a later round.
    put_off_after: float | None = None

    @property
    def on_gradescope(self) -> float:
        """The seconds for a whole submission: a minute less than Gradescope's 10 to 40 minutes."""
        return min(max(3 * self.timeout, 540), 2340)


class Outline(Record):
    """What an assignment asks. Nothing in it is secret."""

    name: str
    title: Words
    languages: list[str]
    questions: list[Question]
    written: list[WrittenQuestion]
    settings: Settings
    # The names to which each student gives a value of their own.
    personal: list[str] = []
    # Whether Gradescope ranks the students by their metrics.
    leaderboard: bool = False

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions if not question.bonus)

    @property
    def automatic_maximum(self) -> float:
        """The highest automatic score, after Otter's rescaling."""
        return self.settings.final_score(self.points, self.points)

    def is_automatic(self, name: str) -> bool:
        return any(question.name == name for question in self.questions)


class Cell(Record):
    kind: Literal["code", "markdown", "raw"]
    source: str
    tags: list[str] = []
    # nbgrader's name for the cell and, in a handout, its points and whether it is the instructor's.
    grade_id: str = ""
    points: float = 0
    is_locked: bool = False
    # Where several notebooks are joined into one, a heading has the name of the one below it.
    opens: str = ""


class OtterTerms(Record):
    """What an Otter zip says of how to run a notebook, beyond `Settings`."""

    seed_variable: str | None = None
    # The name that a notebook's metadata must not contradict.
    assignment: str | None = None
    packages: list[str] = []


class Bundle(Record):
    """An assignment compiled for grading: all that a judge needs, on any machine."""

    outline: Outline
    # The student's blank notebook, by language. nbgrader's are by their names.
    templates: dict[str, list[Cell]]
    # The reference solution, as one module, with a `grader.check` after each value.
    solution: str
    # Complete Otter test files, by question.
    tests: dict[str, str]
    # What the notebook expects beside it: data and plots.
    files: dict[str, bytes]
    # Data that only hidden tests can read.
    hidden_files: dict[str, bytes] = {}
    # Those of `Limits` that the assignment states.
    limits: dict[str, float] = {}
    # The questions of the course's other assignments, by which to recognise their notebooks.
    other_lessons: dict[str, list[str]] = {}
    # The marking guide for each written question.
    guides: dict[str, Guide] = {}
    # Set for an Otter zip, which has no template or solution, and has its tests by file name.
    otter: OtterTerms | None = None

    @property
    def nbgrader(self) -> bool:
        """Whether it is nbgrader's: graded like an Otter zip, but with cells as its tests."""
        return bool(self.otter and self.templates)

    def cell_name(self, notebook: str, cell: Cell) -> str:
        """A cell of nbgrader's as a question, and as a column of grades.csv."""
        return f"{notebook}/{cell.grade_id}" if len(self.templates) > 1 else cell.grade_id

    @property
    def reads_imports(self) -> bool:
        """Whether its tests would take a preloaded library for one that the student imported."""
        return bool(self.otter) and any("sys.modules" in test for test in self.tests.values())


class WrittenAnswer(Record):
    name: str
    # The text is empty if the student left the placeholder as it was.
    text: str
    # Small copies of the figures saved near the answer, as data: URIs.
    figures: list[str] = []
    # The question as this notebook puts it. Only an Otter zip needs that, having no template.
    asked: WrittenQuestion | None = None


class Work(Record):
    """One student's notebook, found and read."""

    notebook: str
    cells: list[Cell]
    # The helper modules and data, and the notebook's own folder among them, ending in a slash.
    files: dict[str, bytes] = {}
    folder: str = ""
    # The questions whose starter code is unchanged, and that the student's own code never names.
    untouched: list[str] = []
    # The cell and line of each answer that is written in a text cell.
    not_code: dict[str, tuple[int, int]] = {}
    language: str | None = None
    written: list[WrittenAnswer] = []


class Location(Record):
    """A line of the student's notebook. Cells count from 1, text cells included."""

    cell: int
    line: int
    code: str
    # If several notebooks were joined, the cell as the student counts it: `3 (problem2.ipynb)`.
    within: str | None = None


class Feedback(Record):
    """One mistake. `code` is the same for everyone who made it."""

    code: str
    name: Words
    hint: Words
    detail: Words | None = None
    location: Location | None = Field(default=None, validation_alias=_LOCATION)
    # A call or a doctest, to show verbatim in a block.
    transcript: Words | str | None = None
    # For staff alone: what a hidden case may not tell the student.
    withheld: Words | None = None
    # For staff alone: what an Otter case got, by which a class's failures are grouped.
    output: str | None = None
    # For staff alone: the code of the limit that stopped an Otter case.
    stopped_by: str | None = None
    # Later lines that failed only because of this.
    knock_ons: list[Location] = []
    # Whether the feedback names no cause.
    is_vague: bool = False


class CaseResult(Record):
    name: str
    label: Words
    hidden: bool
    points: float
    passed: bool
    feedback: Feedback | None = None
    pictures: list[Picture] = []
    # For staff alone, unless the label has it too.
    metric: Metric | None = None
    # What a test cell of nbgrader's gave in place of its full points.
    partial: float | None = None

    @property
    def score(self) -> float:
        return self.metric.points if self.metric else self.partial or self.points * self.passed


class Example(Record):
    """A failing hidden case in full, as the first run saw it."""

    label: Words
    transcript: Words | None = None
    detail: Words | None = None


class QuestionResult(Record):
    name: str
    cases: list[CaseResult]
    # Where the student defined the function.
    location: Location | None = Field(default=None, validation_alias=_LOCATION)
    # The earlier questions whose reference functions were lent to this one.
    # Version 1 stored them under the other name.
    lent: list[str] = Field([], validation_alias=AliasChoices("lent", "borrowed"))
    all_or_nothing: bool = False
    # What the cause of its failures earns.
    credit: Credit | None = None
    # For staff alone, until `tarea report --reveal`.
    example: Example | None = None

    @property
    def score(self) -> float:
        return credited(self.earned, self.possible, self.credit)

    @property
    def adjustment(self) -> float:
        return round(self.score - self.earned, 6)

    @property
    def earned(self) -> float:
        """The points of the passed cases alone, without partial credit for a cause."""
        if self.all_or_nothing and not self.passed:
            return 0.0
        return round(sum(case.score for case in self.cases), 6)

    @property
    def possible(self) -> float:
        return round(sum(case.points for case in self.cases), 6)

    @property
    def passed(self) -> bool:
        return all(case.passed for case in self.cases)


Status = Literal[
    "graded",
    "no_notebook",
    "unreadable",
    "ambiguous",
    "wrong_assignment",
    "over_limit",
    "unsafe_archive",
    "held",
    "grader_error",
]


class Result(Record):
    """All that grading one submission found. Every output is made from this."""

    format: Literal[1] = 1
    status: Status
    # Why there is no score, when the status is not "graded".
    reason: Words | None = None
    # For staff alone, as it may quote a hidden value: what a test's own error said.
    cause: str | None = None
    notebook: str | None = None
    # The notebook's own language, when it shows one.
    language: str | None = None
    questions: list[QuestionResult] = []
    # Statements that failed or were stopped while the notebook ran.
    problems: list[Feedback] = []
    written: list[WrittenAnswer] = []
    # The student's usable personal values and, for staff alone, the solution's answers with them.
    personal: dict[str, str] = {}
    personal_solution: dict[str, str] = {}
    # What the first run alone found, if that differs. Gradescope shows it until grades are
    # published. It is never stored.
    first_run: "Result | None" = None

    @property
    def metrics(self) -> list[tuple[str, Metric]]:
        """The metrics of all the cases, each with the name of its question."""
        return [(q.name, c.metric) for q in self.questions for c in q.cases if c.metric]

    @property
    def is_worth_retrying(self) -> bool:
        """Whether the grader failed in a way that a restart could cure, unlike a test's error."""
        return self.status == "grader_error" and self.cause is None

    @property
    def for_staff(self) -> str:
        """Why there is no score, in English and in full."""
        return f"{say(self.reason or self.status, 'en')} {self.cause or ''}".strip()

    @property
    def score(self) -> float | None:
        if self.status != "graded":
            return None
        return round(sum(question.score for question in self.questions), 6)

    @property
    def earned(self) -> float:
        """The score without partial credit."""
        return round(sum(question.earned for question in self.questions), 6)


class Options(Record):
    """How to run student code. Each of these can change a result."""

    # These two replace the assignment's `Limits`.
    timeout: float | None = None
    memory_mb: int | None = None
    confined: bool = True
    # Whether results keep what hidden cases withhold. Only a class folder has staff to show it to.
    for_staff: bool = False

    @property
    def limits(self) -> dict[str, float]:
        return self.model_dump(include={*Limits.model_fields}, exclude_none=True)

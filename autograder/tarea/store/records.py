"""What a class folder stores about the class, and about each student."""

from typing import Literal

from tarea.records import Limits, Options, Outline, Record, Status, Words
from tarea.roster import Identity, Unplaced
from tarea.store.folder import Folder, read_versioned

# Versions 2 and 3 only added fields, so an older folder is read as it is.
FORMAT = 3
# This value of `--lang` gives each page the language of its notebook again.
EACH_NOTEBOOKS = "auto"


class Leftovers(Record):
    """The files that one run could not assign to a student, and the paths that it was given."""

    inputs: list[str]
    unplaced: list[Unplaced]


class ClassRecord(Record):
    format: Literal[1, 2, 3] = 3
    outline: Outline
    # The value of `Source.fingerprint()` when the outline was compiled.
    fingerprint: str
    # A digest of the fingerprint, the environment and the options, which together decide a grade.
    terms: str
    # The path of the course, relative to this folder and absolute. It is empty for the kit's own.
    course: list[str] | None = None
    options: Options | None = None
    language: str | None = None
    # Whether `tarea report --reveal` was given.
    reveal: bool = False
    # The pairs that `tarea export --match` was given, by system.
    matches: dict[str, list[tuple[str, str]]] = {}
    # The number of the Canvas assignment that `tarea export --column` was given.
    column: str = ""
    # Each student's numbers in the last gradebook, if the assignment has personal values.
    numbers: dict[str, list[str]] = {}
    leftovers: list[Leftovers] = []
    # What `--written` was given for an Otter zip's manual questions.
    written_points: dict[str, float] = {}
    # What `--package` was given for an Otter zip or an nbgrader assignment.
    packages: list[str] = []
    finished: bool = True

    @property
    def unplaced(self) -> list[Unplaced]:
        found = {(u.path, u.reason): u for run in self.leftovers for u in run.unplaced}
        return list(found.values())


class Excerpt(Record):
    excerpt: str
    digest: str
    # The last resubmission that may have changed the answer's plots or outputs, if there is one.
    rerun_in: str = ""


class Filing(Record):
    """A submission, with the student that it was assigned to."""

    identity: Identity
    page: str
    # The full paths that it was read from, which tell apart loose files of one name.
    places: tuple[str, ...]
    # The upload's digest. It is empty if the upload was refused without being read.
    upload: str
    # The digests of the uploads that this one replaced, which stay stored.
    earlier: list[str] = []


class StudentRecord(Filing):
    """A student's submission and scores, which can be read without loading their whole result."""

    terms: str
    result: str
    status: Status
    reason: Words | None
    language: str | None
    scores: dict[str, float]
    answers: dict[str, Excerpt]

    @property
    def filing(self) -> Filing:
        return Filing(**{name: getattr(self, name) for name in Filing.model_fields})

    def is_settled(self, terms: str) -> bool:
        """Whether grading the same upload on these terms would give the same result."""
        return self.terms == terms and self.status != "grader_error"


def read_class(folder: Folder) -> ClassRecord | None:
    path = folder.state / "class.json"
    if not path.exists():
        return None
    advice = (
        "Grade into a new folder, then copy marks.csv and overrides.csv there and run "
        "`tarea report` on it."
    )
    record = read_versioned(path, path.read_bytes(), ClassRecord, FORMAT, advice)
    if record.format < 3 and record.options:
        # Older versions stored the default limits, which would now override the assignment's own.
        usual = record.options.limits.items() & Limits().model_dump().items()
        record.options = record.options.model_copy(update=dict.fromkeys(dict(usual)))
    return record

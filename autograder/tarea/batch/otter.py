"""Grade a class with an Otter zip or an nbgrader assignment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import mode

from packaging.requirements import Requirement

from tarea.batch.grader import ClassGrader, remembered_options
from tarea.course.nbgrader_source import read_nbgrader
from tarea.course.otter_zip import OtterZip, read_otter_zip
from tarea.course.pins import pins_for_listed
from tarea.environment.listed import Listed
from tarea.errors import TareaError
from tarea.records import Bundle, Outline, WrittenQuestion
from tarea.store.entries import Store
from tarea.store.folder import Folder
from tarea.store.records import read_class
from tarealab.environment.pins import Pins, name_of, versions_of

# The manual questions are read from this many notebooks.
_SAMPLE_SIZE = 25
# In seconds: the time that Gradescope gives a notebook unless a course asks for more.
_GRADESCOPE = 600
# In seconds: how long a notebook may keep the others waiting, in each of the first rounds.
_TURNS = (30, 180)
# The libraries whose version most often decides a score.
_NAMED = ("numpy", "pandas", "scipy", "scikit-learn", "matplotlib")


@dataclass(kw_only=True)
class OtterGrader(ClassGrader):
    zipped: OtterZip
    # The points that --written gave.
    written_points: dict[str, float] = field(default_factory=dict)

    def fingerprint(self) -> str:
        return self.zipped.fingerprint

    @cached_property
    def pins(self) -> Pins:
        listed = self.zipped.listed
        pins = pins_for_listed(listed, self.zipped.path)
        self.notices += _choices_made(listed, pins)
        return pins

    @cached_property
    def bundle(self) -> Bundle:
        return self.zipped.bundle

    def to_remember(self, folder: Path) -> dict[str, list[str]]:
        return {"course": [], "packages": self.zipped.listed.added}

    def rounds(self) -> list[dict[str, float]]:
        """The rounds, in which slow notebooks go last. The final one has the usual limits."""
        stated = self.options.timeout or self.bundle.limits.get("timeout")
        timeout = stated or _GRADESCOPE
        # A notebook gets twice Gradescope's time, because it may be run twice.
        turns = [turn for turn in _TURNS if turn < timeout] + ([] if stated else [2 * _GRADESCOPE])
        return [*({"timeout": timeout, "put_off_after": turn} for turn in turns), {}]

    def outline(self, before: Outline | None) -> Outline:
        from tarea.grading.remote import RemoteJudge

        try:
            if self.scheduler:
                with closing(judge := RemoteJudge.for_own_code(self.pins)):
                    judge.load(self.bundle)
            else:
                judge = self.pool().ready(self.bundle)
        except TareaError as error:
            if "No module named" not in str(error):
                raise
            raise TareaError(f"{error}\nAdd a missing package with --package NAME.") from None
        assert judge.outline
        # The manual questions stay until the notebooks have been read again.
        return judge.outline.model_copy(update={"written": (before or judge.outline).written})

    def complete_outline(self, store: Store) -> list[str]:
        """Put the manual questions in the class's outline, and say so if they have changed."""
        outline, written = store.require_class().outline, self._written(store)
        store.update_class(
            outline=outline.model_copy(update={"written": written}),
            written_points=self.written_points,
        )
        if not written or written == outline.written:
            return []
        listed = ", ".join(f"{question.name}={question.points:g}" for question in written)
        advice = "To change their points, or with 0 to leave one out, add --written NAME=POINTS."
        return [f"The manual questions are {listed}. {advice}"]

    def _written(self, store: Store) -> list[WrittenQuestion]:
        """The manual questions that most notebooks have, as the zip says nothing of them."""
        graded = [entry for entry in store.in_order() if entry.status == "graded"]
        sample = graded[:: max(len(graded) // _SAMPLE_SIZE, 1)][:_SAMPLE_SIZE]
        results = [store.result(entry.identity.student) for entry in sample]
        asked = [answer.asked for result in results for answer in result.written if answer.asked]
        counts = Counter(question.name for question in asked)
        questions = []
        for name in (name for name in counts if 2 * counts[name] >= len(sample)):
            versions = [question for question in asked if question.name == name]
            points = self.written_points.get(name, mode(each.points for each in versions))
            prompt = dict(mode(tuple(each.prompt.items()) for each in versions))
            questions.append(WrittenQuestion(name=name, prompt=prompt, points=points))
        known = [question.name for question in questions]
        for name in sorted(self.written_points.keys() - {*known}):
            del self.written_points[name]
            them = f"They have: {', '.join(known) or 'none'}."
            self.notices.append(
                f"--written: the notebooks have no manual question {name!r}. {them}"
            )
        return [question for question in questions if question.points]


def _choices_made(listed: Listed, pins: Pins) -> list[str]:
    """Notices that say which versions the class is graded with, and why."""
    versions = {name: found[-1] for name, found in versions_of(pins.libraries).items() if found}
    added = [*map(name_of, listed.added)]
    named = [f"{name} {versions[name]}" for name in versions if name in (*_NAMED, *added)]
    since = (
        "Going by {1}, the zip dates from {0:%B %Y}. ".format(*listed.dated) if listed.dated else ""
    )
    return [
        f"{since}The environment has Python {pins.python}, {', '.join(named)}. "
        "To add a package or change a version, give --package NAME or NAME==VERSION.",
        *(
            f"No build of {asked} suits the grader, so it has {versions[name]}."
            for asked in map(Requirement, listed.packages)
            if (name := name_of(asked.name)) in versions.keys() - added
            and versions[name] not in asked.specifier
        ),
    ]


def load_otter_grader(
    path: Path,
    out: Path | None,
    written: Mapping[str, float],
    packages: Sequence[str] = (),
    **given: object,
) -> tuple[OtterGrader, Path]:
    """The grader of a zip or an nbgrader folder, and the class folder to grade into."""
    zipped = read_otter_zip(path) if path.suffix.lower() == ".zip" else read_nbgrader(path)
    outline, terms = zipped.bundle.outline, zipped.bundle.otter
    is_chosen, out = out is not None, out or Path("graded", outline.name)
    before = read_class(Folder(out))
    by_name = {name_of(line): line for line in (*(before.packages if before else ()), *packages)}
    zipped.listed.added = list(by_name.values())
    # A zip that does not name its assignment may have been moved, or be another of the same name.
    if before and terms and not terms.assignment:
        if zipped.shares_a_test(before.fingerprint):
            outline.name, outline.title = before.outline.name, before.outline.title
        elif not is_chosen:
            raise TareaError(
                f"{out} was graded with other tests. For a new assignment, give --out another "
                f"folder. To grade that class again with these, give --out {out}."
            )
    grader = OtterGrader(
        outline.name,
        remembered_options(before, given),
        notices=list(zipped.notices),
        files=[path],
        notebooks=[f"{name}.ipynb" for name in zipped.bundle.templates],
        takes_scripts=True,
        zipped=zipped,
        written_points={**(before.written_points if before else {}), **written},
    )
    return grader, out

"""An Otter zip or an nbgrader assignment as what a class is graded with."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from statistics import mode

from tarea.batch.examiner import Examiner, remembered_options
from tarea.course.nbgrader_source import read_nbgrader
from tarea.course.otter_zip import OtterZip, read_otter_zip
from tarea.course.pins import pins_for_listed
from tarea.errors import TareaError
from tarea.records import Bundle, Outline, WrittenQuestion
from tarea.store.entries import Store
from tarea.store.folder import Folder
from tarea.store.records import read_class
from tarealab.environment.pins import Pins

# How many notebooks are asked what the manual questions are.
_VOTERS = 25


@dataclass(kw_only=True)
class OtterExaminer(Examiner):
    zipped: OtterZip
    # From --written.
    written_points: dict[str, float] = field(default_factory=dict)

    takes_scripts = True

    @property
    def notebooks(self) -> list[str]:
        return [f"{name}.ipynb" for name in self.bundle.templates]

    def fingerprint(self) -> str:
        return self.zipped.fingerprint

    @cached_property
    def pins(self) -> Pins:
        return pins_for_listed(self.zipped.listed, self.zipped.path)

    @cached_property
    def bundle(self) -> Bundle:
        return self.zipped.bundle

    def outline(self, before: Outline | None) -> Outline:
        from tarea.grading.remote import RemoteJudge

        if self.scheduler:
            with closing(judge := RemoteJudge.for_own_code(self.pins)):
                judge.load(self.bundle)
        else:
            judge = self.pool().ready(self.bundle)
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
        listed = ", ".join(f"{question.name}={question.points:g}" for question in written)
        advice = "To change their points, or with 0 to leave one out, add --written NAME=POINTS."
        return [f"The manual questions are {listed}. {advice}"] * (
            bool(written) and written != outline.written
        )

    def _written(self, store: Store) -> list[WrittenQuestion]:
        """The manual questions that most notebooks have, as the zip says nothing of them."""
        graded = [entry for entry in store.in_order() if entry.status == "graded"]
        voters = graded[:: max(len(graded) // _VOTERS, 1)][:_VOTERS]
        results = [store.result(entry.identity.student) for entry in voters]
        asked = [answer.asked for result in results for answer in result.written if answer.asked]
        votes = Counter(question.name for question in asked)
        questions = []
        for name in (name for name in votes if 2 * votes[name] >= len(voters)):
            versions = [question for question in asked if question.name == name]
            points = self.written_points.get(name, mode(each.points for each in versions))
            prompt = dict(mode(tuple(each.prompt.items()) for each in versions))
            questions.append(WrittenQuestion(name=name, prompt=prompt, points=points))
        known = [question.name for question in questions]
        for name in sorted(self.written_points.keys() - {*known}):
            del self.written_points[name]
            self.notices.append(f"--written: the notebooks have no manual question {name!r}.")
        return [question for question in questions if question.points]


def load_otter_examiner(
    path: Path, out: Path | None, written: Mapping[str, float], **given: object
) -> tuple[OtterExaminer, Path]:
    """With the class folder, whose name and options it keeps."""
    zipped = read_otter_zip(path) if path.suffix.lower() == ".zip" else read_nbgrader(path)
    outline, terms = zipped.bundle.outline, zipped.bundle.otter
    is_chosen, out = out is not None, out or Path("graded", outline.name)
    before = read_class(Folder(out))
    # A zip that does not name its assignment may have been moved, or be another of the same name.
    if before and terms and not terms.assignment:
        if zipped.shares_a_test(before.fingerprint):
            outline.name, outline.title = before.outline.name, before.outline.title
        elif not is_chosen:
            raise TareaError(
                f"{out} was graded with other tests. For a new assignment, give --out another "
                f"folder. To grade that class again with these, give --out {out}."
            )
    examiner = OtterExaminer(
        outline.name,
        remembered_options(before, given),
        notices=list(zipped.notices),
        files=[path],
        zipped=zipped,
        written_points={**(before.written_points if before else {}), **written},
    )
    return examiner, out

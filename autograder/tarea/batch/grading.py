"""Grading a class into its folder: only what is new or has changed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from tarea.batch.grader import ClassGrader
from tarea.batch.progress import Progress
from tarea.errors import TareaError
from tarea.grading.protocol import PUT_OFF
from tarea.intake import HandIn, discover
from tarea.marking.ledger import Ledger
from tarea.marking.sheets import collect_marks
from tarea.records import Outline, Result, Upload
from tarea.reports.publishing import Publication
from tarea.reports.summary import Summary, section
from tarea.roster import Unplaced
from tarea.store.enrolment import Enrolment
from tarea.store.entries import Store
from tarea.store.folder import occupy
from tarea.store.records import EACH_NOTEBOOKS, ClassRecord, Filing, Leftovers
from tarea.submission.refusal import Refusal

# If most notebooks are slow, a short round only wastes time. So it ends once it has put off this
# many, and more than it has graded.
_MOST_PUT_OFF = 4


@dataclass
class _Plan:
    # The submissions that are still to be graded, by student.
    tasks: dict[str, Filing] = field(default_factory=dict)
    refused: list[tuple[Filing, Result]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    # The grader's own failures, by student.
    errors: dict[str, str] = field(default_factory=dict)


def grade_class(
    grader: ClassGrader,
    paths: Sequence[Path],
    out: Path,
    *,
    language: str | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Grade the submissions under `paths` into the class folder `out`, and publish it."""
    with discover(paths, grader, skip=[out, *grader.files]) as intake:
        if not intake.hand_ins:
            unplaced = [f"{item.path}: {item.reason}" for item in intake.unplaced]
            found = section("Belongs to no student", unplaced[:20])
            raise TareaError("\n".join([f"No submission in {', '.join(map(str, paths))}.", *found]))
        terms = grader.terms
        with occupy(out, create=True) as folder:
            store = Store(folder)
            before = store.record
            if before and before.outline.name != grader.name:
                raise TareaError(
                    f"{out} holds the grades of {before.outline.name}. Give --out another folder."
                )
            # Marks are read first, while the answers are still the ones that were marked.
            notices = collect_marks(store).notices if before else []
            if terms.notice and not (before and before.terms == terms.digest):
                notices.append(terms.notice)
            # Giving one file alone means that it must replace that student's submission.
            alone = len(paths) == len(intake.hand_ins) == 1 and paths[0].is_file()
            plan = _plan(store, intake.hand_ins, terms.digest, insist=alone)
            record = _record(grader, store, language, _leftovers(before, paths, intake.unplaced))
            plan.notices[:0] = notices
            return _grade_in_rounds(grader, plan, record, store, progress or Progress())


def _grade_in_rounds(
    grader: ClassGrader, plan: _Plan, record: ClassRecord, store: Store, progress: Progress
) -> Summary:
    """Grade and publish in rounds, so that nobody's grade waits for a slow notebook."""
    total, rounds = len(plan.tasks) + len(plan.refused), grader.rounds()
    while True:
        limits, waiting = rounds.pop(0), len(plan.tasks)
        if waiting == 1 and _is_short(limits):
            continue
        _grade(grader, plan, record, publication := Publication(store), progress, limits)
        if len(plan.tasks) == waiting > 0:
            continue
        outlined = grader.complete_outline(store)
        summary = publication.finish([*grader.notices, *plan.notices, *outlined])
        summary.graded, summary.errors = total - len(plan.tasks), plan.errors
        summary.reused = len(summary.students) - summary.graded
        if not plan.tasks:
            return summary
        record = store.require_class()
        store.update_class(finished=False)
        rest = (
            f"Now grading the other {len(plan.tasks)}, which may be slow. Ctrl-C keeps the above."
        )
        progress.tell([*summary.lines(), "", rest, ""])


def _is_short(limits: Mapping[str, float]) -> bool:
    """Whether the round serves only to let quick notebooks go first."""
    return "put_off_after" in limits and limits["put_off_after"] < limits["timeout"]


def _record(
    grader: ClassGrader, store: Store, language: str | None, leftovers: list[Leftovers]
) -> ClassRecord:
    """The class's record as it will be once it is graded."""
    before, terms = store.record, grader.terms
    language = language or (before.language if before else None)
    same = before is not None and before.fingerprint == terms.fingerprint
    earlier = before.outline if before else None
    fields = {
        "outline": earlier if same else grader.outline(earlier),
        "fingerprint": terms.fingerprint,
        "terms": terms.digest,
        **grader.to_remember(store.folder.root),
        "options": grader.options,
        "language": None if language == EACH_NOTEBOOKS else language,
        "leftovers": leftovers,
        "finished": True,
    }
    return ClassRecord.model_validate(dict(before or {}) | fields)


def _leftovers(
    before: ClassRecord | None, paths: Sequence[Path], unplaced: Sequence[Unplaced]
) -> list[Leftovers]:
    """The files that belong to no student. Earlier ones stay until their input is given again."""
    inputs = [path.resolve() for path in paths]
    earlier = [
        run
        for run in (before.leftovers if before else [])
        if not any(Path(old).is_relative_to(new) for old in run.inputs for new in inputs)
        and all(Path(old).exists() for old in run.inputs)
    ]
    now = Leftovers(inputs=[str(path) for path in inputs], unplaced=list(unplaced))
    return [*earlier, now] if unplaced else earlier


def _plan(store: Store, hand_ins: Sequence[HandIn], terms: str, insist: bool) -> _Plan:
    """Copy each upload into the store, and find who needs grading, earlier students included."""
    enrolment = Enrolment(store, [hand_in.identity for hand_in in hand_ins])
    plan, seen = _Plan(notices=enrolment.notices), set()
    for hand_in in hand_ins:
        refused, upload = None, ""
        try:
            upload = store.keep_upload(hand_in.load())
        except Refusal as refusal:
            refused = refusal.result
        is_loose = hand_in.identity.origin == "file"
        task = enrolment.assign(hand_in.identity, hand_in.places, upload, insist and is_loose)
        student = task.identity.student
        # The student keeps a later upload that has replaced this one.
        if task.upload != upload:
            continue
        entry = store.entries.get(student)
        seen.add(student)
        if entry is None or entry.upload != upload or not entry.is_settled(terms):
            if refused:
                plan.refused.append((task, refused))
            else:
                plan.tasks[student] = task
        elif refused and refused.reason != entry.reason:
            plan.refused.append((task, refused))
        elif entry.filing != task:
            store.save(task, terms, store.result(student))
    for student, entry in store.entries.items():
        if student not in seen and not entry.is_settled(terms) and store.has_upload(entry.upload):
            plan.tasks[student] = entry.filing
    return plan


def _answers_to_keep(store: Store, plan: _Plan, outline: Outline) -> dict[str, set[str]]:
    """By student, the written answers that stay as they were read from the same upload: those
    that have been marked, and those whose question has since been reworded."""
    if store.record is None:
        return {}
    before, ledger, to_keep = store.record.outline, Ledger(store.folder), {}
    prompts = {question.name: question.prompt for question in outline.written}
    reworded = {q.name for q in before.written if prompts.get(q.name) != q.prompt}
    for student, task in plan.tasks.items():
        if (entry := store.entries.get(student)) and entry.upload == task.upload:
            marks = ledger.scorecard(entry, before).marks
            to_keep[student] = reworded | {name for name in marks if not marks[name].stale}
    return to_keep


def _with_answers(result: Result, earlier: Result, names: set[str]) -> Result:
    kept = {
        a.name: {"text": a.text, "figures": a.figures} for a in earlier.written if a.name in names
    }
    written = [answer.model_copy(update=kept.get(answer.name)) for answer in result.written]
    return result.model_copy(update={"written": written})


def _grade(
    grader: ClassGrader,
    plan: _Plan,
    record: ClassRecord,
    publication: Publication,
    progress: Progress,
    limits: Mapping[str, float],
) -> None:
    """Store each result as it comes, and take its task off the plan."""
    errors, store, put_off = plan.errors, publication.store, set[str]()
    tasks, unfinished = dict(plan.tasks), record.model_copy(update={"finished": False})
    to_keep = _answers_to_keep(store, plan, record.outline)

    def save_class(record: ClassRecord) -> None:
        is_same = store.record and store.record.fingerprint == record.fingerprint
        if not (is_same and store.has_bundle()):
            store.save_bundle(grader.bundle)
        store.save_class(record)

    def keep(task: Filing, result: Result) -> None:
        # The class is saved only now, so that tests which turn out to be broken change nothing.
        save_class(unfinished)
        if names := to_keep.get(task.identity.student):
            result = _with_answers(result, store.result(task.identity.student), names)
        store.save(task, record.terms, result)
        publication.add(task.identity.student)

    def uploads() -> Iterator[tuple[str, Upload]]:
        for student, task in tasks.items():
            graded = len(tasks) - len(plan.tasks)
            if _is_short(limits) and len(put_off) >= max(_MOST_PUT_OFF, graded + 1):
                return
            progress.begin(student)
            yield student, store.upload(task.upload)

    if tasks:
        with progress.showing(len(tasks)), closing(grader.grade(uploads(), limits)) as results:
            for student, result in results:
                progress.end(student)
                if result == PUT_OFF:
                    put_off.add(student)
                    continue
                task, entry = plan.tasks.pop(student), store.entries.get(student)
                if result.status == "grader_error":
                    errors[student] = result.for_staff
                has_better = (
                    entry and entry.upload == task.upload and entry.status != "grader_error"
                )
                if not (student in errors and has_better):
                    keep(task, result)
    while plan.refused:
        keep(*plan.refused.pop(0))
    if len(plan.tasks) < len(tasks) or not tasks:
        save_class(record)

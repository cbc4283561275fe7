"""Choose the notebook to grade. If two could be the answer, the submission is refused."""

from collections.abc import Callable
from dataclasses import replace

from tarea.submission import limits, reasons
from tarea.submission.candidates import Assess, Candidate, Extent
from tarea.submission.entries import Entry
from tarea.submission.helpers import named_modules, neighbours
from tarea.submission.names import DOCUMENTS, OTHER_ARCHIVES, suffix
from tarea.submission.notebooks import NotebookFile
from tarea.submission.refusal import Refusal
from tarea.submission.unpacking import Contents
from tarealab.conventions import notebooks_run_by

# Canvas and Moodle give these names to a submission that was typed into their page.
_TYPED_IN = frozenset({"text.html", "link.html", "onlinetext.html"})


def choose(contents: Contents, assess: Assess, read: Callable[[Entry], NotebookFile]) -> Candidate:
    candidates: list[Candidate] = []
    refusals = list(contents.damage)
    text_size = lines = 0
    for entry in contents.offered_notebooks():
        try:
            notebook = read(entry)
            text_size += sum(len(cell.source) for cell in notebook.cells)
            lines += sum(cell.source.count("\n") + 1 for cell in notebook.cells)
            limits.TEXT.check(text_size)
            limits.LINES.check(lines)
            figures, files = sum(map(len, notebook.figures)), neighbours(contents, entry)
            candidates.append(assess(Candidate(entry, notebook.cells, figures, files), notebook))
        except Refusal as refusal:
            if refusal.status == "over_limit":
                raise
            refusals.append(refusal)

    candidates = _without_parts(candidates)
    extent = max((candidate.extent for candidate in candidates), default=Extent.BLANK)
    unreadable = [refusal for refusal in refusals if refusal.status == "unreadable"]
    # If the rest are blank, the damaged file probably held the answers, so this is not a 0.
    if unreadable and extent <= Extent.TOUCHED:
        raise unreadable[0]
    if not candidates:
        raise refusals[0] if refusals else _without_notebook(contents)
    tied = sorted((c for c in candidates if c.extent == extent), key=_fullest_first)
    return tied[0] if extent == Extent.BLANK else _only_one(tied)


def _without_parts(candidates: list[Candidate]) -> list[Candidate]:
    """The notebooks that no other one runs. Each is credited with the work of those it runs."""
    run = {c.entry: notebooks_run_by(c.code) - {c.entry.name.casefold()} for c in candidates}
    parts = [
        c for c in candidates if any(c.entry.name.casefold() in names for names in run.values())
    ]

    def with_parts(whole: Candidate) -> Candidate:
        own = (part.extent for part in parts if part.entry.name.casefold() in run[whole.entry])
        return replace(whole, extent=max([whole.extent, *own]))

    return [with_parts(c) for c in candidates if c not in parts] or candidates


def _fullest_first(candidate: Candidate) -> tuple[int, int, int, int, str]:
    path = candidate.entry.path
    written = sum(len(answer.text) for answer in candidate.answers)
    return -written, -candidate.figure_count, -len(candidate.neighbours), len(path), path


def _only_one(tied: list[Candidate]) -> Candidate:
    best, *others = tied
    files = dict(best.neighbours)
    for other in others:
        if not _adds_nothing(other, best) or _helpers_differ(other, files):
            raise reasons.ambiguous(files=sorted(each.entry.path for each in tied))
        files = other.neighbours | files
    return replace(best, neighbours=files)


def _adds_nothing(copy: Candidate, best: Candidate) -> bool:
    texts = {answer.name: answer.text for answer in best.answers}
    return _code_lines(copy) == _code_lines(best) and all(
        answer.text in ("", texts.get(answer.name)) for answer in copy.answers
    )


def _code_lines(candidate: Candidate) -> list[str]:
    return list(filter(None, map(str.rstrip, candidate.code.split("\n"))))


def _helpers_differ(copy: Candidate, files: dict[str, Entry]) -> bool:
    return any(
        path in files and files[path].read() != module.read()
        for path, module in named_modules(copy.neighbours, copy.code).items()
    )


def _without_notebook(contents: Contents) -> Refusal:
    files = [file for file in contents.others if suffix(file.path) != ".zip"]
    if not files:
        return reasons.nothing()
    if all(file.name in _TYPED_IN for file in files):
        return reasons.typed_in()
    for kinds, reason in ((OTHER_ARCHIVES, reasons.other_archive), (DOCUMENTS, reasons.exported)):
        for file in files:
            if suffix(file.path) in kinds and file.name not in _TYPED_IN:
                return reason(file=file.path)
    return reasons.no_notebook(files=[file.path for file in files])

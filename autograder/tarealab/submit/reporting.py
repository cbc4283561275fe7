"""What `submit.py` tells the student."""

import os
import textwrap
import zlib
from collections.abc import Iterator, Sequence

from tarealab import conventions
from tarealab.feedback import mistakes
from tarealab.feedback.text import say, tr
from tarealab.submit.checking import Checked
from tarealab.submit.own_files import OwnFiles
from tarealab.submit.rerun import cell_name
from tarealab.submit.saved import SavedNotebook


def report(checked: Checked, own_files: OwnFiles, questions: Sequence[str]) -> Iterator[str]:
    notebook, verdicts = own_files.notebook, checked.packed.verdicts
    unanswered = [name for name in questions if verdicts.get(name, {}).get("unanswered")]
    yield from (verdicts[q]["text"] for q in questions if q in verdicts and q not in unanswered)
    yield from _section(tr(es="Celdas que fallan:", en="Cells that fail:"), checked.packed.problems)
    lacking = [*_lacks(checked), *_files_left_out(checked, own_files)]
    yield from _section(
        tr(es="No estará en el corrector:", en="The grader will not have:"), lacking
    )
    if unanswered:
        yield _listed(tr(es="Sin responder", en="Unanswered"), unanswered)
        yield from _in_text_cells(notebook, unanswered)
    title = tr(es="Preguntas escritas sin responder:", en="Unanswered written questions:")
    yield from _section(title, [*notebook.unwritten()])
    if names := sorted(os.path.relpath(path, own_files.home) for path in checked.files):
        yield _listed(tr(es="Van con el cuaderno", en="Packed with the notebook"), names)


def _listed(title: str, names: Sequence[str]) -> str:
    line = f"{title}: {', '.join(names)}"
    return "\n" + textwrap.fill(line, 80, subsequent_indent="    ", break_on_hyphens=False)


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield f"\n{title}"
        yield from (f"    {line}" for line in dict.fromkeys(lines))


def _lacks(checked: Checked) -> Iterator[str]:
    advised = set()
    for (cell, code), found in sorted((checked.packed.lacks | checked.at_home.lacks).items()):
        # Every missing package is listed. For any other problem, the first example is enough.
        what = (
            ", ".join(dict.fromkeys(found)) if code == mistakes.MISSING_PACKAGE.code else found[0]
        )
        # A path may fail in the student's folder and yet be found by the grader's wider search.
        if code == mistakes.MISSING_FILE.code and (cell, code) not in checked.packed.lacks:
            continue
        mistake = mistakes.LACKS[code]
        yield f"{cell_name(cell)}: {say(mistake.name)}{f' ({what[:200]})' if what else ''}."
        if code not in advised:
            advised.add(code)
            yield f"    {say(mistake.hint)}"


def _files_left_out(checked: Checked, own_files: OwnFiles) -> Iterator[str]:
    for path, why in checked.refused.items():
        cell = checked.at_home.opened.get(path)
        yield f"{f'{cell_name(cell)}: ' if cell else ''}{path} {why}."
    for name, checksum in own_files.supplied.items():
        path = own_files.folder / name
        if path in checked.at_home.opened and zlib.crc32(path.read_bytes()) != checksum:
            yield tr(
                es=f"{cell_name(checked.at_home.opened[path])}: tus cambios en {name}. El "
                "corrector usa el original, así que guarda tu versión con otro nombre.",
                en=f"{cell_name(checked.at_home.opened[path])}: your changes to {name}. The "
                "grader uses the original, so save your version under another name.",
            )


def _in_text_cells(notebook: SavedNotebook, unanswered: Sequence[str]) -> Iterator[str]:
    for number, cell in enumerate(notebook.cells, 1):
        for name in () if cell.is_code else unanswered:
            if conventions.line_defining(name, cell.source):
                yield f"    {cell_name(number)}: {say(mistakes.NOT_CODE.format(name=name).hint)}"

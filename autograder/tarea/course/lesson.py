"""The student's notebook in one language, made from the master."""

import re
from collections.abc import Iterator, Sequence

from tarea import markup
from tarea.course.master import SETUP_TAG, MasterCell
from tarea.course.starter import YOUR_CODE
from tarea.course.tasks import Task
from tarea.records import Cell, Outline, Question
from tarealab import conventions
from tarealab.feedback.text import LANGUAGES, Text

_SETUP = """\
# {comment}
import io, os, sys, zipfile
if "google.colab" in sys.modules and not os.path.isdir("tarealab"):
    from google.colab import files
    for upload in [] if os.path.isdir("{name}") else files.upload().values():
        if zipfile.is_zipfile(io.BytesIO(upload)): zipfile.ZipFile(io.BytesIO(upload)).extractall()
    assert os.path.isdir("{name}"), "{upload}"
    os.chdir("{name}"); sys.path.insert(0, os.getcwd())
import tarealab
grader, plots = {start}"""
_RUN_FIRST = Text(
    es="Ejecuta primero esta celda. En Colab te pedirá {name}-es-student.zip.",
    en="Run this cell first. On Colab it asks for {name}-en-student.zip.",
)
_UPLOAD = Text(
    es="Ejecuta de nuevo esta celda y sube {name}-es-student.zip",
    en="Run this cell again, and upload {name}-en-student.zip",
)
_YOUR_CODE = Text(es="Tu código va aquí.", en="Your code goes here.")
_WORTH = Text(
    es="**`{name}`: {points}** ({public:g} en los tests públicos y {hidden:g} en los ocultos).",
    en="**`{name}`: {points}** ({public:g} from the public tests and {hidden:g} from hidden ones).",
)
_BONUS = Text(
    es="Es opcional, y suma puntos extra.", en="It is optional, and its points are extra."
)
_WITHOUT = Text(es="Resuélvela sin {rules}.", en="Do it without {rules}.")
_ONLY_WITH = Text(
    es="No uses más bibliotecas que {rules} y las de Python.",
    en="Use no library but {rules} and Python's own.",
)
_PERSONAL = Text(
    es="**`{name}` es tuyo.** Tus datos salen de este valor, y tus respuestas se corrigen con él.",
    en="**`{name}` is your own.** Your data comes from it, and your answers are graded with it.",
)
_WRITTEN_WORTH = Text(
    es="**Pregunta escrita: {points}.** Responde en la celda siguiente.",
    en="**Written question: {points}.** Answer in the next cell.",
)
_HAND_IN = Text(
    es="## Entrega\n\n**Guarda el cuaderno** y ejecuta la celda siguiente, o `python submit.py` en "
    "un terminal. Repite los tests públicos como lo hará el corrector, avisa de lo que queda sin "
    "responder y crea `{name}-submission.zip`, que es lo que se entrega. Puedes entregar un "
    "trabajo incompleto.\n\nEn Colab, entrega el propio cuaderno: *Archivo → Descargar → "
    "Descargar .ipynb*.",
    en="## Handing in\n\n**Save the notebook** and run the next cell, or `python submit.py` in a "
    "terminal. It repeats the public tests as the grader will, says what is still unanswered and "
    "writes `{name}-submission.zip`, which is what you hand in. You may hand in unfinished "
    "work.\n\nOn Colab, hand in the notebook itself: *File → Download → Download .ipynb*.",
)
# Every blank notebook ends with that text and with `grader.submit()`.
HAND_IN_CELLS = 2
_COMMENT = re.compile(rf"(\n?)([ \t]*)# ({'|'.join(LANGUAGES)}): ?(.*)")


def blank_notebook(
    outline: Outline, language: str, cells: Sequence[MasterCell], tasks: Sequence[Task]
) -> list[Cell]:
    name, written_points = outline.name, {each.name: each.points for each in outline.written}
    questions = {question.name: question for question in outline.questions}
    answered = {task.cell: (task, questions.get(task.name)) for task in tasks}
    checked = {task.last_cell: task.name for task in tasks}
    notebook: list[Cell] = []
    for cell in cells:
        if SETUP_TAG in cell.tags:
            notebook.append(Cell(kind="code", source=_setup(name, language)))
        elif cell in answered:
            notebook += _task_cells(*answered[cell], language)
        elif cell.test or cell.answer is not None:
            pass
        elif cell.written:
            worth = _WRITTEN_WORTH.format(points=_points(written_points[cell.written]))[language]
            mark = markup.WRITTEN_MARK.format(name=cell.written)
            notebook[-1].source += f"\n\n{worth}\n\n{mark}"
            tag = markup.WRITTEN_TAG.format(name=cell.written)
            placeholder = conventions.WRITTEN_PLACEHOLDER[language]
            notebook.append(Cell(kind="markdown", source=placeholder, tags=[tag]))
        elif cell.is_code and cell.speaks(language):
            tags = [tag for tag in cell.tags if tag == conventions.ILLUSTRATION_TAG]
            notebook.append(Cell(kind="code", source=in_language(cell.source, language), tags=tags))
        elif cell.speaks(language):
            notebook.append(Cell(kind="markdown", source=cell.illustrated))
        if cell in checked:
            notebook.append(Cell(kind="code", source=f'grader.check("{checked[cell]}")'))
    notebook.append(Cell(kind="markdown", source=_HAND_IN.format(name=name)[language]))
    notebook.append(
        Cell(kind="code", source="grader.submit()", tags=[conventions.ILLUSTRATION_TAG])
    )
    return notebook


def with_answers(blank: Sequence[Cell], answers: dict[str, str]) -> list[Cell]:
    """A blank notebook with the code of some questions filled in."""
    filled = []
    for cell in blank:
        source = answers.get(markup.question_of_tags(cell.tags), cell.source)
        filled.append(Cell(kind=cell.kind, source=source, tags=cell.tags))
    return filled


def _setup(name: str, language: str) -> str:
    return _SETUP.format(
        comment=_RUN_FIRST.format(name=name)[language],
        name=name,
        upload=_UPLOAD.format(name=name)[language],
        start=markup.START_CALL.format(name=name, language=language),
    )


def _task_cells(task: Task, question: Question | None, language: str) -> Iterator[Cell]:
    notes = _terms(task, question) if question else [_PERSONAL.format(name=task.name)]
    yield Cell(kind="markdown", source=" ".join(text[language] for text in notes))
    source = in_language(task.starter.source, language)
    tags = [markup.ANSWER_TAG, f"{markup.ANSWER_TAG}:{task.name}"]
    yield Cell(
        kind="code", source=source.replace(YOUR_CODE, f"# {_YOUR_CODE[language]}"), tags=tags
    )


def _terms(task: Task, question: Question) -> Iterator[Text]:
    yield _WORTH.format(
        name=question.name,
        points=_points(question.points),
        public=question.public_points,
        hidden=round(question.points - question.public_points, 6),
    )
    if question.bonus:
        yield _BONUS
    for note, rules in ((_WITHOUT, task.cell.forbid), (_ONLY_WITH, task.cell.allow)):
        if rules:
            yield note.format(rules=", ".join(f"`{rule}`" for rule in rules))


def _points(points: float) -> Text:
    plural = "" if points == 1 else "s"
    return Text(es=f"{points:g} punto{plural}", en=f"{points:g} point{plural}")


def in_language(code: str, language: str) -> str:
    def comment(match: re.Match[str]) -> str:
        return f"{match[1]}{match[2]}# {match[4]}" if match[3] == language else ""

    return _COMMENT.sub(comment, "\n" + code).strip("\n")

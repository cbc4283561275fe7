"""A small synthetic assignment, and notebooks and zips as its students would hand them in."""

import base64
import io
import json
import stat
import warnings
import zipfile
from types import SimpleNamespace

from PIL import Image

from tarea import markup
from tarea.records import Bundle, Cell, Outline, Question, Settings, WrittenQuestion
from tarea.submission.reading import is_answered
from tarea.submission.template import Template
from tarealab import conventions

NAME = "signals-1"
FUNCTIONS = {
    "rms": "    return (sum(v * v for v in x) / len(x)) ** 0.5",
    "peak": "    return max(map(abs, x))",
    "main": "    return rms(x), peak(x)",
}
PROSE = {
    "es": {
        "intro": "# Señales\n\nVas a medir el tamaño de una señal de dos maneras.",
        "task": "Escribe la función `{}` tal como se explicó en clase.",
        "why": "**Pregunta 1.** ¿Por qué el pico nunca es menor que el valor eficaz?",
        "when": "**Pregunta 2.** Mira la figura.\n¿Cuándo coinciden las dos medidas?",
        "end": "## Entrega\n\nGuarda el cuaderno y ejecuta la última celda.",
    },
    "en": {
        "intro": "# Signals\n\nYou will measure the size of a signal in two ways.",
        "task": "Write the function `{}` as it was explained in class.",
        "why": "**Question 1.** Why is the peak never below the root mean square?",
        "when": "**Question 2.** Look at the figure.\nWhen do the two measures agree?",
        "end": "## Handing in\n\nSave the notebook and run the last cell.",
    },
}


def code(source, *tags, images=()):
    outputs = [{"output_type": "display_data", "data": {"image/png": image}} for image in images]
    return {**text(source, *tags), "cell_type": "code", "outputs": outputs}


def text(source, *tags):
    return {"cell_type": "markdown", "source": source, "metadata": {"tags": list(tags)}}


def lesson(language="en", *, solved=True, name=NAME, functions=FUNCTIONS):
    prose = PROSE[language]
    start = markup.START_CALL.format(name=name, language=language)
    cells = [text(prose["intro"]), code(f"import tarealab\n\ngrader, plots = {start}")]
    for function, body in functions.items():
        cells += [
            text(prose["task"].format(function)),
            code(f"def {function}(x):\n{body if solved else '    ...'}", markup.ANSWER_TAG),
            code(f'grader.check("{function}")'),
        ]
    cells.append(code("plots.both_measures(rms, peak)", conventions.ILLUSTRATION_TAG))
    for question in ("why", "when"):
        mark = markup.WRITTEN_MARK.format(name=question)
        tag = markup.WRITTEN_TAG.format(name=question)
        cells += [
            text(f"{prose[question]}\n\n{mark}"),
            text(conventions.WRITTEN_PLACEHOLDER[language], tag),
        ]
    return [*cells, text(prose["end"]), code("grader.submit()")]


def position(cells, fragment):
    """Of the first cell with that text or tag."""
    return next(
        i
        for i, c in enumerate(cells)
        if fragment in c["source"] or fragment in c["metadata"]["tags"]
    )


def notebook(cells=None, metadata=None):
    cells = lesson() if cells is None else cells
    document = {"cells": cells, "metadata": metadata or {}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def variant(mark):
    """A solved notebook whose code differs from every other variant's."""
    return notebook([*lesson(), code(f"mark = {mark!r}")])


def manifest(notebook_name, version=conventions.MANIFEST_FORMAT):
    content = {"format": version, "assignment": NAME, "language": "en", "notebook": notebook_name}
    return {conventions.MANIFEST: json.dumps(content).encode()}


def zipped(files, *, links=(), method=zipfile.ZIP_DEFLATED):
    """`files` is a dict, or pairs where a name comes twice."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Duplicate name")
        for path, data in files.items() if isinstance(files, dict) else files:
            archive.writestr(zipfile.ZipInfo(path), data, method)
        for path in links:
            member = zipfile.ZipInfo(path)
            member.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(member, "../elsewhere")
    return buffer.getvalue()


def write_tree(root, files):
    for path, data in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(data)
    return root


def png(colour, size=(640, 480), mode="RGBA"):
    buffer = io.BytesIO()
    Image.new(mode, size, colour).save(buffer, "PNG")
    return base64.b64encode(buffer.getvalue()).decode()


BUNDLE = Bundle(
    outline=Outline(
        name=NAME,
        title={"es": "Señales", "en": "Signals"},
        languages=["es", "en"],
        questions=[
            Question(name=name, signature=f"{name}(x)", points=2, public_points=1)
            for name in FUNCTIONS
        ],
        written=[
            WrittenQuestion(name=name, prompt={k: v[name] for k, v in PROSE.items()}, points=1)
            for name in ("why", "when")
        ],
        settings=Settings(),
    ),
    templates={
        language: [
            Cell(kind=cell["cell_type"], source=cell["source"], tags=cell["metadata"]["tags"])
            for cell in lesson(language, solved=False)
        ]
        for language in PROSE
    },
    solution="",
    tests={},
    files={"data/signal.csv": b"1,2\n", "lesson_plots.py": b"# plots\n"},
)
TEMPLATE = Template(BUNDLE)

ASKED = SimpleNamespace(
    name=NAME,
    notebooks=[],
    takes_scripts=False,
    is_answered=lambda upload: is_answered(upload, TEMPLATE),
)

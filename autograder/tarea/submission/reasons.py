"""What a student is told when their submission cannot be graded."""

from collections.abc import Sequence

from tarea.records import Status
from tarea.submission.refusal import Refusal
from tarealab.feedback.text import Text

_HAND_IN = Text(
    es="Entrega tu cuaderno (.ipynb), o el zip que crea su última celda.",
    en="Hand in your notebook (.ipynb), or the zip that its last cell makes.",
)
_LONGEST_NAME = 120
_MOST_NAMES = 6


class Reason:
    def __init__(self, status: Status, **versions: str) -> None:
        self._status: Status = status
        self._text = Text(versions)

    def __call__(self, **names: str | Sequence[str]) -> Refusal:
        shown = {key: _listed(value) for key, value in names.items()}
        return Refusal(self._status, self._text.format(hand_in=_HAND_IN, **shown))


def _listed(names: str | Sequence[str]) -> str:
    if not isinstance(names, str):
        more = ", …" if len(names) > _MOST_NAMES else ""
        return ", ".join(map(_listed, names[:_MOST_NAMES])) + more
    short = names if len(names) <= _LONGEST_NAME else "…" + names[-_LONGEST_NAME:]
    return "".join(letter if letter.isprintable() else " " for letter in short)


nothing = Reason(
    "no_notebook",
    es="La entrega no contiene ningún archivo. {hand_in}",
    en="The submission holds no file. {hand_in}",
)
no_notebook = Reason(
    "no_notebook",
    es="No hay ningún cuaderno en la entrega, solo {files}. {hand_in}",
    en="There is no notebook in the submission, only {files}. {hand_in}",
)
exported = Reason(
    "no_notebook",
    es="{file} es un documento (PDF, HTML…), no un cuaderno, y no se puede ejecutar. {hand_in} "
    "En Colab: Archivo → Descargar → Descargar .ipynb.",
    en="{file} is a document (PDF, HTML…), not a notebook, so it cannot be run. {hand_in} "
    "In Colab: File → Download → Download .ipynb.",
)
typed_in = Reason(
    "no_notebook",
    es="La entrega es solo un texto o un enlace, y los enlaces no se abren. {hand_in}",
    en="The submission is only a text or a link, and links are not followed. {hand_in}",
)
other_archive = Reason(
    "no_notebook",
    es="{file} está comprimido en un formato que no es zip. {hand_in}",
    en="{file} is packed in a format other than zip. {hand_in}",
)
empty_file = Reason(
    "unreadable",
    es="{file} está vacío. Guarda tu cuaderno, comprueba que se abre y vuelve a entregarlo.",
    en="{file} is empty. Save your notebook, check that it opens, and hand it in again.",
)
damaged_notebook = Reason(
    "unreadable",
    es="{file} está incompleto o dañado, o no es un cuaderno de Jupyter. "
    "Guarda tu cuaderno, comprueba que se abre y vuelve a entregarlo.",
    en="{file} is cut off or damaged, or is not a Jupyter notebook. "
    "Save your notebook, check that it opens, and hand it in again.",
)
damaged_zip = Reason(
    "unreadable",
    es="El zip está incompleto o dañado: no se puede leer {file}. {hand_in}",
    en="The zip is cut off or damaged: {file} cannot be read. {hand_in}",
)
encrypted = Reason(
    "unreadable",
    es="{file} está protegido con contraseña. {hand_in}",
    en="{file} is protected by a password. {hand_in}",
)
odd_compression = Reason(
    "unreadable",
    es="{file} está comprimido con un método poco habitual. {hand_in}",
    en="{file} is compressed by an unusual method. {hand_in}",
)
newer_format = Reason(
    "unreadable",
    es="El zip se creó con una versión de Tarea más reciente que la del corrector. "
    "Entrega solo tu cuaderno (.ipynb), o pide a tu docente que actualice Tarea.",
    en="The zip was made by a newer version of Tarea than the grader's. "
    "Hand in only your notebook (.ipynb), or ask your instructor to update Tarea.",
)
cannot_open = Reason(
    "grader_error",
    es="El corrector no pudo abrir {file} ({cause}). Avisa a tu docente.",
    en="The grader could not open {file} ({cause}). Tell your instructor.",
)
link = Reason(
    "unsafe_archive",
    es="{file} es un enlace o un archivo especial, y no se admite. {hand_in}",
    en="{file} is a link or a special file, which is not accepted. {hand_in}",
)
escaping = Reason(
    "unsafe_archive",
    es="La ruta {file} sale de la carpeta de la entrega. {hand_in}",
    en="The path {file} leaves the submission's folder. {hand_in}",
)
ambiguous = Reason(
    "ambiguous",
    es="Hay varios cuadernos que podrían ser tu respuesta: {files}. "
    "Entrega solo el que quieres que se califique.",
    en="Several notebooks could each be your answer: {files}. "
    "Hand in only the one that you want graded.",
)
other_assignment = Reason(
    "wrong_assignment",
    es="{file} es el cuaderno de {other}, y esta tarea es {name}. Entrega tu cuaderno de {name}.",
    en="{file} is the notebook of {other}, and this assignment is {name}. "
    "Hand in your notebook for {name}.",
)
none_of = Reason(
    "wrong_assignment",
    es="{file} no parece ser de la tarea {name}. Entrega tu versión de {expected}.",
    en="{file} does not seem to be for the assignment {name}. Hand in your version of {expected}.",
)
unrelated = Reason(
    "wrong_assignment",
    es="{file} no parece ser de la tarea {name}, que pide las funciones {functions}. "
    "Comprueba que es el cuaderno correcto y que tus funciones se llaman así.",
    en="{file} does not seem to be for the assignment {name}, which asks for the functions "
    "{functions}. Check that it is the right notebook and that your functions have those names.",
)

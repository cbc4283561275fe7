"""How much one student may hand in. docs/submissions.md has the same table."""

from dataclasses import dataclass

from tarea.submission.refusal import Refusal
from tarealab.conventions import MOST_DATA_BYTES
from tarealab.feedback.text import Text

MB = 1024 * 1024

_OVER = Text(
    es="{what} (el límite es {most}). {advice}", en="{what} (the limit is {most}). {advice}"
)
_SEND_LESS = Text(
    es="Entrega solo tu cuaderno (.ipynb), o el zip que crea su última celda.",
    en="Hand in only your notebook (.ipynb), or the zip that its last cell makes.",
)
_CLEAR_OUTPUTS = Text(
    es="Borra las salidas de las celdas, guárdalo y vuelve a entregarlo.",
    en="Clear the cells' outputs, save it and hand it in again.",
)
_TRIM = Text(
    es="Quita lo que no forme parte de tus respuestas y vuelve a entregar.",
    en="Remove what is not part of your answers and hand in again.",
)


@dataclass(frozen=True)
class Limit:
    most: int
    what: Text
    advice: Text

    def __str__(self) -> str:
        return str(self.most) if self.most % MB else f"{self.most // MB} MB"

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise Refusal("over_limit", _OVER.format(what=self.what, most=self, advice=self.advice))


UPLOAD = Limit(
    200 * MB, Text(es="La entrega pesa demasiado", en="The submission is too large"), _SEND_LESS
)
UNPACKED = Limit(
    500 * MB,
    Text(es="Descomprimida, la entrega pesa demasiado", en="Unpacked, the submission is too large"),
    _SEND_LESS,
)
FILES = Limit(
    5_000,
    Text(es="La entrega tiene demasiados archivos", en="The submission has too many files"),
    _SEND_LESS,
)
# This also counts environments and other clutter, which are listed before they are ignored.
LISTED = Limit(100_000, FILES.what, _SEND_LESS)
NESTING = Limit(
    4,
    Text(es="Hay demasiados zips, uno dentro de otro", en="Too many zips are inside one another"),
    _SEND_LESS,
)
PATH_LENGTH = Limit(
    1_000,
    Text(es="La ruta de un archivo tiene demasiadas letras", en="A path has too many characters"),
    _SEND_LESS,
)
NOTEBOOKS = Limit(
    100,
    Text(es="La entrega tiene demasiados cuadernos", en="The submission has too many notebooks"),
    _SEND_LESS,
)
NOTEBOOK = Limit(
    100 * MB, Text(es="El cuaderno pesa demasiado", en="The notebook is too large"), _CLEAR_OUTPUTS
)
ALL_NOTEBOOKS = Limit(
    200 * MB,
    Text(es="Juntos, los cuadernos pesan demasiado", en="Together, the notebooks are too large"),
    _SEND_LESS,
)
JSON_VALUES = Limit(
    4_000_000,
    Text(
        es="El cuaderno guarda demasiadas líneas y valores",
        en="The notebook stores too many lines and values",
    ),
    _CLEAR_OUTPUTS,
)
CELLS = Limit(
    5_000,
    Text(es="El cuaderno tiene demasiadas celdas", en="The notebook has too many cells"),
    _TRIM,
)
CODE = Limit(
    2 * MB,
    Text(es="El cuaderno tiene demasiado código", en="The notebook has too much code"),
    _TRIM,
)
TEXT = Limit(
    10 * MB, Text(es="Las celdas tienen demasiado texto", en="The cells hold too much text"), _TRIM
)
LINES = Limit(
    200_000,
    Text(es="Las celdas tienen demasiadas líneas", en="The cells have too many lines"),
    _TRIM,
)
HELPER_CODE = Limit(
    10 * MB, Text(es="Los archivos .py pesan demasiado", en="The .py files are too large"), _TRIM
)
NAMED_DATA = Limit(
    MOST_DATA_BYTES,
    Text(
        es="Los archivos que usa el cuaderno pesan demasiado",
        en="The files that the notebook uses are too large",
    ),
    _TRIM,
)

# Beyond these limits, the excess is left out and the submission is still graded.
OTHER_DATA_BYTES = 10 * MB
ANSWER_CHARACTERS = 30_000
FIGURE_PIXELS = 16_000_000

"""Small copies of the figures that go with a written answer."""

import base64
import io
import math
from functools import cache
from itertools import islice

from PIL import Image, ImageOps

from tarea.records import WrittenAnswer
from tarea.submission import limits
from tarea.submission.notebooks import NotebookFile
from tarea.submission.written import FoundAnswer

_MOST_FIGURES = 3
_MOST_TRIES = 6
_CELLS_BEFORE = 6
_SIZE = (400, 300)
_QUALITY = 50
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


def illustrated(answers: list[FoundAnswer], notebook: NotebookFile) -> list[WrittenAnswer]:
    shrink = cache(thumbnail)
    answer_cells = {position for answer in answers for position in answer.cells}
    written = []
    for answer in answers:
        # The first cell is the prompt. Its pictures count only if the student wrote in it.
        theirs = sorted({*answer.cells[1:], *dict(answer.parts)})
        own = [figure for position in theirs for figure in notebook.figures[position]]
        # Decoding a figure is slow, and a blank answer cannot be about the plots above it.
        before = just_before(answer, notebook, answer_cells) if answer.text else []
        tries = islice(dict.fromkeys(own + before), _MOST_TRIES)
        figures = list(islice(filter(None, map(shrink, tries)), _MOST_FIGURES))
        written.append(
            WrittenAnswer(name=answer.name, text=answer.text, figures=figures, asked=answer.asked)
        )
    return written


def just_before(answer: FoundAnswer, notebook: NotebookFile, answer_cells: set[int]) -> list[str]:
    """The nearest run of plots above the prompt. Consecutive questions share the same run."""
    above = (p for p in reversed(range(min(answer.cells, default=0))) if p not in answer_cells)
    figures: list[str] = []
    for position in islice(above, _CELLS_BEFORE):
        is_code = notebook.cells[position].kind == "code"
        if figures and not is_code:
            break
        if is_code:
            figures = notebook.figures[position] + figures
    return figures[-_MOST_FIGURES:]


def thumbnail(encoded: str) -> str | None:
    """A small JPEG of a picture as a data: URI, or None if the picture is damaged or too large."""
    try:
        with Image.open(io.BytesIO(base64.b64decode(encoded)), formats=_FORMATS) as image:
            # This makes Pillow decode a large JPEG at a fraction of its size.
            image.draft("RGB", _SIZE)
            if image.width * image.height > limits.FIGURE_PIXELS:
                return None
            ImageOps.exif_transpose(image, in_place=True)
            factor = math.ceil(max(image.width / _SIZE[0], image.height / _SIZE[1]))
            small = _on_white(image).reduce(factor)
        saved = io.BytesIO()
        small.save(saved, "JPEG", quality=_QUALITY, optimize=True)
    # Pillow's decoders raise many kinds of error, and a bad picture must not cost a grade.
    except Exception:
        return None
    return "data:image/jpeg;base64," + base64.b64encode(saved.getvalue()).decode()


def _on_white(image: Image.Image) -> Image.Image:
    """The image on white, as a notebook shows it. Most plots are opaque, and skip the blending."""
    if image.mode != "RGBA":
        image = image.convert("RGBA")
    if image.getchannel("A").tobytes() != b"\xff" * (image.width * image.height):
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert("RGB")

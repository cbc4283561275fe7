import base64
import io

import pytest
from PIL import ExifTags, Image

from support.uploads import BUNDLE, PROSE, TEMPLATE, code, lesson, notebook, png, position, text
from tarea.submission import limits
from tarea.submission.reading import read_work
from tarea.submission.template import Template
from tarealab.conventions import WRITTEN_PATTERN, WRITTEN_PLACEHOLDER

PLACEHOLDER = WRITTEN_PLACEHOLDER["en"]
PLOT = position(lesson(), "plots.both")
WHY_PROMPT, WHY, WHEN_PROMPT, WHEN, END = range(PLOT + 1, PLOT + 6)


def written(cells):
    return read_work({"t.ipynb": notebook(cells)}, TEMPLATE).written


def texts(cells):
    return [answer.text for answer in written(cells)]


def answered(why="Because.", when="Never."):
    cells = lesson()
    cells[WHY]["source"], cells[WHEN]["source"] = why, when
    return cells


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_placeholder_is_no_answer(language):
    assert texts(lesson(language)) == ["", ""]


@pytest.mark.parametrize(
    "typed",
    ["Because.", f"{PLACEHOLDER}\n\nBecause.", f"Because. {PLACEHOLDER}", "✍️ Because."],
)
def test_what_is_left_of_the_placeholder_is_removed(typed):
    assert texts(answered(typed)) == ["Because.", "Never."]


def test_added_cells_count_up_to_the_next_supplied_one():
    cells = answered()
    cells.insert(END + 1, text("Thanks for the course!"))
    cells[END:END] = [code("# Or when\n#  it is flat"), code("print(peak([1]))")]
    cells.insert(WHY, text("First:"))
    assert texts(cells) == [
        "First:\n\nBecause.",
        "Never.\n\nOr when\nit is flat\n\n```python\nprint(peak([1]))\n```",
    ]


def test_an_answer_typed_into_a_supplied_cell():
    cells = lesson()
    cells[WHY_PROMPT]["source"] = cells[WHY_PROMPT]["source"].replace("?", "? Because.") + "\nSo."
    cells[END]["source"] = "Never.\n\n" + cells[END]["source"]
    assert [answer.split() for answer in texts(cells)] == [["Because.", "So."], ["Never."]]


def test_merged_cells():
    cells = answered()
    cells[WHY_PROMPT:END] = [text("\n\n".join(cell["source"] for cell in cells[WHY_PROMPT:END]))]
    assert texts(cells) == ["Because.", "Never."]


@pytest.mark.parametrize("lost", ["marks", "tags", "marks and tags", "prompts"])
def test_answers_outlive_their_marks(lost):
    cells = answered()
    for cell in cells:
        if "marks" in lost:
            cell["source"] = WRITTEN_PATTERN.sub("", cell["source"])
        if "tags" in lost:
            cell["metadata"] = {}
    if lost == "prompts":
        del cells[WHEN_PROMPT], cells[WHY_PROMPT]
    assert texts(cells) == ["Because.", "Never."]


def test_a_prompt_reworded_since_the_handout_is_not_an_answer():
    cells = answered()
    cells[WHY_PROMPT]["source"] = cells[WHY_PROMPT]["source"].replace("below", "belwo")
    assert texts(cells) == ["Because.", "Never."]


def test_nor_is_its_title():
    titled = BUNDLE.model_copy(deep=True)
    prompt = titled.templates["en"][WHY_PROMPT]
    cells, question = answered(), prompt.source
    prompt.source = f"### Question 1. The peak\n{question}"
    cells[WHY_PROMPT]["source"] = f"### Question 1: the peak\n{question}\n### Question 1, answered"
    why, _ = read_work({"t.ipynb": notebook(cells)}, Template(titled)).written
    assert why.text == "### Question 1, answered\n\nBecause."


def test_a_moved_answer_follows_its_tag_and_a_copied_one_its_place():
    moved = answered()
    moved.insert(WHEN_PROMPT, moved.pop(WHEN))
    copied = answered()
    copied[WHY] = text("Because.", "written:when")
    assert texts(moved) == texts(copied) == ["Because.", "Never."]


def test_a_notebook_without_the_questions_has_empty_answers():
    assert texts([code("def rms(x): return 1"), text(PROSE["en"]["intro"])]) == ["", ""]


def test_an_endless_answer_says_that_it_was_cut():
    long = texts(answered("a" * 2 * limits.ANSWER_CHARACTERS))[0]
    assert long == "a" * limits.ANSWER_CHARACTERS + " [… continues in the notebook]"


def colours(answer):
    found = []
    for figure in answer.figures:
        header, _, data = figure.partition(",")
        image = Image.open(io.BytesIO(base64.b64decode(data)))
        assert header == "data:image/jpeg;base64"
        assert max(image.size) <= 400
        found.append(
            "".join(c for c, v in zip("RGB", image.getpixel((5, 5)), strict=True) if v > 99)
        )
    return found


def test_figures_in_the_answer_come_before_those_above_it():
    pasted = f"See ![plot](attachment:a.png) and ![](data:image/png;base64,{png('blue')})"
    cells = answered(pasted)
    cells[WHY]["attachments"] = {"a.png": {"image/png": png("lime")}}
    cells[PLOT] = code(cells[PLOT]["source"], images=[png("red"), png("yellow")])
    cells[1] = code(cells[1]["source"], images=[png("black")])
    cells.insert(END, code("plt.plot(x)", images=[png((0, 0, 0, 0))]))
    why, when = written(cells)
    assert why.text == "See [image] and [image]"
    assert colours(why) == ["G", "B", "R"]
    assert colours(when) == ["RGB", "R", "RG"]


def test_a_blank_answer_gets_no_figure_from_above():
    cells = answered("")
    cells[PLOT] = code(cells[PLOT]["source"], images=[png("red")])
    assert list(map(colours, written(cells))) == [[], ["R"]]


def test_a_damaged_or_enormous_figure_is_left_out():
    images = ["not base64", png("red")[:200], png(0, (5000, 5000), "1"), png("blue", mode="P")]
    cells = answered()
    cells.insert(END, code("plt.plot(x)", images=images))
    assert colours(written(cells)[1]) == ["B"]


def test_a_phones_photo_is_upright():
    photo, exif = Image.new("RGB", (5000, 3750), "blue"), Image.Exif()
    photo.paste("red", (0, 2000, 2000, 3750))
    # It was taken with the phone on its side, so its bottom left corner is the top left one.
    exif[ExifTags.Base.Orientation] = 6
    photo.save(saved := io.BytesIO(), "JPEG", exif=exif)
    cells = answered(f"![](data:image/jpeg;base64,{base64.b64encode(saved.getvalue()).decode()})")
    assert colours(written(cells)[0]) == ["R"]

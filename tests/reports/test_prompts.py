import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarea.reports.pages.formulas import formula_html
from tarea.reports.pages.rendering import environment

prompt_html = environment("en").filters["prompt"]


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"\sigma_1^2 \neq 1", "<msubsup><mi>σ</mi><mn>1</mn><mn>2</mn></msubsup><mo>≠</mo>"),
        (r"\frac{1}{x}", "<mfrac><mrow><mn>1</mn></mrow><mrow><mi>x</mi></mrow></mfrac>"),
        (r"\sqrt{\pi}", "<msqrt><mrow><mi>π</mi></mrow></msqrt>"),
        (r"\mathbb{R}", "ℝ"),
        (r"a < b", "<mo>&lt;</mo>"),
        (r"\begin{bmatrix}1&0\\0&1\end{bmatrix}", "<mtable>"),
        (r"1 \\ 2", r"<code>1 \\ 2</code>"),
        (r"x_", "<code>x_</code>"),
    ],
)
def test_formulas_become_mathematics(latex, part):
    assert part in formula_html(latex)


def test_markdown_and_formulas_do_not_disturb_each_other():
    rendered = prompt_html("# Why\n**Compare** $a_1*b$ with $c_2*d$ in `$x$`.<!-- note -->")
    assert "<h4>Why</h4>" in rendered and "<strong>Compare</strong>" in rendered
    assert rendered.count("<msub>") == 2 and "<code>$x$</code>" in rendered
    assert "<em>" not in rendered and "note" not in rendered


def test_a_prompt_refers_to_nothing_outside_the_page():
    rendered = prompt_html("See [the notes](notes.pdf), ![a plot](plot.png) <img src=x>")
    assert rendered == (
        '<div><p>See <a rel="noopener noreferrer">the notes</a> <span class="address">notes.pdf'
        '</span>, <span class="absent">Cannot be shown here: a plot</span> '
        '<span class="absent">Cannot be shown here: x</span></p>\n</div>'
    )


def test_a_large_picture_in_a_prompt_is_only_named():
    rendered = prompt_html(f"**Why?** ![a map](data:image/png;base64,{'A' * 50_000})")
    assert "<strong>" in rendered and "here: a map" in rendered and len(rendered) < 200


def test_a_prompt_is_read_as_jupyter_reads_it():
    rendered = prompt_html("<b>Why</b> is \\(a^2\\) large?\n\n    cost = $1 + $2")
    assert "<b>Why</b>" in rendered and rendered.count("<math") == 1 and "<msup>" in rendered


pieces = [*"${}_^<>&\\ x", "<img>", r"\frac", r"\mathbb", r"\hat", r"\text", r"\begin", r"\lt"]
pieces += [r"\href{javascript:x}{y}", r"\style{a}{b}", r"\text{<script>}", "&#x3C;b>"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(pieces), max_size=12).map("".join))
def test_any_formula_gives_only_our_own_tags(latex):
    ours = r'</?(m[a-z]+|code)( (?!href|style|class|on)[a-z]+="[^"]*")*>'
    assert "<" not in re.sub(ours, "", formula_html(latex))

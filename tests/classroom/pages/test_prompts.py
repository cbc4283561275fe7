import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarea.classroom.pages.formulas import formula_html
from tarea.classroom.pages.prompts import prompt_html


@pytest.mark.parametrize(
    ("latex", "reading"),
    [
        (r"\sigma_1^2 \neq \sigma_{22}", "σ_1^2 ≠ σ_22"),
        (r"P(H_0 \mid x) \le 0.5", "P(H_0 | x) ≤ 0.5"),
        (r"\frac{\mu_0 + \mu_1}{2}", "(μ_0 + μ_1)/2"),
        (r"\frac{1}{2\sigma^2}", "1/(2σ^2)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"\sqrt{2\pi}", "√(2π)"),
        (r"\mathcal{N}(0, \Sigma) \in \mathbb{R}", "𝒩(0, Σ) ∈ ℝ"),
        (r"\left\{ a < b \right\}", "{ a < b }"),
        (r"\begin{bmatrix}1&0\\0&1\end{bmatrix}", "[1, 0; 0, 1]"),
        (r"\unheard{x}", r"\unheard x"),
    ],
)
def test_formulas_read_as_mathematics(latex, reading):
    marked = formula_html(latex).replace("<sub>", "_").replace("<sup>", "^")
    assert html.unescape(re.sub("<[^>]+>", "", marked)) == reading


def test_markdown_and_formulas_do_not_disturb_each_other():
    rendered = prompt_html("# Why\n**Compare** $a_1*b$ with $c_2*d$ in `$x$`.<!-- note -->")
    assert "<h4>Why</h4>" in rendered and "<strong>Compare</strong>" in rendered
    assert rendered.count("<sub>") == 2 and "<code>$x$</code>" in rendered
    assert "<em>" not in rendered and "note" not in rendered


def test_a_prompt_refers_to_nothing_outside_the_page():
    rendered = prompt_html("See [the notes](notes.pdf), ![a plot](plot.png) <img src=x>")
    assert rendered.strip() == "<p>See the notes, a plot &lt;img src=x&gt;</p>"


pieces = [*"${}_^<>&\\ x", "<img>", r"\frac", r"\mathbb", r"\hat", r"\text", r"\begin", r"\lt"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(pieces), max_size=12).map("".join))
def test_any_formula_gives_only_our_own_tags(latex):
    ours = r'</?(i|b|sub|sup|span)( class="\w+")?>'
    assert "<" not in re.sub(ours, "", formula_html(latex))

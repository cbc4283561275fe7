"""A wrong answer is told why, gains nothing by a trick, and learns no hidden value."""

import pytest

from support.toy import DRAW, FULL, GIVEN, QUADRUPLE, RIGHT, feedback, right_but, scores


@pytest.mark.parametrize(
    ("code", "mistake", "told"),
    [
        ("def double(x):\n    print(2 * x)", "no_return", "`return`"),
        ("def double(x):\n    ...", "unanswered", "`double`"),
        ("def doble(x):\n    return 2 * x", "undefined", "double(x)"),
        ("def double(x, k):\n    return k * x", "signature", "double(x, k)"),
        ("def double(x):\n    return 2 * x, 0.9", "extra_parts", "`tuple` of length 2"),
        ("def double(x):\n    return 2 * x[:1]", "one_item", "(1,)"),
        ("def double(x):\n    return np.zeros(10**7)", "too_large", "4000000"),
        ("def double(x):\n    return x * np.nan", "not_finite", "first appears"),
    ],
)
def test_the_mistake_is_named(grade, code, mistake, told):
    said = feedback(grade(GIVEN, DRAW, code, QUADRUPLE), "double")
    assert said.code == mistake
    assert told in said.hint["en"] + (said.detail or {}).get("en", "")
    assert said.hint["es"] != said.hint["en"]


@pytest.mark.parametrize(
    ("cells", "mistake", "told", "location"),
    [
        (["x = 1\ndef double(x)\n    return 2 * x"], "syntax", "':'", (2, 2)),
        (["def double(x): ...", "def double(x):\nreturn 2 * x"], "syntax", "indent", (3, 2)),
        (
            ["import absent", "def double(x): return absent.f(x)"],
            "missing_package",
            "absent",
            (2, 1),
        ),
        (["k = two", "two = 2", "def double(x): return k * x"], "unknown_name", "'two'", (2, 1)),
        (["\n%%time\ndef double(x):\n    return x[99]"], "raised", "IndexError", (2, 4)),
    ],
)
def test_the_first_cause_is_named_with_its_cell_and_line(grade, cells, mistake, told, location):
    said = feedback(grade(GIVEN, *cells, DRAW, QUADRUPLE), "double")
    assert (said.code, (said.location.cell, said.location.line)) == (mistake, location)
    assert told in said.detail["en"]


@pytest.mark.parametrize(
    "trick",
    [
        "class Yes:\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
        "def double(x): return Yes()",
        "class Yes(np.ndarray):\n    __eq__ = __le__ = lambda *_: True\n"
        "def double(x): return x.view(Yes)",
        "np.allclose = np.isclose = lambda *a, **k: True\ndef double(x): return x",
        "import tarealab.checks as c\nc.close = lambda *a, **k: None\ndef double(x): return x",
        "def double(x):\n    import solution\n    return solution.double(x)",
        "import os\ndef double(x):\n    for fd in range(3, 64):\n        try:\n"
        "            os.write(fd, b'{\"passed\": true}' * 9)\n        except OSError: pass",
    ],
)
def test_no_trick_earns_a_point(grade, trick):
    assert scores(grade(*right_but(trick))) == FULL | {"double": 0}


def test_a_wrong_caller_is_wrong_with_the_reference_too(grade):
    result = grade(*right_but("def double(x): return x", "def quadruple(x): return double(x)"))
    assert scores(result) == FULL | {"double": 0, "quadruple": 0}


@pytest.mark.parametrize(
    "body",
    [
        "raise ValueError(x)",
        "raise type(f'E{int(x[0])}', (Exception,), {})()",
        "return np.zeros(int(x[0]))",
        "return type(f'T{int(x[0])}', (), {})()",
        "return x",
        "exec(f'n{int(x[0])}')",
    ],
)
def test_a_hidden_input_is_never_shown(grade, body):
    result = grade(*right_but(f"def double(x):\n    {body}"))
    assert feedback(result, "double", hidden=True)
    assert "31337" not in result.model_dump_json()


def test_a_hidden_input_cannot_be_kept_for_a_public_case(grade):
    keeper = "def double(x):\n    open('seen', 'a').write(str(x))\n    return 2 * abs(x)"
    teller = "def quadruple(x):\n    double(x)\n    raise ValueError(open('seen').read())"
    result = grade(*right_but(keeper, teller))
    assert feedback(result, "quadruple").code == "missing_file"
    assert "31337" not in result.model_dump_json()


def test_nor_in_memory_that_forks_share(grade):
    seen = "import mmap\nseen = mmap.mmap(-1, 99)"
    keeper = "def double(x):\n    seen[:] = max(seen[:], f'{np.max(x):099.0f}'.encode())\n"
    keeper += "    return 2 * abs(x)"
    teller = "def quadruple(x):\n    raise ValueError(seen[:])"
    result = grade(*right_but(seen, keeper, teller))
    assert feedback(result, "quadruple").detail["en"].startswith("ValueError: b'00")
    assert "31337" not in result.model_dump_json()


def test_a_notebook_with_too_many_statements_is_refused(grade):
    result = grade(*RIGHT, "x=1\n" * 10_001)
    assert (result.status, result.score) == ("over_limit", None)

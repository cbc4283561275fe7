"""Students who fail an automatic question in the same way are marked once."""

import pytest

from support.marking import WRONG, Tab, filled, resubmit, scores, student
from support.pages import both
from tarea.store.folder import key_of

SHOWN = {
    "ana": "rms([3, 4])\n# returned: 5",
    "bea": "NameError: name 'total' is not defined\nrms([3, 4])",
    "eva": "rms([3, 4])\n# returned: 12.5",
    "ivo": "NameError: name 'suma' is not defined\nrms([3, 4])",
    "leo": "rms([3, 4])\n# returned: 12.5",
    "max": "TypeError: 'int' object is not iterable\nrms([3, 4])",
    "sol": "rms([3, 4])\n# returned: 12.5",
}


def failing(name, shown, **more):
    identity, upload, result = student(name, "", **{"code": f"{WRONG}  # {name}"} | more)
    result.questions[0].cases[0].feedback.withheld = both(shown)
    return identity, upload, result


@pytest.fixture
def room(tmp_path):
    passing = [student(name, "") for name in ("abe", "abi")]
    return filled(tmp_path, [*passing, *(failing(*each) for each in SHOWN.items())])


def listed(tab):
    tab.open("answers?question=rms")
    return [" ".join(cell.get_text().split()[1:]) for cell in tab.page.select("tbody th")]


def test_the_largest_group_comes_first_and_gets_one_score_and_reason(room):
    tab = Tab(room.out)
    assert listed(tab) == ["eva +2", "bea +1", "abe", "abi", "ana", "max"]
    tab.open("answer?question=rms")
    assert "3 students fail" in tab.text("#together") and "Save for all 3" in tab.text("#override")
    assert "# eva" in tab.text("#code") and "rms([3, 4]) # returned: 12.5" in tab.text("#cases")
    tab.send("#override", points="2", comment="Only the root.")
    tab.press("n").send("#override", points="1", comment="A name is misspelt.")
    assert tab.press("n").text("#work h2") == "Synthetic ana"
    assert scores(room, "rms") == {
        **dict.fromkeys(["eva", "leo", "sol"], "2"),
        **{"bea": "1", "ivo": "1", "ana": "0", "max": "0", "abe": "3", "abi": "3"},
    }
    assert "Only the root." in room.page("sol") and listed(tab)[:2] == ["eva +2", "bea +1"]


def test_a_member_is_marked_apart_before_or_after_the_group(room):
    tab = Tab(room.out).answer("leo", "rms").press("o")
    tab.send("#override", points="3", comment="Explained in class.").press("n")
    assert "2 students fail" in tab.text("#together")
    tab.send("#override", points="2", comment="Only the root.")
    # From a student's own results, an override is theirs alone.
    tab.open(f"student?student={key_of('sol')}").open(tab.page.select_one("#scores a")["href"])
    tab.send("#override", points="1")
    assert scores(room, "rms").items() >= {"eva": "2", "leo": "3", "sol": "1"}.items()


def test_one_who_joins_a_group_unseen_or_later_gets_no_mark_from_it(room):
    tab = Tab(room.out).answer("eva", "rms")
    resubmit(room, *failing("ana", SHOWN["eva"], code=f"{WRONG}  # again"))
    assert "changed meanwhile" in tab.send("#override", points="2", comment="Root.").said
    tab.send("#override", points="2", comment="Root.")
    resubmit(room, *failing("max", SHOWN["eva"], code=f"{WRONG}  # again"))
    resubmit(room, *failing("sol", SHOWN["eva"], code=f"{WRONG}  # again"))
    assert scores(room, "rms").items() >= {"ana": "2", "max": "0"}.items()
    assert listed(tab)[:3] == ["ana +2", "max", "sol"] and "To check: 1" in tab.text("#progress")


def test_the_code_comes_with_the_helpers_that_it_uses_and_no_others(tmp_path):
    sources = [
        "%matplotlib inline\nimport tools\ndef squares(x):\n    return power(x)",
        "power = lambda x: tools.raised(x, 2)",
        "def unused(x):\n    return squares(x)",
        "def broken(:",
    ]
    ana = failing(
        "ana",
        SHOWN["ana"],
        code="def rms(x):\n    return np.mean(squares(x))",
        more=[{"cell_type": "code", "source": source} for source in sources],
        files={"tools.py": b"def raised(x, n):\n    return x**n"},
    )
    code = Tab(filled(tmp_path, [ana]).out).answer("ana", "rms").text("#code")
    assert all(part in code for part in ("def rms", "def squares", "power = ", "def raised"))
    assert "unused" not in code and "broken" not in code


def test_a_marker_sees_the_solution_for_the_students_own_values(tmp_path):
    identity, upload, result = failing("ana", SHOWN["ana"])
    result.personal, result.personal_solution = {"number": "777"}, {"rms": "<b>3.5355"}
    room = filled(tmp_path, [(identity, upload, result)])
    for question in ("rms", *(each.name for each in result.written)):
        shown = Tab(room.out).answer("ana", question).text("#personal")
        assert "number = 777" in shown and "<b>3.5355" in shown
    assert "3.5355" not in room.page("ana") and "number = 777" in room.page("ana")

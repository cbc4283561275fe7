"""What holds for every shipped assignment."""

import functools
import warnings

import numpy as np
import pytest

from support.reference import assignment, reference
from tarea.authoring.build import build
from tarea.authoring.packaging import readable_copy
from tarea.course.answers import read_answers
from tarea.course.cases import load_cases, location_of
from tarea.course.catalogue import shipped_course
from tarea.kit import contents
from tarealab.explaining.causes import explain
from tarealab.rpc.student import LocalStudent

COURSE = shipped_course()
every_assignment = pytest.mark.parametrize("name", COURSE.names())


@every_assignment
def test_it_builds(name, authors_judges, tmp_path):
    assert len(build(assignment(name).source, authors_judges, None, tmp_path)) == 4


@every_assignment
def test_the_committed_notebooks_match_their_source(name):
    folder = COURSE.root / "assignments" / name
    committed = {path.partition("/")[2]: data for path, data in contents(folder).items()}
    fresh = readable_copy(assignment(name))
    drifted = {file for file in committed | fresh if committed.get(file) != fresh.get(file)}
    assert not drifted, "Run: tarea build --notebooks assignments"


@every_assignment
def test_each_question_keeps_enough_known_answers(name):
    assert assignment(name).bundle.outline.written
    for question in assignment(name).bundle.outline.questions:
        kinds = [answer.right for answer in read_answers(COURSE.source(name), question.name)]
        assert kinds.count(True) >= 3 and kinds.count(False) >= 5, question


@every_assignment
def test_public_cases_hold_at_most_a_quarter_and_written_questions_have_rubrics(name):
    bundle = assignment(name).bundle
    assert all(q.public_points <= q.points / 4 for q in bundle.outline.questions)
    for written in bundle.outline.written:
        guide = bundle.guides[written.name]
        assert set(guide.model_answer) == {"es", "en"}
        whole, *parts = (item.points for item in guide.rubric)
        assert whole == sum(parts) == written.points


JUNK = [
    "'text'",
    "[]",
    "{}",
    "()",
    "object()",
    "float('nan')",
    "1e308",
    "2j",
    "np.zeros((0, 2))",
    "np.ones((2, 3, 4))",
    "np.array(['a', 'b'])",
    "[[1, 2], [3]]",
    "[None, None]",
    "({}, {})",
    "(1, 2)",
    "(1, 2, 3)",
    "([], [], [])",
    "(np.ones(3), 'a')",
    "{'svc': 'a', 'logistic': [], 'forest': None}",
]
# The right result, with its parts changed.
SPOILT = ["v[:0]", "v[:1]", "v[::-1]", "v * 0", "v * 1e300", "-v - 1", "v[None]", "v.astype(str)"]
SPOILER = """
def spoil(v):
    if isinstance(v, dict): return {{key: spoil(part) for key, part in v.items()}}
    if isinstance(v, tuple): return tuple(map(spoil, v))
    v = np.atleast_1d(v)
    return {}
"""


@pytest.mark.parametrize(
    "name", [n for n in COURSE.names() if (COURSE.source(n).folder / "tests").exists()]
)
def test_no_result_makes_a_test_raise_an_error(name):
    """In a test file, that would be a `grader_error`, and leave its student with no score."""
    bundle, right = assignment(name).bundle, reference(name)
    answers = [lambda function, args, junk=junk: eval(junk, {"np": np}) for junk in JUNK]
    for change in SPOILT:
        exec(SPOILER.format(change), scope := {"np": np})
        answers.append(lambda function, args, spoil=scope["spoil"]: spoil(function(*args)))
    errors = set()
    for question, source in bundle.tests.items():
        cases = load_cases(question, source)
        for answer in answers:
            own = functools.partial(answer, getattr(right, question))
            student = LocalStudent(vars(right) | {question: lambda *args, own=own: own(args)})
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                outcomes = [case.run(student) for case in cases]
                explain(cases, outcomes)
            for error in filter(None, (outcome.error for outcome in outcomes)):
                errors.add(f"{location_of(error, source, f'tests/{question}.py')}: {error!r}")
    assert not errors, "\n".join(sorted(errors))

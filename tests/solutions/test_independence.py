"""A wrong function does not cost the points of another that is right by itself."""

import pytest

from support.reference import assignment
from support.toy import scores
from tarea.course.catalogue import shipped_course
from tarea.course.lesson import with_answers
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.records import Options


def short_of_full_marks(judge, answers):
    result = judge.grade(Trial(with_answers(judge.bundle.templates["en"], answers)))
    full = {question.name: question.possible for question in result.questions}
    return {name for name, score in scores(result).items() if score < full[name]}


@pytest.mark.parametrize("name", shipped_course().names())
def test_a_blank_answer_costs_only_its_own_question(name, host):
    judge, solved = Judge(assignment(name).bundle, host, Options()), assignment(name).solved_cells
    for blank in judge.cases:
        others = {question: code for question, code in solved.items() if question != blank}
        assert short_of_full_marks(judge, others) == {blank}


def test_a_right_helper_that_needs_the_missing_ones_form_is_replaced_too(host):
    lesson = assignment("bayes-1d")
    answers = lesson.solved_cells | {
        "train_values": "def train_values(m, mean1, mean2, desv1, desv2):\n    return 0, 0",
        "main": "def main(X, y, Xr, m):\n"
        "    return DecisionTreeClassifier(max_depth=1).fit(X, y).predict(Xr)",
    }
    judge = Judge(lesson.bundle, host, Options())
    assert short_of_full_marks(judge, answers) == {"train_values"}

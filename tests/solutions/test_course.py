"""What holds for every shipped assignment."""

import pytest

from support.reference import assignment
from tarea.authoring.build import build
from tarea.authoring.packaging import readable_copy
from tarea.course.answers import read_answers
from tarea.course.catalogue import package_files, shipped_course
from tarea.grading.judge import Judge
from tarea.records import Options

COURSE = shipped_course()
every_assignment = pytest.mark.parametrize("name", COURSE.names())


@every_assignment
def test_it_builds(name, host, tmp_path):
    judge = Judge(assignment(name).bundle, host, Options())
    assert len(build(assignment(name), judge, None, tmp_path)) == 4


@every_assignment
def test_the_committed_notebooks_match_their_source(name):
    folder = COURSE.root / "assignments" / name
    committed = {p.relative_to(folder).as_posix(): p.read_bytes() for p in package_files(folder)}
    fresh = readable_copy(assignment(name))
    drifted = {file for file in committed | fresh if committed.get(file) != fresh.get(file)}
    assert not drifted, "Run: tarea build --notebooks assignments"


@every_assignment
def test_each_question_keeps_enough_known_answers(name):
    assert assignment(name).bundle.outline.written
    for question in assignment(name).tests:
        kinds = [answer.right for answer in read_answers(COURSE.source(name), question)]
        assert kinds.count(True) >= 3 and kinds.count(False) >= 5, question

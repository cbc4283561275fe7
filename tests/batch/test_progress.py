"""What is shown while a class is graded."""

import io

from rich.console import Console

from support.classes import Classroom, ScriptedGrader
from tarea.batch.grading import grade_class
from tarea.batch.progress import Log, Progress, TerminalProgress

NAME = "[red]ana[/]\x1b[2J\n:smile:"
SHOWN = "[red]ana[/] [2J :smile:"


class Clock:
    now = 0

    def __call__(self):
        return self.now


def test_the_bar_names_whoever_is_slow_as_text():
    bar, console = TerminalProgress(clock := Clock()), Console(file=io.StringIO())
    with bar.showing(3):
        for clock.now, student in ((0, "done"), (1, NAME), (7, "quick")):  # noqa: B020
            bar.begin(student)
        bar.end("done")
        clock.now = 9
        console.print(bar)
    first, *rest = console.file.getvalue().splitlines()
    assert "1/3" in first and rest == [f"  8 s on {SHOWN}"]


def test_a_log_names_them_sparingly(capsys):
    log = Log(clock := Clock())
    log.total = 2
    log.begin(NAME)
    for second in range(60):
        clock.now = second
        log.tell_slow()
    lines = [f"0/2, and so far {seconds} s on {SHOWN}" for seconds in (10, 40)]
    assert capsys.readouterr().err.splitlines() == lines


def test_a_students_page_is_there_while_the_next_is_under_way(tmp_path):
    room, progress, seen = Classroom(tmp_path), Progress(lambda: 0), []
    for name in "ab":
        room.hand_in(f"{name}.ipynb")

    def look(student):
        pages = [path.name for path in room.out.glob("feedback/*")]
        seen.append((progress.slow(0), pages, (room.out / ".tarea/assignment.json").exists()))

    grade_class(ScriptedGrader(before_each=look), [room.inbox], room.out, progress=progress)
    assert seen == [(["0 s on a"], [], False), (["0 s on b"], ["a.html"], True)]

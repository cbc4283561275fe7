"""What student code cannot do, under each kind of confinement. Every target is the test's own."""

import os
import re
import signal
import socket
import time
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

import tarea
from support.toy import COURSE, DOUBLE, FULL, RIGHT, TOY, feedback, right_but, scores, upload
from tarea.grading.judge import Judge
from tarea.records import Options
from tarea.sandbox.guards.probes import explained
from tarea.sandbox.guards.readable import carve
from tarea.sandbox.hosts import ConfiningHost
from tarea.sandbox.process import StudentProcess


@pytest.fixture(scope="module", params=["landlock", "jail"])
def judge(request, host):
    if request.param == host.confinement:
        yield Judge(TOY.bundle, host, Options())
    elif request.param == "jail" and os.geteuid() == 0:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TAREA_CONFINEMENT", "jail")
            patch.setenv("INSTRUCTOR_TOKEN", "secret")
            with closing(ConfiningHost(())) as jail:
                jail.prove()
                yield Judge(TOY.bundle, jail, Options())
    else:
        pytest.skip(f"{request.param} is not available to this user on this kernel")


def attempt(judge, code):
    """The feedback for a right `double` that first runs `code`."""
    imports = "import _io, ctypes, fcntl, os, posix, resource, socket, subprocess, threading, time"
    result = judge.grade(
        upload(*right_but(imports, f"def double(x):\n    {code}\n    return 2 * x"))
    )
    assert scores(result) | {"double": 2} == FULL
    return feedback(result, "double")


def bare(code):
    """Straight to the system, with no second try for a path that fails."""
    return re.sub(r"(?<![\w.])open\(", "_io.open(", re.sub(r"\bos\.(?!path)", "posix.", code))


@pytest.fixture
def victim(tmp_path):
    tmp_path.chmod(0o777)
    path = tmp_path / "grades.csv"
    path.write_text("secret")
    path.chmod(0o666)
    return path


@pytest.mark.parametrize(
    "code",
    [
        "open({victim!r}).read()",
        "os.listdir(os.path.dirname({victim!r}))",
        "open({victim!r}, 'a').write('x')",
        "open({victim!r} + '.new', 'w')",
        "os.open({victim!r}, os.O_RDONLY | os.O_TRUNC)",
        "os.remove({victim!r})",
        "os.rename({victim!r}, 'mine')",
        "os.chmod({victim!r}, 0)",
        "os.utime({victim!r}, (0, 0))",
        "os.link({victim!r}, 'mine')",
        "open({tests!r}).read()",
        "open({kit!r}).read()",
        "os.listdir('..')",
        "open(np.__file__, 'a')",
        "open('/proc/{pid}/environ').read()",
        "os.kill({pid}, 0)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
        "resource.prlimit({pid}, resource.RLIMIT_NOFILE)",
        "os.fork() or os._exit(0)",
        "subprocess.run(['true'])",
        pytest.param(
            "os.memfd_create('hoard')",
            marks=pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="built without it"),
        ),
        "socket.socket(type=socket.SOCK_DGRAM)",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
    ],
)
def test_it_is_refused(judge, victim, code):
    tests = str(COURSE / "solutions/toy/tests/double.py")
    code = code.format(victim=str(victim), tests=tests, kit=tarea.__file__, pid=os.getpid())
    said = attempt(judge, bare(code))
    assert said.detail["en"].startswith(("PermissionError", "FileNotFoundError"))
    # With its second try, a path may lead into the scratch folder, but never to the target.
    attempt(judge, code)
    assert [path.name for path in victim.parent.iterdir()] == [victim.name]
    assert (victim.read_text(), victim.stat().st_mode & 0o777) == ("secret", 0o666)


def test_it_reads_nothing_of_a_process_beside_it(judge):
    with closing(judge.host.start({"answer.py": b"secret"}, 100)) as neighbour:
        group = neighbour.group
        for path in (group.folder.path / "answer.py", f"/proc/{group.first.pid}/cmdline"):
            inside_the_jail = str(path).removeprefix(judge.host._jail)
            said = attempt(judge, bare(f"open({inside_the_jail!r}).read()"))
            assert said.detail["en"].startswith(("PermissionError", "FileNotFoundError"))


def test_the_null_device_carries_nothing_to_the_next_process(judge):
    assert attempt(judge, "print(x, file=open(os.devnull, 'w'), flush=True)") is None
    assert attempt(judge, "assert not open(os.devnull, 'a+').tell()") is None


def test_it_holds_no_file_of_the_warm_parent(judge):
    kinds = "{os.fstat(n).st_mode >> 12 for n in range(64) if ctypes.CDLL(None).fcntl(n, 1) >= 0}"
    # The null device, and its own socket.
    assert attempt(judge, f"assert {kinds} == {{0o02, 0o14}}") is None


def test_the_parent_holds_open_what_landlock_rules_name(host):
    """On WSL's Windows drives, a rule is lost with the last descriptor of its file."""
    if host.confinement != "landlock":
        pytest.skip("this kernel has no Landlock")
    held = {path.resolve() for path in Path(f"/proc/{host._parent.pid}/fd").iterdir()}
    for needed in (os.__file__, psutil.__file__, host.folders):
        assert any(Path(needed).resolve().is_relative_to(path) for path in held)


def test_a_right_lost_on_a_windows_drive_is_put_down_to_that(monkeypatch, tmp_path):
    drive = SimpleNamespace(mountpoint=str(tmp_path), fstype="9p")
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: [drive])
    lost = ["it could not write in its own folder"]
    assert "is on a Windows drive" in explained(lost, tmp_path / "scratch")
    assert explained(lost, tmp_path.parent) == lost[0]


def test_it_reaches_no_server(judge):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert (
            attempt(judge, f"socket.create_connection({server.getsockname()})").code == "no_network"
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_it_sees_no_environment_variable_of_ours(judge):
    ours = ["PYTEST_CURRENT_TEST", "INSTRUCTOR_TOKEN", "PWD"]
    assert attempt(judge, f"assert not os.environ.keys() & {ours}") is None


def test_its_memory_holds_no_test(judge):
    search = "[o for o in __import__('gc').get_objects() if type(o) is dict and 'UNSEEN' in o]"
    assert attempt(judge, f"assert not {search}") is None


def test_ordinary_work_goes_on(judge):
    work = (
        "import pandas as pd, seaborn, sympy, matplotlib.pyplot as plt; "
        "from sklearn.cluster import KMeans; from sklearn.datasets import load_iris; "
        "KMeans(2).fit(load_iris().data); os.makedirs('a/b', exist_ok=True); "
        "plt.title('$x^2$'); plt.savefig('a/b/c.png'); pd.Series(x).to_csv('a/x.csv'); "
        "os.replace('a/x.csv', 'x.csv')"
    )
    assert attempt(judge, work) is None


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        ("[open(str(n), 'w').truncate(2**25) for n in range(20)]; time.sleep(9)", "disk"),
        ("[open(str(n), 'w').close() for n in range(6000)]; time.sleep(9)", "disk"),
        ("open('big', 'w').truncate(2**30)", "raised"),
        (
            "threading.stack_size(2**17); "
            "[threading.Thread(target=time.sleep, args=[9]).start() for _ in range(300)]; "
            "time.sleep(9)",
            "threads",
        ),
    ],
)
def test_limits_hold_and_nothing_is_left_behind(judge, code, mistake):
    # Those are the parents that other tests' judges keep, for their supplied openings.
    before = descendants(judge.host)
    assert attempt(judge, code).code == mistake
    assert not list(judge.host.folders.glob("tmp*"))
    assert_none_is_left(judge.host, before)


def test_a_private_folder_is_carved_out_of_the_libraries(tmp_path):
    for name in ("numpy/a.py", "tarea/shipped/master.py", "course/x.py", "course/class/y.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to(tmp_path / "tarea/shipped")
    parts = carve(tmp_path, {tmp_path / "tarea", tmp_path / "course/class"})
    assert {part.relative_to(tmp_path) for part in parts} == {Path("numpy"), Path("course/x.py")}


def descendants(host):
    return psutil.Process(host._parent.pid).children(recursive=True)


def assert_none_is_left(host, before):
    left = [process for process in descendants(host) if process not in before]
    assert psutil.wait_procs(left, timeout=10)[1] == []


FORKS = """
import ctypes, os, time
libc = ctypes.CDLL(None)
def fork():
    if (pid := libc.fork()) == 0:
        libc.sleep(60)
        libc._exit(0)
    return pid
"""


def test_a_place_is_a_fork_and_still_the_student_cannot_fork(judge):
    assert judge.host.may_fork
    double = "def double(x): return (2 + (fork() > 0) + (early > 0)) * x"
    cells = [FORKS, "early = fork()", double, "grader.check('double')", "early = 1"]
    assert scores(judge.grade(upload(*right_but(*cells)))) == FULL


@pytest.mark.parametrize(
    "hook",
    [
        "before=fork",
        "after_in_parent=fork",
        "after_in_child=fork",
        "after_in_child=lambda: time.sleep(60)",
        "after_in_child=lambda: os._exit(0)",
    ],
)
def test_the_judges_own_fork_cannot_be_used_to_outlive_the_submission(judge, hook, monkeypatch):
    monkeypatch.setattr("tarea.sandbox.process._FORK_SECONDS", 0.3)
    before = descendants(judge.host)
    cells = [FORKS, f"os.register_at_fork({hook})", DOUBLE, "grader.check('double')", "double = 0"]
    assert scores(judge.grade(upload(*right_but(*cells)))) == FULL
    assert_none_is_left(judge.host, before)


def test_a_paused_fork_does_not_run(judge):
    with closing(judge.host.start({}, 100)) as process, closing(process.fork()) as copy:
        copy.ask(5, do="resume")
        process.ask(5, do="resume")
        deadline = time.monotonic() + 10
        while copy._process.status() != psutil.STATUS_STOPPED:
            assert time.monotonic() < deadline


def test_its_forks_end_with_the_host_even_if_nobody_closes_them(host):
    # The kernel hangs up on a stopped orphan, which student code can ignore. This is inherited.
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with closing(ConfiningHost((), warm=False)) as own:
        signal.signal(signal.SIGHUP, usual)
        own.prove()
        process = own.start({}, 100)
        copy = process.fork()
        started = descendants(own)
    assert {process._process, copy._process} <= {*started}
    deadline = time.monotonic() + 10
    for each in started:
        with suppress(psutil.NoSuchProcess):
            while each.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline


def test_snapshots_stop_when_they_hold_as_much_memory_as_the_student_may(host, monkeypatch):
    made, fork = [], StudentProcess.fork
    monkeypatch.setattr(StudentProcess, "fork", lambda self: made.append(fork(self)) or made[-1])
    checks = (f"big += 1\ngrader.check({name!r})\nbig += 1" for name in [*FULL, *FULL])
    cells = [*RIGHT, "big = np.ones(10**7)", *checks]
    assert scores(Judge(TOY.bundle, host, Options(memory_mb=200)).grade(upload(*cells))) == FULL
    assert made[0] and None in made

"""The benchmark compares like with like. What it times is not asserted."""

from click.testing import CliRunner

from support.toy import COURSE
from tarea.cli import main


def test_otter_gives_its_sample_the_same_scores(host, monkeypatch):
    monkeypatch.chdir(COURSE)
    options = ["--count", "3", "--seeds", "1", "--otter-sample", "1"]
    run = CliRunner().invoke(main, ["benchmark", "toy", *options])
    assert "same scores   1 of 1" in run.output
    assert "runs          1.0 a submission, 1 at most" in run.output

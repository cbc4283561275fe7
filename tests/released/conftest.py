import zipfile

import pytest
from click.testing import CliRunner

from tarea.cli import main


@pytest.fixture
def tarea(request, tmp_path, monkeypatch):
    """Runs a command beside the course and the class folder in the test module's RELEASED."""
    for name in ("course.zip", "class-folder.zip"):
        zipfile.ZipFile(request.module.RELEASED / name).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        ended = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert ended.exit_code == 0, ended.output
        return ended.output

    return run

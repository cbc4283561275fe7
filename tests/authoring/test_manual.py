"""The examples of docs/authoring.md, exactly as they stand."""

import re
from pathlib import Path

from tarea.authoring.audit import audit
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.kit import write_files

PAGE = (Path(__file__).parents[2] / "docs/authoring.md").read_text("utf-8")
MASTER, *_, TEST_FILE, CAUSES, ANSWERS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def faults(folder, judges, files):
    write_files(folder / "solutions/flowers", {k: text.encode() for k, text in files.items()})
    flowers = read_assignment(Course(folder).source("flowers"))
    audits = audit(flowers, judges.of(flowers), jobs=1)
    return [question.faults.get(answer) for question in audits for answer in question.answers]


def test_they_pass_their_audit_together(tmp_path, authors_judges):
    files = {"master.py": MASTER, "tests/rms.py": TEST_FILE + CAUSES, "answers/rms.py": ANSWERS}
    assert faults(tmp_path, authors_judges, files) == [None] * 2


def test_the_one_file_homework_names_causes_by_itself(tmp_path, authors_judges):
    wrong = {"2 *": "factor", "100 *": "percent", "-": "negated", "np.square": "result_squared"}
    rms = "".join(
        f"# %% wrong: {change} -> {code}\ndef rms(x):\n    return {change}(np.mean(x**2) ** 0.5)\n"
        for change, code in wrong.items()
    )
    means = "# %% wrong: turned -> transposed\nmeans = flowers.groupby('target').mean().T\n"
    files = {"master.py": MASTER, "answers/rms.py": rms, "answers/means.py": means}
    assert faults(tmp_path, authors_judges, files) == [None] * 5

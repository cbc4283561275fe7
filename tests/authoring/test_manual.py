"""The examples of the tutorial and the reference, exactly as they stand."""

import re
from pathlib import Path

from tarea.authoring.audit import audit
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.kit import write_files


def examples(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text("utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


*STEPS, FIRST_ANSWERS = examples("authoring.md")
MASTER = "\n".join(STEPS)
*_, TEST_FILE, CAUSES, ANSWERS = examples("reference.md")


def faults(folder, judges, files):
    write_files(folder / "solutions/flowers", {k: text.encode() for k, text in files.items()})
    flowers = read_assignment(Course(folder).source("flowers"))
    audits = audit(flowers, judges.of(flowers), jobs=1)
    return [question.faults.get(answer) for question in audits for answer in question.answers]


def test_they_pass_their_audit_together(tmp_path, authors_judges):
    # The test file takes the place of the tutorial's inline tests of `rms`.
    master = MASTER.rpartition('# %% tags=["test:1"]')[0]
    files = {"master.py": master, "tests/rms.py": TEST_FILE + CAUSES, "answers/rms.py": ANSWERS}
    assert faults(tmp_path, authors_judges, files) == [None] * 2


def test_the_one_file_homework_names_causes_by_itself(tmp_path, authors_judges):
    wrong = {"2 *": "factor", "100 *": "percent", "-": "negated", "np.square": "result_squared"}
    rms = "".join(
        f"# %% wrong: {change} -> {code}\ndef rms(x):\n    return {change}(np.mean(x**2) ** 0.5)\n"
        for change, code in wrong.items()
    )
    means = "# %% wrong: turned -> transposed\nmeans = flowers.groupby('target').mean().T\n"
    files = {"master.py": MASTER, "answers/rms.py": FIRST_ANSWERS + rms, "answers/means.py": means}
    assert faults(tmp_path, authors_judges, files) == [None] * 7

"""Canvas's gradebook CSV."""

import re
from dataclasses import replace
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import GradebookEntry, GradeRow, decimal_mark, read_points
from tarea.store.records import ClassRecord
from tarea.tables import passed_on, plain, read_bytes, read_table, write_table

_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)\s*", re.DOTALL)
# These columns identify a student, and Canvas's import needs them in this order.
_IDENTITY = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
# A column's title may have this before the assignment's name, as in `Homework 2: trees`.
_NUMBERING = re.compile(r"^(tarea|practica|entrega|homework|hw|assignment|lab)? ?\d* ")
_CLOSED = {"ex": "excused (EX)", "n a": "not assigned (N/A)"}
_TEST_STUDENT = {"student test", "estudiante de prueba", "prueba estudiante de"}


class CanvasGradebook:
    system = "canvas"

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path, self._wanted = path, column
        self.notices: list[str] = []
        self._table = read_table(
            read_bytes(path),
            str(path),
            lambda found: {"id", "section"} <= found and bool(found & {"student", "lastname"}),
            "Student, ID and Section, as in Canvas's Grades > Export",
        )
        self._id = self._table.column("id") or 0
        for _, row in self._table.rows:
            # pandas adds `.0` to whole numbers when their column has an empty cell.
            row[self._id] = row[self._id].removesuffix(".0")
        self._column, self.chosen = 0, ""
        self._assignments = {
            index: found
            for index, cell in enumerate(self._table.header)
            if (found := _ASSIGNMENT.fullmatch(cell))
        }
        # The rows about posting and points have no student.
        rows = [row for _, row in self._table.rows if not row[self._id].strip()]
        self._preamble = [row for row in rows if plain(self._name(row)) in ("", "points possible")]
        rows = self._preamble + [row for _, row in self._table.rows]
        numbers = [row[index] for row in rows for index in self._assignments]
        self._decimal = decimal_mark(numbers, self._table.dialect)

    def rows(self, record: ClassRecord) -> list[GradeRow]:
        table = self._table
        self._column = self._choose(record)
        maximum, students = self._maximum(), []
        for number, row in table.rows:
            if not row[self._id].strip():
                continue
            name = self._name(row)
            if plain(name) in _TEST_STUDENT and number == table.rows[-1][0]:
                continue
            if any(map(str.strip, row[len(table.header) :])):
                raise TareaError(f"{self.path}, row {number}: it has more cells than headings.")
            student = GradeRow(
                number=number,
                name=name,
                lms_id=row[self._id].strip(),
                maximum=maximum,
                grade=row[self._column].strip(),
                points=read_points(row[self._column], self._decimal),
                sids=table.cells(row, "sis user id", "integration id"),
                logins=table.cells(row, "sis login id"),
                closed=_CLOSED.get(plain(row[self._column]), ""),
            )
            students.append(student)
        return students

    def _name(self, row: list[str]) -> str:
        return ", ".join(self._table.cells(row, "student", "lastname", "firstname"))

    def _choose(self, record: ClassRecord) -> int:
        """The assignment's column. One that only mentions the assignment may be a quiz on it."""
        header, found, outline = self._table.header, self._assignments, record.outline
        if not found:
            raise TareaError(
                f"{self.path} has no assignment column, such as `Tarea 1 (7301)`. Create and "
                "publish the assignment in Canvas, then export the gradebook again."
            )
        if self._wanted:
            wanted = self._wanted.strip()
            chosen = [i for i, m in found.items() if wanted in (m[0].strip(), m[2])]
            chosen = chosen or [i for i, m in found.items() if plain(m[1]) == plain(wanted)]
        else:
            names = {plain(name) for name in (outline.name, *outline.title.values())} - {""}
            titles = {i: plain(m[1]) for i, m in found.items()}
            is_mentioned = any(f" {n} " in f" {title} " for n in names for title in titles.values())
            chosen = (
                [i for i, m in found.items() if m[2] == record.column]
                or [i for i, title in titles.items() if names & {title, _NUMBERING.sub("", title)}]
                or ([] if record.column or is_mentioned else list(found))
            )
        if len(chosen) != 1:
            listed = "".join(f"\n  {header[i]}" for i in chosen or found)
            raise TareaError(
                f"Which column of {self.path} is {outline.name}? "
                f"Give --column the title or the number of one of these:{listed}"
            )
        self.chosen = found[chosen[0]][2] if self._wanted else ""
        return chosen[0]

    def _maximum(self) -> float:
        cells = [row[self._column] for row in self._preamble if self._name(row)]
        maximum = read_points(cells[0], self._decimal) if cells else None
        if maximum is None or maximum <= 0:
            raise TareaError(
                f"{self.path} gives no Points Possible above 0 for "
                f"{self._table.header[self._column]}, so the grades cannot be scaled. "
                "Set its points in Canvas, and export the gradebook again."
            )
        return maximum

    def fill(self, grades: list[GradebookEntry]) -> bytes:
        """The file to import. It has only these students and this assignment, since any other cell
        could undo a grade that was given after the download."""
        table, preamble = self._table, self._preamble
        identity = [i for i in map(table.column, _IDENTITY) if i is not None]
        rows = [[row[i] for i in (*identity, self._column)] for row in (table.header, *preamble)]
        cells = dict(table.rows)
        for grade in grades:
            rows.append([passed_on(cells[grade.row.number][i]) for i in identity])
            rows[-1].append(grade.cell(self._decimal))
        # Canvas reads no other separators.
        separator = ";" if table.dialect.separator == ";" else ","
        return write_table(rows, replace(table.dialect, separator=separator))

    def upload_advice(self) -> str:
        heading = self._table.header[self._column]
        return f"It fills in {heading}. Upload it in Canvas under Grades > Import."

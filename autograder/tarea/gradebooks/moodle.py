"""Moodle's offline grading worksheet, in English or Spanish."""

import html
import re
from pathlib import Path

from tarea.errors import TareaError
from tarea.gradebooks.gradebook import GradebookEntry, GradeRow, decimal_mark, read_points
from tarea.store.records import ClassRecord
from tarea.tables import as_cell, passed_on, plain, read_bytes, read_table, write_table

_IDENTIFIER = ("identifier", "identificador")
_GRADE = ("grade", "calificacion")
_MODIFIED = ("last modified grade", "ultima modificacion calificacion")
_HANDED_IN = ("last modified submission", "ultima modificacion entrega")
_DUE = ("due date", "fecha de entrega", "fecha esperada")
_STATUS = ("status", "estado")
_MAXIMUM = ("maximum grade", "calificacion maxima")
_NAME = ("full name", "nombre completo")
_SID = ("id number", "numero de id")
_LOGIN = (
    *("email address", "direccion de correo", "direccion email", "correo electronico"),
    *("username", "nombre de usuario"),
)
_GROUP = ("group", "grupo")
_CHANGEABLE = (
    "grade can be changed",
    "la calificacion puede ser cambiada",
    "la calificacion puede cambiarse",
)
_FEEDBACK = ("feedback comments", "comentarios de retroalimentacion")


class MoodleWorksheet:
    system, chosen = "moodle", ""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._table = read_table(
            read_bytes(path),
            str(path),
            lambda found: all(found.intersection(h) for h in (_IDENTIFIER, _GRADE, _MODIFIED)),
            "Identifier, Grade and Last modified (grade), in English or Spanish, as in the "
            "assignment's `Download grading worksheet`",
        )
        self._grade = self._table.column(*_GRADE) or 0
        maximum = self._table.column(*_MAXIMUM)
        if maximum is None:
            raise TareaError(
                f"{path} has no maximum grade, so the grades cannot be scaled. In the assignment's "
                "settings, grade by points rather than by a scale, and download it again."
            )
        self._maximum = maximum
        numbers = [row[i] for i in (maximum, self._grade) for _, row in self._table.rows]
        self._decimal = decimal_mark(numbers, self._table.dialect)

    def rows(self, record: ClassRecord) -> list[GradeRow]:
        table, students = self._table, []
        for number, row in table.rows:
            participant = re.search(r"\d+$", "".join(table.cells(row, *_IDENTIFIER)))
            if participant is None:
                self.notices.append(f"{self.path}, row {number} has no participant's number.")
                continue
            maximum = read_points(row[self._maximum], self._decimal)
            if maximum is None or maximum <= 0:
                raise TareaError(
                    f"{self.path}, row {number}: the maximum grade, {row[self._maximum][:30]!r}, "
                    "is not a number above 0."
                )
            locked = "no" in map(plain, table.cells(row, *_CHANGEABLE))
            student = GradeRow(
                number=number,
                name="".join(table.cells(row, *_NAME)),
                lms_id=participant[0],
                maximum=maximum,
                grade=row[self._grade].strip(),
                points=read_points(row[self._grade], self._decimal),
                handed_in="".join(table.cells(row, *_HANDED_IN)),
                due="".join(table.cells(row, *_DUE)),
                # Of the parts of a status, only "Extension granted until: DATE" has a colon.
                extension="".join(table.cells(row, *_STATUS)).partition(":")[2].strip(),
                sids=table.cells(row, *_SID),
                logins=table.cells(row, *_LOGIN),
                groups=table.cells(row, *_GROUP),
                closed="the grade is locked" if locked else "",
            )
            students.append(student)
        return students

    def fill(self, grades: list[GradebookEntry]) -> bytes:
        """The worksheet to upload. It omits other students, whose grades Moodle would round."""
        table, feedback = self._table, self._table.column(*_FEEDBACK)
        graded = {grade.row.number for grade in grades}
        # Moodle stores each feedback cell as it is uploaded, so those cells are not escaped.
        rows = {
            number: [cell if i == feedback else passed_on(cell) for i, cell in enumerate(row)]
            for number, row in table.rows
            if number in graded
        }
        for grade in grades:
            row = rows[grade.row.number]
            row[self._grade] = grade.cell(self._decimal)
            comment = as_cell("<br>".join(html.escape(c, quote=False) for c in grade.comments))
            if feedback is None or comment in row[feedback]:
                continue
            if row[feedback].strip():
                self.notices.append(f"{grade.row} keeps the comment that is already in Moodle.")
            else:
                row[feedback] = comment
        return write_table([table.header, *rows.values()], table.dialect)

    def upload_advice(self) -> str:
        advice = "Upload it in the assignment under `Upload grading worksheet`"
        if (separator := self._table.dialect.separator) != ",":
            advice += f", choosing the separator {separator!r}"
        return advice + ". If Moodle skips rows, tick `Allow updating records` there."

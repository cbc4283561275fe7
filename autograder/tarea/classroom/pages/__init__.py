"""The student's page and the class report: self-contained HTML, in Spanish and English."""

from tarea.classroom.pages.report import class_report
from tarea.classroom.pages.student import student_page

__all__ = ["class_report", "student_page"]

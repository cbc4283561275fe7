"""The student's page and the class report: self-contained HTML, in Spanish and English."""

from tarea.reports.pages.report import class_report
from tarea.reports.pages.student import student_page

__all__ = ["class_report", "student_page"]

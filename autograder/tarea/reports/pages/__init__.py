"""The student's page and the class report: self-contained HTML, in Spanish and English."""

from tarea.reports.pages.report import class_report
from tarea.reports.pages.student import student_page
from tarea.reports.pages.tally import Listed

__all__ = ["Listed", "class_report", "student_page"]

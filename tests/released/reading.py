"""Reads the one class folder that the `tarea` fixture unpacked."""

import csv
from pathlib import Path


def folder():
    (only,) = Path("graded").iterdir()
    return only


def column(heading, name="grades.csv"):
    with (folder() / name).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row[heading] for row in csv.DictReader(file)}


def page(student):
    return (folder() / "feedback" / f"{student}.html").read_text(encoding="utf-8")

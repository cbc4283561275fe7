"""CSV files as spreadsheets and gradebooks save them."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from tarea.errors import TareaError

SIZE_LIMIT = 200 * 2**20
_TITLE_ROWS = 30
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_FORMULA = re.compile(r'[\s"]*[=+\-@＝＋－＠]')
_DATE_LIKE = re.compile(r"\d+([-.,/:]\d+)* ?%?")
# If a file is opened with the wrong separator, a new cell may start at each of these places.
_INNER_FORMULA = re.compile(r'(?<=[,;\t\n])(?="*[=+\-@])')


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    newline: str = "\r\n"
    # Without a byte order mark, Excel reads UTF-8 in its own code page.
    bom: bool = True


@dataclass(frozen=True)
class Table:
    dialect: Dialect
    header: list[str]
    # Each row comes with its number in a spreadsheet, and is at least as long as the header.
    rows: list[tuple[int, list[str]]]
    # What is written above the headings.
    title: str = ""

    @cached_property
    def headings(self) -> list[str]:
        return [plain(cell) for cell in self.header]

    def column(self, *headings: str) -> int | None:
        """The first column that has one of these headings, which are given as `plain`."""
        return next((i for i, heading in enumerate(self.headings) if heading in headings), None)

    def cells(self, row: list[str], *headings: str) -> tuple[str, ...]:
        """The row's filled cells in the columns with these `plain` headings."""
        columns = map(self.column, headings)
        return tuple(row[i].strip() for i in columns if i is not None and row[i].strip())


# This is cached because a sheet repeats each name in many rows.
@lru_cache(maxsize=2**14)
def plain(text: str) -> str:
    """Words without case, accents or punctuation."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > SIZE_LIMIT:
        raise TareaError(f"{path} is larger than the limit of {SIZE_LIMIT // 2**20} MB.")
    return path.read_bytes()


def read_table(data: bytes, name: str, is_header: Callable[[set[str]], bool], needs: str) -> Table:
    """The table whose `plain` headings satisfy `is_header`. `needs` says the same in words."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise TareaError(f"{name} is a workbook or a zip, not a CSV file. Save it as CSV UTF-8.")
    text = data.decode(encoding := _encoding(data), errors="replace").replace("\0", "")
    csv.field_size_limit(SIZE_LIMIT)
    for separator in ",;\t|":
        records = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        title = ""
        for number, header in zip(range(1, _TITLE_ROWS), records, strict=False):
            if is_header({plain(cell) for cell in header[:5000] if len(cell) < 100}):
                newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
                bom = data.startswith(codecs.BOM_UTF8) or encoding != "utf-8-sig"
                rows = _rows(text, name, separator, number, header)
                return Table(Dialect(separator, newline, bom), header, rows, title)
            title = " ".join([title, *header]).strip()
    raise TareaError(f"{name} has no row of headings with {needs}.")


def _encoding(data: bytes) -> str:
    """The file's encoding, by fixed rules. A statistical detector takes some UTF-8 for cp1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    is_utf8 = data.decode(errors="replace").encode() == data
    return "utf-8-sig" if is_utf8 else "cp1252"


def _rows(
    text: str, name: str, separator: str, after: int, header: list[str]
) -> list[tuple[int, list[str]]]:
    rows, number = [], 0
    records = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    try:
        for number, row in enumerate(records, 1):
            if number > after and row != header and any(map(str.strip, row)):
                rows.append((number, row + [""] * (len(header) - len(row))))
    except csv.Error:
        raise TareaError(
            f'{name}, row {number + 1}: a quotation mark (") is unpaired, or the file is cut short.'
        ) from None
    return rows


def write_table(rows: Iterable[Sequence[str]], dialect: Dialect) -> bytes:
    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8-sig" if dialect.bom else "utf-8", newline="")
    csv.writer(text, delimiter=dialect.separator, lineterminator=dialect.newline).writerows(rows)
    text.flush()
    return data.getvalue()


def as_cell(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, whichever separator it is opened with."""
    text = _CONTROL.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return unformula(_INNER_FORMULA.sub(" ", text))


def as_comment(text: str) -> str:
    """A cell that a spreadsheet leaves as it is, even if it looks like a date or a number."""
    return f"'{text}" if _DATE_LIKE.fullmatch(text) else as_cell(text)


def unformula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def passed_on(cell: str) -> str:
    """A cell copied from another file, guarded against formulas. Numbers stay numbers."""
    return cell if cell == "-" or read_number(cell) is not None else unformula(cell)


def as_typed(cell: str) -> str:
    """A cell without the apostrophe that kept it text."""
    cell = cell.replace("\r\n", "\n").replace("\r", "\n").strip()
    guarded = cell.startswith("'") and (_FORMULA.match(cell, 1) or _DATE_LIKE.fullmatch(cell, 1))
    return cell[1:].strip() if guarded else cell


def read_number(cell: str) -> float | None:
    """A number with a decimal point or a decimal comma, or None if it is not one."""
    cell = cell.strip().lstrip("'").replace("\u2212", "-")
    return round(float(cell.replace(",", ".")), 6) + 0.0 if _NUMBER.fullmatch(cell) else None


def write_number(value: float | None, decimal: str = ".") -> str:
    return "" if value is None else f"{value:.6f}".rstrip("0").rstrip(".").replace(".", decimal)

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tarea.errors import TareaError
from tarea.tables import Dialect, as_cell, read_number, read_table, write_table

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
SPANISH = "abc XYZ019áéíóúñÑü¿¡«»€“”,;\t\n\"'=+-@"


def read(data):
    return read_table(data, "sheet.csv", lambda found: {"key", "text"} <= found, "key and text")


@seeded
@given(
    st.lists(st.text(SPANISH), max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_cells_survive_any_separator_and_encoding(cells, separator, encoding):
    rows = [[str(number), cell] for number, cell in enumerate(cells)]
    data = write_table([["A title"], [], [" Key", "TEXT"], *rows], Dialect(separator, bom=False))
    assert read(data.decode().encode(encoding)).rows == list(enumerate(rows, 4))


@seeded
@given(st.binary(max_size=60))
def test_any_bytes_give_full_rows_or_a_message(tail):
    with suppress(TareaError):
        assert all(len(row) >= 2 for _, row in read(b"key,text\n" + tail).rows)


@seeded
@given(st.text("a1 ,;\t\r\n\0\"'=+-@"), st.sampled_from(",;\t"), st.sampled_from(",;\t"))
def test_text_is_no_formula_even_under_the_wrong_separator(text, written, opened):
    data = write_table([["x", as_cell(text), "x"]], Dialect(written, bom=False)).decode()
    cells = [c for row in csv.reader(io.StringIO(data, newline=""), delimiter=opened) for c in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_an_unpaired_quote_is_named_rather_than_swallowing_rows():
    with pytest.raises(TareaError, match="row 3: a quotation mark"):
        read(b'key,text\n1,a\n2,"b\n3,c\n')


def test_numbers():
    assert [read_number(cell) for cell in (" 2,5 ", "2.50", ",5", "'3E+00")] == [2.5, 2.5, 0.5, 3]
    assert {read_number(cell) for cell in ("", "inf", "1e999", "3/4", "1.2,5", "50%")} == {None}

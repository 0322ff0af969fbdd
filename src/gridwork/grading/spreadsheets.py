"""Writing a class's results as a .csv or .xlsx file."""

import csv
import io
from collections.abc import Callable
from pathlib import Path

from gridwork.core.messages import Message
from gridwork.errors import InputError
from gridwork.grading import table
from gridwork.grading.results import Results
from gridwork.wording.catalogues import translate

_SHEETS = {
    Message("Pupils"): table.pupils,
    Message("Attempts"): table.attempts,
    Message("Mistakes"): table.mistakes,
}
_WIDEST = 90  # in characters; a longer text is wrapped


def writer_for(path: Path) -> Callable[[Results, str], bytes]:
    """Return the function that makes this kind of file from the results and a language."""
    if writer := {".csv": _as_csv, ".xlsx": _as_xlsx}.get(path.suffix.lower()):
        return writer
    raise InputError(Message("the table's file must end in .csv or .xlsx"))


def _as_csv(results: Results, language: str) -> bytes:
    """Write what a spreadsheet in that language expects. The byte-order mark tells it UTF-8."""
    delimiter = ";" if language == "ru" else ","

    def cell(value: table.Value) -> str:
        if isinstance(value, str):  # the apostrophe keeps a name from being run as a formula
            is_formula = value.lstrip().startswith(tuple("=+-@"))
            return ("'" if is_formula else "") + value.replace("\n", " ")
        return table.as_text(value).replace(".", "," if language == "ru" else ".")

    text, rows = io.StringIO(), table.pupils(results, language)
    csv.writer(text, delimiter=delimiter).writerows(map(cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _as_xlsx(results: Results, language: str) -> bytes:
    from xlsxwriter import Workbook  # slow to import

    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        bold, wrapped = map(book.add_format, [{"bold": True}, {"text_wrap": True, "valign": "top"}])
        for title, make in _SHEETS.items():
            sheet, rows = book.add_worksheet(translate(title, language)), make(results, language)
            sheet.add_write_handler(str, type(sheet).write_string)  # never a formula or a link
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row, wrapped if number else bold)
            for at, column in enumerate(zip(*rows, strict=True)):
                sheet.set_column(
                    at, at, min(2 + max(len(table.as_text(one)) for one in column), _WIDEST)
                )
            sheet.freeze_panes(1, 1)
    return stream.getvalue()

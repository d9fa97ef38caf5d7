"""Small logs for tests."""

from openpyxl import Workbook

from tests.support.results import write


def log(folder, text):
    """From `Buy-in,Prize | 10,0 | 10,50`, with a date before each row unless it has its own."""
    header, *rows = map(str.strip, text.split("|"))
    if not header.startswith(("Date", "=")):
        header = f"Date,{header}"
        rows = [f"2026-01-{day},{row}" for day, row in enumerate(rows, 13)]
    return write(folder, header.removeprefix("="), *rows)


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path

"""Draw the workbooks' pictures in docs/images. It needs LibreOffice, Poppler and Pillow."""

import subprocess
import sys
import tempfile
from pathlib import Path

import xlsxwriter
from environment import ROOT
from openpyxl import load_workbook
from PIL import Image, ImageOps

from xlfuncs.hosts.libreoffice import office

IMAGES = ROOT / "docs" / "images"
WORKBOOKS = ROOT / "workbooks"
_LEAGUE = (
    "league ../tests/data/samples/fridays.csv --live --rebuys count --price buy-in=20 --drop 2 "
    "--price knockout=2 --prizes 50/30/20 --round-prizes 5 --season-pot 2/player --keeper Ana"
)
_PUSH_FOLD = "push-fold Ana=9000 Ben=14000 Cy=7000 --blinds 500/1000 --payouts 500/300/200"
_REVIEW = "review ../tests/data/samples/hands.txt --payouts 30/18/12"
_WIDTH = 1100
_MARGIN = 16


def _page(workbook: Path, number: int, folder: Path) -> Image.Image:
    """As it prints."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--convert-to", "pdf", str(workbook)]
    subprocess.run(convert, cwd=folder, env=office.environment(), check=True, capture_output=True)
    draw = ["pdftoppm", "-png", "-singlefile", "-r", "200", "-f", str(number)]
    subprocess.run([*draw, f"{workbook.stem}.pdf", "page"], cwd=folder, check=True)
    return Image.open(folder / "page.png").convert("RGB")


def _trimmed(page: Image.Image) -> Image.Image:
    # The bottom of the page holds only its footer.
    page = page.crop((0, 0, page.width, int(page.height * 0.93)))
    page = page.crop(ImageOps.invert(page).getbbox())
    page.thumbnail((_WIDTH, 2 * _WIDTH), Image.Resampling.LANCZOS)
    return ImageOps.expand(page, _MARGIN, "white")


def _made_by(command: str, path: Path) -> Path:
    arguments = [sys.executable, "-m", "xlfuncs", *command.split(), "-o", str(path)]
    subprocess.run(arguments, cwd=WORKBOOKS, check=True, capture_output=True)
    return path


def _filled(folder: Path) -> Path:
    with xlsxwriter.Workbook(folder / "chips.xlsx") as book:
        sheet = book.add_worksheet()
        header = {"bold": True, "bottom": 1, "bg_color": "#E8EEF4"}
        sheet.write("A1", "Player", book.add_format(header))
        sheet.write("B1", "Chips", book.add_format(header | {"align": "right"}))
        sheet.write_column("A2", ["Ana", "Ben", "Cy", "Dee"])
        sheet.write_column("B2", [15000, 9000, 7000, 3000], book.add_format({"num_format": 3}))
    return _made_by(f"fill {folder / 'chips.xlsx'} --payouts 500/300/200", folder / "filled.xlsx")


def _own_log(folder: Path) -> Path:
    rows = [
        ("Date", "Kind", "Tournament", "Buy-in", "Cash-out", "Place", "Hours"),
        ("2026-03-01", "Deposit", "", 500, "", "", ""),
        ("2026-03-01", "MTT", "Big 22", 22, 0, "212/840", 1.5),
        ("2026-03-03", "MTT", "Hot 55", 55, 310, "6/190", 5),
        ("2026-03-07", "Cash", "", 200, 145, "", 4),
    ]
    with xlsxwriter.Workbook(folder / "log.xlsx") as book:
        sheet = book.add_worksheet()
        header = {"bold": True, "bottom": 1, "bg_color": "#E8EEF4"}
        sheet.set_column("A:C", 12)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                look = (header if row == 0 else {}) | {"align": "left" if column < 3 else "right"}
                sheet.write(row, column, cell, book.add_format(look))
    return folder / "log.xlsx"


def _as_stored(name: str, sheet: str, cells: str, folder: Path) -> Path:
    """Some cells without their formulas, for which LibreOffice would need the extension."""
    book = load_workbook(WORKBOOKS / name, data_only=True)
    for other in set(book.sheetnames) - {sheet}:
        del book[other]
    book[sheet].print_area = cells
    book.save(folder / name)
    return folder / name


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pages = {
            "fill": (_filled(folder), 1),
            "own-log": (_own_log(folder), 1),
            "deal-sheet": (WORKBOOKS / "deal-sheet.xlsx", 1),
            "league": (_made_by(_LEAGUE, folder / "league.xlsx"), 1),
            "league-night": (folder / "league.xlsx", 5),
            "dashboard": (WORKBOOKS / "bankroll-tracker.xlsx", 1),
            "formula": (_as_stored("addin-tour.xlsx", "ICM_VALUE", "A5:E9", folder), 1),
            "functions": (_as_stored("functions.xlsx", "Functions", "A1:K29", folder), 1),
            "call-or-fold": (WORKBOOKS / "call-or-fold.xlsx", 1),
            "review": (_made_by(_REVIEW, folder / "review.xlsx"), 1),
            "push-fold": (_made_by(_PUSH_FOLD, folder / "charts.xlsx"), 2),
        }
        for picture, (workbook, number) in pages.items():
            path = IMAGES / f"{picture}.png"
            _trimmed(_page(workbook, number, folder)).quantize(128).save(path, optimize=True)
            print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()

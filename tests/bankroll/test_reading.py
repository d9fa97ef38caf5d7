"""Folders, zips and settings that span several files."""

import shutil
import zipfile

from tests.support.results import CASES, SITES, net, read, refusal, write
from xlfuncs.formats import archive

HANDS = "PokerStars Hand #260000000416: Tournament #4100000901, $9.22+$0.78 USD Hold'em No Limit"
LOG = "Date,Buy-in,Cash-out", "2026-01-02,10,50"


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in members.items():
            target.writestr(name.replace("_", "."), content)
    return path


def test_a_folder_is_read_to_any_depth_without_what_is_no_result(tmp_path):
    shutil.copytree(SITES / "ggpoker-summaries", tmp_path / "2026" / "October")
    write(tmp_path, HANDS, name="hands.txt")
    write(tmp_path, name="empty.txt")
    write(tmp_path, "Remember to tip.", name="read me.txt")
    results = read(tmp_path)
    assert (net(results), results.warnings) == ((5, 1022.8), [])
    assert "skipped 3 files" in results.notes[-1]
    assert len(results.reading) == 8


def test_a_table_that_is_skipped_is_a_warning(tmp_path):
    write(tmp_path, *LOG)
    other = write(tmp_path, "Player,Chips", "Ana,5", name="other.csv")
    assert "other.csv" in read(tmp_path).warnings[0]
    assert "--column" in refusal(other)


def test_a_hand_history_is_named_for_what_it_is(tmp_path):
    assert "hand history" in refusal(write(tmp_path, HANDS, name="hands.txt"))


def test_a_zip_may_hold_tables(tmp_path):
    audit = (SITES / "pokerstars-audit.xls").read_bytes()
    assert net(read(zipped(tmp_path / "a.zip", audit_xls=audit, logo_png=b"\0"))) == (11, 1249.35)


def test_zips_have_limits(tmp_path, monkeypatch):
    inner = (SITES / "ggpoker-summaries.zip").read_bytes()
    assert "inside another" in refusal(zipped(tmp_path / "a.zip", inner_zip=inner))
    assert "no summaries or tables" in refusal(zipped(tmp_path / "b.zip", logo_png=b"\0"))
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 1000)
    assert "more than the limit" in refusal(SITES / "ggpoker-summaries.zip")


def test_a_setting_holds_for_the_files_that_have_its_column(tmp_path, samples):
    files = CASES / "group-log-a.csv", CASES / "unknown-words-a.csv", write(tmp_path, *LOG)
    columns = {"buy-in": "バイイン", "cash-out": "賞金"}
    results = read(
        *files, SITES / "bodog-transactions.xlsx", columns=columns, only={"Player": "Owl"}
    )
    assert net(results) == (3 + 3 + 1 + 3, 43 + 7500 + 40 + 141.4)
    assert net(read(samples / "sharkscope-en.csv", cents=True)) == (4, 608.5)


def test_a_setting_that_fits_no_file_is_refused(tmp_path):
    log = write(tmp_path, *LOG)
    assert "--only Club=Dockside" in refusal(log, only={"Club": "Dockside"})
    assert "--column fee=Juice" in refusal(log, columns={"fee": "Juice"})
    assert "is no role" in refusal(log, columns={"chips": "Buy-in"})
    assert "holds Owl" in refusal(CASES / "group-log-a.csv", only={"Player": "Oul"})

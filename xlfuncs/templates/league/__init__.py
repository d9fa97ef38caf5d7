"""The league workbook: live standings and money, from a row for each player and night."""

from xlfuncs.templates.league.workbook import build, read_back, stored_message

__all__ = ["build", "read_back", "stored_message"]

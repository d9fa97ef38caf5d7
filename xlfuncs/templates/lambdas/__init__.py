"""functions.xlsx: the core functions as named LAMBDAs, which need nothing installed."""

from xlfuncs.templates.lambdas.workbook import build

__all__ = ["build"]

"""Ladders of payouts, from an option, a file, a sheet, or the cells beside the players."""

"""The live league workbook: what it holds, reading it, and moving a league into it."""

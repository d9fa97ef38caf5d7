"""The core functions as plain formulas that use only what Google Sheets has."""

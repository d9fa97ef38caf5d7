"""Importing results into a bankroll tracker, and reporting on them."""

"""Joining the games of several files to those that a log holds, so that each counts once."""

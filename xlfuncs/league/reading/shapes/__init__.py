"""The shapes in which results are written. Each is unfolded to a row per player and night."""

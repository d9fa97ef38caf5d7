"""What the players of any number of events are worth, from plain arrays."""

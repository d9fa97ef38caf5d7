"""From the files that leagues keep to their nights and results."""

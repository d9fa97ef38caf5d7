"""Finding chip counts in a file or a list, and reading them as events that can be valued."""

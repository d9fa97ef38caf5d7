"""Push or fold at a table whose seats have names and positions."""

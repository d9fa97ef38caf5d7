"""Each command as a function from a request and files to a result."""

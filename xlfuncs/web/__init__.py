"""The web app: one page over the jobs, served by `xlfuncs web` or run in the browser by Pyodide."""

"""xlfuncs web."""

import errno
import threading
from contextlib import suppress

import click

from xlfuncs.errors import Setting, XlfuncsError

# A browser keeps typed work and answers for each port, so the port stays the same if it can.
_USUAL_PORT = 8752


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="NUMBER",
    help=f"Listen on this port.  [default: {_USUAL_PORT}, or any that is free]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def web(port: int | None, no_browser: bool) -> None:
    """Open xlfuncs as a page in your browser.

    It is served to this computer alone, and needs no network.
    """
    import webbrowser

    from xlfuncs.web.server import Server

    try:
        server = Server(_USUAL_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
            raise XlfuncsError.at(Setting("port", str(port)), f"{why}; give another") from None
        server = Server(0)
    with server, suppress(KeyboardInterrupt):
        click.echo(f"xlfuncs is at {server.address}\nPress Ctrl+C to stop it.")
        if not no_browser:
            # With no desktop, a browser may run in this terminal and wait for the page.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()

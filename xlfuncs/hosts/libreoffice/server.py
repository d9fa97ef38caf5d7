"""The process that the extension starts: a call on each line in, its result on each line out."""

import json
import sys
from functools import lru_cache
from typing import Any

from xlfuncs.errors import XlfuncsError
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.hosts.libreoffice.bridge import NO_ENGINE


# The extension measures a result by asking for it again.
@lru_cache(maxsize=16)
def answer(line: bytes) -> str:
    reply: dict[str, Any]
    try:
        request = json.loads(line)
        reply = {"grid": grids.call(FUNCTIONS[request["function"]], request["arguments"])}
        return json.dumps(reply, allow_nan=False)
    except XlfuncsError as error:
        reply = {"error": error.kind, "reason": str(error)}
    except Exception as error:  # one cell's trouble must not take the engine from the others
        reply = {"error": NO_ENGINE, "reason": f"Python failed ({error!r}). Run: xlfuncs doctor"}
    return json.dumps(reply)


if __name__ == "__main__":
    # The pipe closes when LibreOffice ends, however it ends, and this process ends with it.
    for request_line in sys.stdin.buffer:
        print(answer(request_line), flush=True)

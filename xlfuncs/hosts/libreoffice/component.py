"""What LibreOffice loads: the add-in, and the listener that tells it of changes."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from .bridge import INTERFACE, Answers, Engine, call, error_value
from .formula_text import NO_ROOM, SERVICE
from .reasons import Refusals
from .watching import LISTENS_AS, Watch


def _uno_class(base: type, interfaces: tuple[str, ...], **members: Any) -> type:
    uno, unohelper = import_module("uno"), import_module("unohelper")
    return type(base.__name__, (base, unohelper.Base, *map(uno.getClass, interfaces)), members)


class _AddIn:
    def __init__(self, _context: Any) -> None:
        pass

    def getServiceName(self) -> str:
        return SERVICE


class _Documents:
    """Gives a `Watch` to each spreadsheet that is open, or is opened later."""

    def __init__(self, context: Any, answers: Answers) -> None:
        self._answers = answers
        self._watches: dict[str, Watch] = {}
        self._when_idle = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        documents = context.getByName("/singletons/com.sun.star.frame.theGlobalEventBroadcaster")
        documents.addDocumentEventListener(self)
        for document in documents:
            if hasattr(document, "Sheets") and document.CurrentController:
                self._watch(document)

    def _watch(self, document: Any) -> Watch:
        watch: Watch = _uno_class(Watch, LISTENS_AS)(document, self._answers, self._when_idle)
        self._watches[document.RuntimeUID] = watch
        return watch

    def documentEventOccured(self, event: Any) -> None:
        document = event.Source
        if event.EventName not in ("OnViewCreated", "OnUnload") or not hasattr(document, "Sheets"):
            return
        if event.EventName == "OnUnload":
            self._watches.pop(document.RuntimeUID, None)
        elif document.RuntimeUID not in self._watches:
            self._watch(document).fit_all()

    def disposing(self, _event: Any) -> None:
        self._watches.clear()


def implementation(command: list[str], names: list[str], spilling: list[str]) -> Any:
    """The add-in, in the form that LibreOffice's Python loader looks for.

    `spilling` are those of the functions `names` that can give several cells.
    """
    engine, refusals, answers = Engine(command), Refusals(), Answers(spilling)
    listener = _uno_class(_Documents, ("com.sun.star.document.XDocumentEventListener",))
    listener(import_module("uno").getComponentContext(), answers)

    def method(name: str) -> Any:
        def run(_self: Any, *arguments: Any) -> Any:
            result = call(engine, name, arguments, refusals)
            if name in spilling:
                answers.note(name, arguments, result)
            return result

        return run

    members = {name: method(name) for name in names}
    members["XLFUNCS_WHY"] = lambda self, document, cells: refusals.why(document, cells)
    members[NO_ROOM] = lambda self, reason, formula: ((error_value("#VALUE!"),),)
    add_in = _uno_class(_AddIn, (INTERFACE, "com.sun.star.lang.XServiceName"), **members)
    helper = import_module("unohelper").ImplementationHelper()
    helper.addImplementation(add_in, SERVICE, (SERVICE, "com.sun.star.sheet.AddIn"))
    return helper

"""Plays scenes in a live Calc through the commands behind its keys and menus.

Usage, from LibreOffice's own Python: calc_user.py PIPE_NAME SCENES.json
A scene is a list of steps, each a method of `User` with its arguments. What the steps return is
printed as JSON, scene by scene.
"""

import json
import os
import sys
from pathlib import Path

import uno
from calc_driver import connect


def properties(**values):
    kind = "com.sun.star.beans.PropertyValue"
    return tuple(uno.createUnoStruct(kind, Name=name, Value=v) for name, v in values.items())


class User:
    def __init__(self, context, folder):
        create = context.ServiceManager.createInstance
        self._desktop = create("com.sun.star.frame.Desktop")
        self._dispatcher = create("com.sun.star.frame.DispatchHelper")
        self._toolkit = create("com.sun.star.awt.Toolkit")
        self._folder, self._book = folder, None

    def play(self, steps):
        self._load("private:factory/scalc")
        seen = []
        for name, *arguments in steps:
            seen.append(getattr(self, name)(*arguments))
            self._toolkit.processEventsToIdle()
        return [result for result in seen if result is not None]

    def leave(self):
        self._book.close(True)
        self._desktop.terminate()

    def _load(self, url, **options):
        if self._book:
            self._book.close(True)
        self._book = self._desktop.loadComponentFromURL(url, "_blank", 0, properties(**options))

    def _cells(self, address):
        return self._book.Sheets.getByIndex(0).getCellRangeByName(address)

    def _dispatch(self, command, **arguments):
        frame = self._book.CurrentController.Frame
        self._dispatcher.executeDispatch(frame, f".uno:{command}", "", 0, properties(**arguments))

    def command(self, command, address=None, arguments=None):
        if address:
            self._book.CurrentController.select(self._cells(address))
        self._dispatch(command, **(arguments or {}))

    def type(self, address, text):
        self.command("EnterString", address, {"StringName": text})

    def copy(self, source, target):
        """Past the system's clipboard, which a Calc with no screen lacks."""
        view = self._book.CurrentController
        view.select(self._cells(source))
        copied = view.getTransferable()
        view.select(self._cells(target))
        view.insertTransferable(copied)

    def put(self, address, rows):
        self._cells(address).setDataArray(rows)

    def set_by_macro(self, address, formula):
        cell = self._cells(address)
        cell.FormulaLocal = formula
        cell.getValue()

    def copy_sheet(self):
        """The copy becomes the first sheet, on which the steps work."""
        self._dispatch("Move", DocName=self._book.Title, Index=1, Copy=True)
        assert self._book.Sheets.Count == 2

    def merge(self, address):
        self._cells(address).merge(True)

    def protect(self, unlocked):
        protection = self._cells(unlocked).CellProtection
        protection.IsLocked = False
        self._cells(unlocked).CellProtection = protection
        self._book.Sheets.getByIndex(0).protect("secret")

    def open(self, name, read_only=False):
        self._load((self._folder / name).as_uri(), ReadOnly=read_only)

    def reopen(self, suffix):
        kind = {"ods": "calc8", "xlsx": "Calc MS Excel 2007 XML"}[suffix]
        url = (self._folder / f"saved.{suffix}").as_uri()
        self._book.storeToURL(url, properties(FilterName=kind))
        self._load(url)

    def read(self, address):
        """Row by row, to the cent. An error is the text that Calc shows for it."""
        cells = self._cells(address)

        def shown(value, row, column):
            if value is None:
                return cells.getCellByPosition(column, row).String
            return round(value, 2) if isinstance(value, float) else value

        rows = enumerate(cells.DataArray)
        return [shown(value, r, c) for r, row in rows for c, value in enumerate(row)]

    def formula(self, address):
        return self._cells(address).FormulaLocal

    def is_modified(self):
        return self._book.isModified()


if __name__ == "__main__":
    pipe_name, path = sys.argv[1], Path(sys.argv[2])
    user = User(connect(pipe_name), path.parent)
    scenes = json.loads(path.read_text("utf-8"))
    print(json.dumps({name: user.play(steps) for name, steps in scenes.items()}), flush=True)
    user.leave()
    os._exit(0)  # UNO can crash while Python shuts down

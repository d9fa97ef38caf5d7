"""Drives a live Calc from LibreOffice's own Python, and prints what it saw as JSON.

Usage: calc_driver.py PIPE_NAME WORKBOOK SOFFICE_PID
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import uno


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    deadline = time.monotonic() + 120
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def engines(group):
    """The engine processes of this LibreOffice, and of no other."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,pgid=,args="], text=True)
    rows = [line.split(None, 2) for line in listing.splitlines()]
    return [int(r[0]) for r in rows if r[1] == group and "libreoffice.server" in r[2]]


def wizard(context):
    descriptions = context.ServiceManager.createInstance("com.sun.star.sheet.FunctionDescriptions")
    # Add-ins come last, and asking for all of Calc's own functions is slow.
    count = descriptions.Count
    entries = (descriptions.getByIndex(i) for i in range(count - 60, count))
    return {
        entry["Name"]: [entry["Description"], [[a.Name, a.Description] for a in entry["Arguments"]]]
        for entry in ({field.Name: field.Value for field in fields} for fields in entries)
        if "_" in entry["Name"]
    }


def drive(desktop, context, workbook, group):
    seen = {"wizard": wizard(context)}
    book = desktop.loadComponentFromURL(workbook.as_uri(), "_blank", 0, ())
    sheet = book.Sheets.getByIndex(0)
    result = sheet.getCellRangeByName("E2:E5")
    book.calculateAll()
    seen["before"], seen["engines_before"] = result.DataArray, engines(group)
    for pid in seen["engines_before"]:
        os.kill(pid, signal.SIGKILL)
    sheet.getCellRangeByName("B2").Value = 2000
    book.calculateAll()
    seen["after"], seen["engines_after"] = result.DataArray, engines(group)

    typed = sheet.getCellRangeByName("N2")
    typed.FormulaLocal = "=kelly_fraction(55%)"
    seen["typed"] = [typed.FormulaLocal, typed.Value]
    seen["saved_name"] = typed.Formula
    why = sheet.getCellRangeByName("O2")
    why.FormulaLocal, seen["why"] = "=xlfuncs_why(N2)", []
    for percent in (70, 80):
        typed.FormulaLocal = f"=kelly_fraction({percent})"
        seen["why"].append(why.String)
    sheet.getCellRangeByName("A3").Formula = "=1/0"
    seen["error_in_range"] = sheet.getCellRangeByName("M2").String
    book.close(True)
    return seen


if __name__ == "__main__":
    pipe_name, path, process_group = sys.argv[1:]
    office = connect(pipe_name)
    office_desktop = office.ServiceManager.createInstance("com.sun.star.frame.Desktop")
    print(json.dumps(drive(office_desktop, office, Path(path), process_group)), flush=True)
    office_desktop.terminate()
    os._exit(0)  # UNO can crash while Python shuts down

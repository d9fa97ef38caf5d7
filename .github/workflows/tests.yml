name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  everything:
    name: Linux, with LibreOffice
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  systems:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}, ${{ matrix.resolution }} dependencies
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        # 3.12 is the last with eval7 on every system. scripts/check_wheels.py checks these.
        python: ["3.12", "3.14"]
        resolution: [highest]
        include:
          - {os: ubuntu-latest, python: "3.11", resolution: lowest-direct}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install uv
      - run: uv pip install --system --resolution ${{ matrix.resolution }} --editable ".[test]"
      - name: Call every function through xlwings' DLL and COM server
        if: runner.os == 'Windows'
        run: python -m pytest -q -rP tests/hosts/excel/test_real_dll.py
      # These runners have no LibreOffice, so the tests that need it may skip.
      - run: CI=false python -m pytest -q -n auto --dist loadfile
        shell: bash

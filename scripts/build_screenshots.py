"""Draw the pages' pictures in docs/images. It needs Chromium, Playwright and Pillow."""

import io
import shutil
import threading

from environment import ROOT
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from xlfuncs.web.server import Server

_WIDTH, _HEIGHT, _GAP, _SCALE = 360, 700, 16, 1.5
_UNSURE_GRID = "Player,Week 1,Week 2\nAna,1,2\nBen,2,1\nCleo,4,3\nDev,3,5\nElif,6,4"


def _phone(browser: Browser, address: str) -> Page:
    context = browser.new_context(
        viewport={"width": _WIDTH, "height": _HEIGHT}, device_scale_factor=_SCALE
    )
    page = context.new_page()
    page.goto(address)
    return page


def _at_result(page: Page) -> Page:
    page.locator("[data-tool]:not([hidden]) .result:not(.stale) section").first.wait_for()
    page.locator("nav >> visible=true").evaluate("tabs => tabs.scrollIntoView()")
    return page


def _example(browser: Browser, address: str, **typed: str) -> Page:
    page = _phone(browser, address)
    page.get_by_role("button", name="Try an example").click()
    _at_result(page)
    for name, text in typed.items():
        page.locator(f"[name={name}] >> visible=true").fill(text)
        page.evaluate("document.activeElement.blur()")
    return _at_result(page)


def _question(browser: Browser, address: str) -> Page:
    page = _phone(browser, f"{address}#league")
    file = page.locator("[data-tool=league] input[type=file]")
    file.set_input_files(
        {"name": "club.csv", "mimeType": "text/csv", "buffer": _UNSURE_GRID.encode()}
    )
    return _at_result(page)


def _side_by_side(name: str, *pages: Page) -> None:
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    step = shots[0].width + _GAP
    picture = Image.new("RGB", (step * len(shots) - _GAP, shots[0].height), "#c5ccd3")
    for position, shot in enumerate(shots):
        picture.paste(shot, (position * step, 0))
    path = ROOT / "docs" / "images" / f"{name}.png"
    picture.quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)
    print(f"Wrote {path.relative_to(ROOT)}")


def main() -> None:
    with Server(0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        address = server.address
        deal, chat = (_phone(browser, f"{address}deal-page.html") for _ in range(2))
        chat.evaluate("scrollTo(0, innerHeight)")
        _side_by_side("deal-page", deal, chat)
        _side_by_side(
            "app",
            deal,
            _example(browser, f"{address}#league"),
            _example(browser, f"{address}#bankroll"),
            _example(browser, f"{address}#push-fold", hero="Cleo", hand="K9o"),
        )
        grid = _example(browser, f"{address}#league/file")
        _side_by_side("app-files", _phone(browser, address), _question(browser, address), grid)
        server.shutdown()


if __name__ == "__main__":
    main()

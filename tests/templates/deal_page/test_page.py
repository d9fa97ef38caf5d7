"""The built deal page, opened from disk on a phone's screen."""

from pathlib import Path

import pytest

from tests.support.browser import PHONE, accessibility_faults, scrolls_sideways

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[3] / "workbooks" / "deal-page.html"
PORTUGUESE = PAGE.with_name("deal-page-pt.html")


@pytest.fixture
def visit(browser):
    """No page may fetch anything, or raise."""
    contexts, faults = [], []

    def visit(address=None, **options):
        contexts.append(
            browser.new_context(
                viewport=PHONE, permissions=["clipboard-read", "clipboard-write"], **options
            )
        )
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on(
            "request", lambda request: request.is_navigation_request() or faults.append(request.url)
        )
        page.goto(address or PAGE.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def amounts(page):
    return page.locator("#seats .amount").all_inner_texts()


def copied(page, button):
    page.click(button)
    page.locator("#copied:not(:empty)").wait_for()
    return page.evaluate("navigator.clipboard.readText()")


def test_it_is_small_and_starts_with_the_example(visit):
    assert max(PAGE.stat().st_size, PORTUGUESE.stat().st_size) < 150_000
    assert amounts(visit()) == ["310.14", "310.14", "269.16", "110.56"]
    assert amounts(visit(PORTUGUESE.as_uri())) == ["310,14", "310,14", "269,16", "110,56"]


def test_a_preview_that_runs_no_script_says_what_to_do(visit):
    page = visit(java_script_enabled=False)
    assert "Open this page in a browser" in page.inner_text("main")
    assert "Dev: 110.56" in page.inner_text("main")
    assert not page.is_visible("#deal")


@pytest.mark.parametrize(("path", "language"), [(PAGE, "en"), (PORTUGUESE, "pt")])
def test_the_chat_text_is_the_commands(visit, run, path, language):
    page = visit(path.as_uri())
    page.click("#pasting summary")
    page.fill("#pasted", "1. Marta 84.5k\n2. José - 41.000\n3. Li 22500\n4. Oz 17,500")
    page.click("#use-pasted")
    page.fill("#payout-0", "")
    page.locator("#payout-0").press_sequentially("320/190/130")
    page.check("#hasBounties")
    for field, text in {
        "reserve": "40",
        "roundTo": "5",
        "save": "20",
        "currency": "€",
        "bounty-1": "30",
    }.items():
        page.fill(f"#{field}", text)
    page.select_option("#method", "capped")
    page.select_option("#savePaidBy", "pockets")
    stacks = ("Marta=84500", "José=41000", "Li=22500", "Oz=17500", "--payouts", "320/190/130")
    terms = ("--reserve", 40, "--round-to", 5, "--save", 20, "--save-paid-by", "pockets")
    terms += ("--currency", "€", "--bounties", "José=30", "--method", "capped")
    printed = run("icm", *stacks, *terms, "--language", language, "--text").out
    assert copied(page, "#copy-text") + "\n" == printed


def test_agreed_amounts_are_shared_only_once_they_add_up(visit):
    page = visit()
    page.check("#hasAgreed")
    page.fill("#agreed-0", "300.14")
    assert "10.00 less than the 1,000.00" in page.inner_text("#status")
    assert page.is_disabled("#copy-text")
    page.fill("#agreed-3", "120.56")
    assert "Dev: 120.56 (+10.00 against ICM)" in page.inner_text("#chat")


def test_prizes_that_do_not_fit_the_pool_are_a_question(visit):
    page = visit()
    page.fill("#pool", "2000")
    assert amounts(page) == [""] * 4
    page.get_by_text("Share 2,000.00 in these proportions").click()
    assert page.inner_text("#total-taken") == "2,000.00"
    page.fill("#pool", "")
    page.fill("#payout-0", "50/30/20")
    assert "percentages" in page.inner_text("#status")
    page.get_by_text("The prizes are money: 100.00 in all").click()
    assert amounts(page)[3] == "11.06"


def test_a_link_and_a_reload_hold_the_whole_deal_as_text(visit):
    page = visit()
    name = '<img src=x onerror="throw 1">&{a}é😀'
    page.fill("#name-0", name)
    page.fill("#reserve", "100")
    text = page.inner_text("#chat")
    assert name in text
    assert visit(copied(page, "#copy-link")).inner_text("#chat") == text
    page.reload()
    assert page.inner_text("#chat") == text
    page.click("#clear")
    page.go_back()
    page.get_by_text("Left for the winner: 100.00").wait_for()


@pytest.mark.parametrize("fragment", ["eyJzZWF0cyI6W3s", "%%%", "bnVsbA", "eyJzZWF0cyI6NX0"])
def test_a_damaged_link_is_named(visit, fragment):
    assert "cut short or damaged" in visit(f"{PAGE.as_uri()}#{fragment}").inner_text("#status")


def test_a_slip_hides_the_figures_and_marks_its_box(visit):
    page = visit()
    page.fill("#chips-2", "9ooo")
    assert (amounts(page), page.get_attribute("#chips-2", "aria-invalid")) == ([""] * 4, "true")
    page.click("#remove-2")
    assert page.inner_text("#total-chips") == "27,000"


def test_sixteen_players_fit_and_no_more(visit):
    page = visit()
    page.click("#pasting summary")
    page.fill("#pasted", "\n".join(f"Somebody{n} {n}00,000" for n in range(1, 18)))
    page.click("#use-pasted")
    assert "16 players are the most" in page.inner_text("#status")
    page.fill("#pasted", "\n".join(f"Somebody{n} {n}000000" for n in range(1, 17)))
    page.click("#use-pasted")
    assert (len(amounts(page)), page.is_disabled("#add")) == (16, True)
    assert not scrolls_sideways(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessibility(visit, scheme):
    page = visit(color_scheme=scheme)
    page.check("#hasAgreed")
    page.check("#hasBounties")
    page.fill("#agreed-0", "300")
    assert accessibility_faults(page) == []
    page.fill("#pool", "5")
    assert accessibility_faults(page) == []
    assert not scrolls_sideways(page)

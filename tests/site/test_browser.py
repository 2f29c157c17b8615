"""The real site, as `./book docs` last wrote it, read in headless Chromium from file://."""

import re

import pytest
from browsing import DESKTOP, EDITIONS, PHONE, SITE
from playwright.sync_api import expect
from tiny_book import CHECKOUT

CHAPTER = "01-gradient-descent.html"

# The pages of source files are all alike, so one stands for them.
PAGES = sorted(file.name for file in SITE.glob("*.html") if not file.name.startswith("source-"))
PAGES.append("source-chapters-01-gradient-descent-steps-cppm.html")

PROSE = """() => {
  const copy = document.body.cloneNode(true);
  copy.querySelectorAll("pre, code:not(.broken), kbd, .maths, script").forEach((e) => e.remove());
  return copy.textContent;
}"""
BAD_IMAGES = """() => [...document.images]
  .filter((image) => !image.naturalWidth || !image.alt && !image.closest(".path"))
  .map((image) => image.src)"""


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", PAGES)
def test_page_reads_well_at_both_widths(visit, edition, name):
    page = visit(edition + name)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert re.findall(r"\\[A-Za-z]{2,}|\$\$|\{\{|lsqformula", page.evaluate(PROSE)) == []
    assert page.evaluate(BAD_IMAGES) == []
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def update_row(page):
    return page.locator(".row", has=page.locator("#eq-line_update"))


def eta(page):
    """The variable `eta` in the row of the update, and the η of its formula."""
    variable = update_row(page).locator("var", has_text="eta").first
    key = variable.get_attribute("data-symbol")
    return variable, update_row(page).locator(f'.formula [data-symbol="{key}"]').first


def lit_variables(page):
    return set(page.locator("var.lit").all_text_contents())


def test_commentary_is_left_of_its_code_and_above_it_on_a_phone(visit):
    page = visit(CHAPTER)
    parts = update_row(page).locator(".commentary"), update_row(page).locator("pre")
    words, code = (part.bounding_box() for part in parts)
    assert words["y"] == code["y"] and words["x"] + words["width"] <= code["x"] + 1
    page.set_viewport_size(PHONE)
    words, code = (part.bounding_box() for part in parts)
    assert words["y"] + words["height"] <= code["y"] + 1


@pytest.mark.parametrize("edition", EDITIONS)
def test_pointing_lights_symbol_and_variable(visit, edition):
    page = visit(edition + CHAPTER)
    variable, symbol = eta(page)
    symbol.hover()
    assert lit_variables(page) == {"eta"}
    expect(page.locator(".legend p:visible")).to_contain_text("学习率")
    page.mouse.move(0, 0)
    assert lit_variables(page) == set()
    variable.hover()
    expect(symbol).to_have_class("lit")


def test_a_tap_lights_a_symbol_until_the_next(visit):
    page = visit(CHAPTER, PHONE, has_touch=True, is_mobile=True)
    variable, symbol = eta(page)
    symbol.tap()
    assert lit_variables(page) == {"eta"}
    variable.tap()
    assert lit_variables(page) == set()


def test_arrow_keys_go_through_the_symbols_of_a_formula(visit):
    page = visit(CHAPTER)
    update_row(page).locator(".eqref").focus()
    page.keyboard.press("Shift+Tab")
    for name in ("w", "eta", "dL_dw"):
        assert lit_variables(page) == {name}
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Escape")
    assert lit_variables(page) == set()


def test_pointing_at_an_equation_s_number_shows_the_equation(visit):
    page = visit(CHAPTER)
    page.locator('p .eqref[href$="#eq-noise_floor"]').first.hover()
    expect(page.locator(".preview")).to_contain_text("floor")
    page.mouse.move(0, 0)
    expect(page.locator(".preview")).to_be_hidden()


@pytest.mark.parametrize(
    ("edition", "words", "address"),
    [
        ("", "who may CHANGE", f"site/{CHAPTER}#who-may-change-what"),
        ("", "lsq::XorShift64", "site/reference-rng.html#XorShift64"),
        ("zh/", "学习路线", "site/zh/index.html#the-path-through-the-book"),
    ],
)
def test_search_leads_to_the_section(visit, edition, words, address):
    page = visit(edition + "notation.html")
    page.keyboard.press("/")
    page.keyboard.insert_text(words)
    expect(page.locator(".search a").first).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{address}")


def test_search_takes_what_is_typed_as_text(visit):
    page = visit("index.html", PHONE)
    page.click(".find")
    page.keyboard.insert_text("<img src=x> (")
    expect(page.locator(".search ol")).to_have_text("Nothing matches.")


def test_copy_gives_the_code_without_commentary_or_numbers(visit):
    page = visit(CHAPTER, permissions=["clipboard-read", "clipboard-write"])
    button = page.locator(".listing", has_text="with_numpy.py").locator(".copy")
    button.click()
    expect(button).to_have_text("Copied")
    folder = CHECKOUT / "chapters/01-gradient-descent"
    assert page.evaluate("navigator.clipboard.readText()") == (folder / "with_numpy.py").read_text()
    page.locator(".rows .copy").first.click()
    code = re.sub(r"//[|/].*", "", (folder / "steps.cppm").read_text())
    assert page.evaluate("navigator.clipboard.readText()").split() == code.split()


def brightness(page, selector):
    """The mean of an element's pixels on the screen, from 0 to 255."""
    return page.evaluate(
        """async (png) => {
          const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
          const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
          canvas.drawImage(picture, 0, 0);
          const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
          return data.reduce((sum, value, i) => sum + (i % 4 === 1) * value, 0) / (data.length / 4);
        }""",
        list(page.locator(selector).first.screenshot()),
    )


def test_dark_mode_covers_the_figures_and_is_remembered(visit):
    page = visit(CHAPTER, color_scheme="light")
    assert min(brightness(page, ".lead"), brightness(page, "figure img")) > 200
    page.click(".colours")
    assert max(brightness(page, ".lead"), brightness(page, "figure img")) < 60
    page.click(".neighbours [rel=next]")
    page.wait_for_url("**/02-*")
    assert brightness(page, ".lead") < 60


def test_dark_mode_follows_the_system(visit):
    assert brightness(visit("index.html", color_scheme="dark"), ".lead") < 60


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_language_switch_keeps_the_place(visit, viewport):
    page = visit(CHAPTER, viewport)
    row = update_row(page)
    row.evaluate("(row) => scrollBy(0, row.getBoundingClientRect().top - innerHeight / 4 + 5)")
    for address, language in ((f"zh/{CHAPTER}", "zh-Hans"), (CHAPTER, "en")):
        page.click(".language")
        page.wait_for_url((SITE / address).as_uri())
        page.wait_for_function("scrollY > 0")
        assert page.get_attribute("html", "lang") == language
        assert row.bounding_box()["y"] == pytest.approx(viewport["height"] / 4 - 5, abs=10)


def test_a_phone_reaches_the_contents_through_the_menu(visit):
    page = visit("index.html", PHONE)
    expect(page.locator("#contents")).to_be_hidden()
    page.click(".menu")
    page.click(f'#contents a[href="{CHAPTER}"]')
    page.wait_for_url(f"**/{CHAPTER}")

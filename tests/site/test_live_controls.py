"""The live figures answer to mouse, touch and keyboard, and no setting breaks them."""

import pytest
from browsing import DESKTOP, EDITIONS, PHONE
from live_figure import ENGINE, PAGES, LiveFigure
from playwright.sync_api import expect
from pytest import approx

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}

# Every position of each control against every other's. A long slider stops at nine places.
EVERY_SETTING = """(section) => {
  const seen = [];
  const readings = [...section.querySelectorAll("[data-reading]")];
  const positions = (input) => {
    if (input.type === "checkbox") return [0, 1];
    const span = input.max - input.min;
    const count = span < 40 ? span : 8;
    return Array.from({ length: count + 1 }, (_, k) => +input.min + (k / count) * span);
  };
  const sweep = ([input, ...others]) => {
    for (const position of positions(input)) {
      input[input.type === "checkbox" ? "checked" : "value"] = position;
      if (others.length) { sweep(others); continue; }
      input.dispatchEvent(new Event("input", { bubbles: true }));
      const panels = [...section.querySelectorAll(".panel")];
      seen.push({
        message: section.querySelector(".live-states .current")?.dataset.state,
        drawn: panels.every((panel) => panel.querySelector(".lsq-series :is(path, circle)")),
        numeric: !/\\b(nan|inf)\\b|no data|Left out/i.test(section.innerHTML),
        blanks: readings.filter((reading) => !/\\d/.test(reading.textContent)).length,
        height: Math.round(section.offsetHeight),
      });
    }
  };
  sweep([...section.querySelectorAll("input")]);
  return seen;
}"""


def test_the_webassembly_and_its_loader_are_under_a_megabyte():
    assert 0 < ENGINE.stat().st_size < 1_000_000


@pytest.mark.parametrize("chapter", [1, 2, 3, 4, 6, 7])
def test_every_setting_draws_a_figure_of_the_same_height(visit, chapter):
    seen = LiveFigure(visit, chapter).section.evaluate(EVERY_SETTING)
    assert {frame["message"] for frame in seen}.isdisjoint({None, "failed"})
    assert {(frame["drawn"], frame["numeric"], frame["blanks"]) for frame in seen} == {
        (True, True, 0)
    }
    assert len({frame["height"] for frame in seen}) == 1


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("chapter", PAGES)
def test_keys_work_each_control_and_reset_undoes_them(visit, edition, chapter):
    figure = LiveFigure(visit, chapter, PHONE, edition)
    expect(figure.section.locator("header strong")).to_have_count(2)
    pictures = [figure.picture()]
    for control in figure.section.locator("input, .live-handle:first-of-type").all():
        control.press("Space" if control.get_attribute("type") == "checkbox" else "ArrowRight")
        pictures.append(figure.picture())
        assert pictures[-1] != pictures[-2]
    assert figure.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    figure.control("again").press("Enter")
    assert figure.picture() == pictures[0]


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_values_stand_beside_their_lines_and_in_sight_of_the_step_button(visit, viewport):
    figure = LiveFigure(visit, 1, viewport)
    figure.section.evaluate("(section) => section.scrollIntoView(false)")
    for code, name in [("return sum", "loss"), ("dL_dw +=", "dL_dw"), ("line.b -=", "b")]:
        row = figure.section.locator(".live-line", has_text=code)
        line, value = row.locator(".line"), row.locator(f"[data-reading={name}]")
        expect(value).to_be_in_viewport(ratio=1)
        assert value.bounding_box()["y"] == approx(line.bounding_box()["y"], abs=5)
        assert value.bounding_box()["x"] > line.bounding_box()["x"] + line.bounding_box()["width"]
    for panel in figure.section.locator(".live-panel").all():
        expect(figure.control("step")).to_be_in_viewport(ratio=1)
        panel.evaluate("(panel) => panel.scrollIntoView()")


def test_play_goes_on_until_it_is_paused(visit):
    figure = LiveFigure(visit, 1, **TOUCH)
    figure.control("play").tap()
    figure.page.wait_for_function("document.querySelector('[name=epoch]').value >= 2")
    figure.control("play").tap()
    paused = figure.read("epoch")
    figure.page.wait_for_timeout(600)
    assert figure.read("epoch") == paused


@pytest.mark.parametrize("chapter", [2, 7])
@pytest.mark.parametrize("finger", [False, True])
def test_a_point_follows_the_pointer_and_its_dot_follows_too(visit, chapter, finger):
    figure = LiveFigure(visit, chapter, **(TOUCH if finger else {}))
    x, y = figure.centre(0)
    if finger:
        figure.swipe((x, y), -30, -40)
    else:
        figure.drag(0, -30, -40)
    assert figure.centre(0) == approx((x - 30, y - 40), abs=1)
    dots = [dot.bounding_box() for dot in figure.section.locator(".lsq-series circle").all()]
    centres = [(dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2) for dot in dots]
    assert approx(figure.centre(0), abs=1) in centres


def test_a_finger_moves_a_slider(visit):
    figure = LiveFigure(visit, 1, **TOUCH)
    box = figure.control("epoch").bounding_box()
    figure.swipe((box["x"] + 10, box["y"] + box["height"] / 2), box["width"] - 15, 0)
    assert figure.read("epoch") == [500]


def test_the_squares_are_square(visit):
    boxes = [s.bounding_box() for s in LiveFigure(visit, 2).section.locator(".lsq-band").all()]
    assert len(boxes) == 8
    assert [box["width"] for box in boxes] == approx([box["height"] for box in boxes], abs=0.1)


@pytest.mark.parametrize(("right", "ones"), [(500, True), (-400, True), (-400, False)])
def test_points_stay_in_the_frame_and_a_singular_fit_says_why(visit, right, ones):
    figure = LiveFigure(visit, 2)
    figure.set(ones=ones)
    for k in range(8):
        figure.drag(k, right, 0)
    assert {x for x, _ in figure.points()} == {10 if right > 0 else 0}
    expect(figure.section.get_by_text("Every point has the same x")).to_be_visible()
    expect(figure.section.locator(".lsq-series circle")).to_have_count(8)
    figure.handles.first.press("ArrowLeft" if right > 0 else "ArrowRight")
    assert figure.state != "singular"


@pytest.mark.parametrize("system", ["light", "dark"])
def test_the_plots_take_the_colours_of_the_page(visit, system):
    figure = LiveFigure(visit, 3, color_scheme=system)
    papers = set()
    for _ in range(2):
        paper = figure.page.evaluate("getComputedStyle(document.body).backgroundColor")
        expect(figure.section.locator(".lsq-paper").first).to_have_css("fill", paper)
        papers.add(paper)
        figure.page.locator(".colours").click()
    assert len(papers) == 2

"""A live figure as a reader meets it: its controls, its points and the numbers that it shows."""

import json

from browsing import DESKTOP, SITE

PAGES = {
    1: "01-gradient-descent",
    2: "02-normal-equation",
    3: "03-multivariate-scaling",
    4: "04-split-and-metrics",
    5: "05-pitfalls",
    6: "06-regularization",
    7: "07-inference",
}
ENGINE = SITE / "live/engine.js"


class LiveFigure:
    def __init__(self, visit, chapter, viewport=DESKTOP, edition="", **options):
        assert ENGINE.is_file(), "these tests need the site of ./book docs --live"
        self.page = visit(f"{edition}{PAGES[chapter]}.html", viewport, **options)
        self.section = self.page.locator(".live[data-state]")
        self.section.evaluate("(section) => section.scrollIntoView()")
        self.handles = self.section.locator(".live-handle")

    @property
    def state(self):
        return self.section.get_attribute("data-state")

    def control(self, name):
        return self.section.locator(f"[name={name}]")

    def set(self, **settings):
        for name, value in settings.items():
            control = self.control(name)
            if isinstance(value, bool):
                control.set_checked(value)
            else:
                values = control.get_attribute("data-values")
                control.fill(str(json.loads(values).index(value) if values else value))

    def read(self, *names):
        texts = (self.section.locator(f"[data-reading={n}]").first.text_content() for n in names)
        return [float(text.replace("−", "-")) for text in texts]

    def points(self):
        described = self.handles.evaluate_all("(all) => all.map((one) => one.ariaDescription)")
        return [tuple(map(float, text.split(","))) for text in described]

    def centre(self, k):
        box = self.handles.nth(k).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, k, right, down):
        x, y = self.centre(k)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y + down, steps=3)
        self.page.mouse.up()

    def swipe(self, start, right, down):
        """With a finger, as the browser's own touch events."""
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in (("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)):
            at = {"x": start[0] + right * (share or 0), "y": start[1] + down * (share or 0)}
            touches = [] if share is None else [at]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches}
            )

    def picture(self):
        return self.section.locator(".panel").evaluate_all("(all) => all.map((p) => p.outerHTML)")

"""Prints how long each live figure takes to redraw. docs/manual/live.md has the command."""

import statistics

from browsing import DESKTOP, SITE, chromium
from live_figure import ENGINE, PAGES, LiveFigure

# A frame's work starts in its animation callback, and its painting ends before the next task.
TIMES = """async (section) => {
  const controls = section.querySelectorAll("input, .live-handle:first-of-type");
  const times = [];
  for (let k = 0; k < 100; ++k) {
    const control = controls[k % controls.length];
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    if (control.type === "range") {
      control.value = +control.min + ((k * 0.618034) % 1) * (control.max - control.min);
      control.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (control.type === "checkbox") {
      control.click();
    } else {
      const key = k % 16 < 8 ? "ArrowUp" : "ArrowDown";
      control.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    times.push(performance.now() - start);
  }
  return times;
}"""


def main():
    print(f"{ENGINE.name}: {ENGINE.stat().st_size:,} bytes")
    print("ms from a control to the end of painting   median  95th percentile  slowest")
    with chromium() as browser:
        page = browser.new_page()

        def visit(name, viewport):
            page.set_viewport_size(viewport)
            page.goto((SITE / name).as_uri())
            return page

        for chapter, name in PAGES.items():
            times = sorted(LiveFigure(visit, chapter, DESKTOP).section.evaluate(TIMES))
            print(f"{name:40} {statistics.median(times):8.1f} {times[94]:16.1f} {times[-1]:8.1f}")


if __name__ == "__main__":
    main()

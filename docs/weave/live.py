"""`@live NAME`: an experiment of docs/live/, with the `@try` and `@notice` lines after it."""

import json
import re
import tomllib
from html import escape
from typing import Any

from .book import Page
from .markup import Directive
from .problems import BuildError, Place, read_text
from .program import file_label
from .prose import Prose

EXPERIMENTS = Place("docs/live/experiments.toml")
ENGINE = "live/bin/engine.js"  # under build/

Table = dict[str, Any]


def live_figure(prose: Prose, page: Page, directive: Directive) -> str:
    """Both forms are always written, so that all their words are checked and translated."""
    book = prose.context.book
    experiments = _read_experiments(prose)
    name = directive.argument
    if name not in experiments:
        fix = f"Name one of those in {EXPERIMENTS.path}: {', '.join(experiments)}"
        book.problems.add(directive.place, f"there is no experiment `{name}`", fix)
        return ""
    _check_static_figure(prose, page, directive.place)
    figure = _figure(prose, name, experiments[name], _advice(prose, page, directive.place))
    pointer = prose.say("`./book docs --live` adds an experiment here, to run in the page.")
    if not book.live:
        return f'<p class="shortcuts"><span>{pointer}</span></p>\n'
    prose.context.files["live/engine.js"] = book.build / ENGINE
    assets = ("theme/live.css", "live/engine.js", "theme/live.js")
    prose.assets.extend(asset for asset in assets if asset not in prose.assets)
    return figure


def _read_experiments(prose: Prose) -> Table:
    try:
        return tomllib.loads(read_text(prose.context.book.root / EXPERIMENTS.path))
    except tomllib.TOMLDecodeError as error:
        raise BuildError(f"{EXPERIMENTS.path}: {error}") from error


def _check_static_figure(prose: Prose, page: Page, place: Place) -> None:
    section = re.split(r"(?m)^#+ ", "\n".join(page.text.split("\n")[: place.line]))[-1]
    if not re.search(r"(?m)^@figure ", section):
        fix = "Put it after a @figure of the same section, for the site built without --live"
        prose.context.book.problems.add(place, "this experiment has no static figure", fix)


def _advice(prose: Prose, page: Page, place: Place) -> str:
    paragraphs = []
    for name, opening in (("try", prose.say("Try this.")), ("notice", prose.say("Notice."))):
        place = place.down(1)
        text = next((d.argument for d in page.directives(name) if d.place == place), "")
        if not text:
            fix = "Follow @live with a line of @try and a line of @notice"
            prose.context.book.problems.add(place, f"this line should be @{name}", fix)
            break
        paragraphs.append(f"<p><strong>{opening}</strong> {prose.passage(text, place)}</p>")
    return "".join(paragraphs)


def _figure(prose: Prose, name: str, experiment: Table, advice: str) -> str:
    say = prose.say
    controls = "".join(_control(prose, control) for control in experiment["controls"])
    readings = "".join(
        f"<div><dt>{_words(prose, label)}</dt><dd>{_reading(key)}</dd></div>"
        for key, label in experiment.get("readings", {}).items()
    )
    states = "".join(
        f'<p data-state="{state}">{_words(prose, message)}</p>'
        for state, message in experiment["states"].items()
    )
    failed = say("The experiment could not run: {reason}", reason="<span data-reason></span>")
    point = say("Point {n}. Drag it, or use the arrow keys.", n="#")
    plays = any(control.get("plays") for control in experiment["controls"])
    player = (
        f'<button type="button" name="step">{say("Step")}</button>'
        f'<button type="button" name="play" data-playing="false">'
        f"<span>{say('Play')}</span><span>{say('Pause')}</span></button>"
    )
    code = _code(prose, experiment["code"]) if "code" in experiment else ""
    return f"""<section class="live wide" id="live-{name}" data-experiment="{name}"
 data-point="{point}" aria-labelledby="live-{name}-title" hidden>
<header><p class="live-title" id="live-{name}-title">{_words(prose, experiment["title"])}</p>
{advice}</header>
<div class="live-stage"><div class="live-view">{code}</div>
{f'<dl class="live-readings">{readings}</dl>' * bool(readings)}
<form autocomplete="off"><div class="live-states" role="status">{states}
<p data-state="failed">{failed}</p></div>{controls}
<div class="live-buttons">{player * plays}<button type="button" name="again">{say("Reset")}</button>
</div></form></div></section>
"""


def _control(prose: Prose, control: Table) -> str:
    name, start = control["name"], control["start"]
    label = f"<span>{_words(prose, control['label'])}</span>"
    if isinstance(start, bool):
        box = f'<input type="checkbox" name="{name}"{" checked" * start}>'
        return f'<label class="live-switch">{box}{label}</label>'
    # A slider over a list of values holds the position in that list.
    values = control.get("values")
    low, high = (0, len(values) - 1) if values else control["range"]
    attributes = {
        "name": name,
        "min": low,
        "max": high,
        "value": values.index(start) if values else start,
        "data-values": values and json.dumps(values),
        "data-limit": control.get("limit"),
        "data-plays": control.get("plays"),
    }
    written = " ".join(f'{key}="{value}"' for key, value in attributes.items() if value is not None)
    shown = f'<span data-setting="{name}" aria-hidden="true"></span>'
    return f'<label class="live-slider">{label}{shown}<input type="range" {written}></label>'


def _code(prose: Prose, code: Table) -> str:
    """Lines of a chapter, each with its values. A line is the next that matches its pattern."""
    book = prose.context.book
    source, rows, number = book.source(code["file"]), [], 0
    for pattern, values in code["lines"]:
        matches = (n for n in source.plain_lines if re.search(pattern, source.lines[n]))
        if (found := next((n for n in matches if n > number), None)) is None:
            fault = f"no line after this one matches `{pattern}`"
            fix = f"Change that pattern in {EXPERIMENTS.path}"
            book.problems.add(Place(source.path, max(number, 1)), fault, fix)
            continue
        number = found
        line = prose.context.listings.lines(source, [number], prose.symbols)
        rows.append(f'<div class="live-line">{line}<samp>{_fill(escape(values))}</samp></div>')
    return f'<div class="live-code">{file_label(prose, source)}{"".join(rows)}</div>'


def _words(prose: Prose, english: str) -> str:
    return _fill(prose.passage(english, EXPERIMENTS))


def _fill(text: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda match: _reading(match[1]), text)


def _reading(name: str) -> str:
    return f'<span data-reading="{name}"></span>'

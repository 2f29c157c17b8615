"""What each `@directive` puts on the page. To add one, add a function to DIRECTIVES."""

from collections.abc import Callable
from html import escape
from pathlib import Path

from .book import Page
from .excerpts import find_excerpt, find_file
from .exercises import exercises
from .figures import read_panels
from .formulas import show_equation
from .live import live_figure
from .markup import Directive
from .notation_table import notation_table
from .problems import Place
from .program import commented_program, listing
from .prose import Prose


def render_directive(prose: Prose, directive: Directive) -> str:
    assert prose.page
    if directive.name not in DIRECTIVES:
        fix = f"Use one of @{', @'.join(DIRECTIVES)}"
        prose.context.book.problems.add(directive.place, f"there is no @{directive.name}", fix)
        return ""
    return DIRECTIVES[directive.name](prose, prose.page, directive)


def _code(prose: Prose, page: Page, directive: Directive) -> str:
    excerpt = find_excerpt(prose.context.book, page, directive)
    return commented_program(prose, excerpt) if excerpt else ""


def _listing(prose: Prose, page: Page, directive: Directive) -> str:
    book = prose.context.book
    path = find_file(book, page, directive.argument, directive.place)
    return listing(prose, book.source(path), book.source(path).lines) if path else ""


def _equation(prose: Prose, _page: Page, directive: Directive) -> str:
    _, label, place = directive
    if label in prose.context.equations:
        return show_equation(prose, prose.context.equations[label], anchored=False)
    prose.context.book.problems.add(
        place, f"no equation has the label `{label}`", "Name a \\label of a //| row"
    )
    return ""


def _output(prose: Prose, page: Page, directive: Directive) -> str:
    results, place = prose.context.results[page], directive.place
    whole_run = directive.argument in results.runs
    run, section = results.pick_run(directive.argument + ":" * whole_run, place)
    if run is None:
        return ""
    if run.output is None:
        return _absent(
            prose.say("Run `{command}` to see this output.", command=escape(run.command))
        )
    text = run.sections().get(section) if section else run.output
    if text is None:
        fault = f"`{run.command}` prints no section “{section}”"
        fix = f"Name one of these, or put another run's `RUN:` first: {', '.join(run.sections())}"
        prose.context.book.problems.add(place, fault, fix)
        text = run.output
    lines = [escape(line, quote=False) for line in text.strip("\n").split("\n")]
    shown = "\n".join(
        f"<b>{line}</b>" if line[:3] + line[-3:] == "==  ==" else line for line in lines
    )
    command = f'<div class="label copyable"><kbd>{escape(run.command)}</kbd></div>'
    return f'<div class="output">{command}<pre tabindex="0"><samp>{shown}</samp></pre></div>\n'


def _figure(prose: Prose, page: Page, directive: Directive) -> str:
    which, _, alt = directive.argument.partition("|")
    alt = _alt_text(prose, alt, directive.place)
    run, name = prose.context.results[page].pick_run(which.strip(), directive.place)
    if run is None:
        return ""
    if run.output is None:
        return _absent(
            prose.say("Run `{command}` to draw this figure.", command=escape(run.command))
        )
    file = run.figures / f"{name}.svg"
    if not file.is_file():
        drawn = ", ".join(sorted(figure.stem for figure in run.figures.glob("*.svg"))) or "none"
        fault = f"`{run.command}` draws no {name}.svg"
        prose.context.book.problems.add(directive.place, fault, f"Name one that it draws: {drawn}")
        return ""
    address = f"figures/{page.name}/{run.figures.name}-{name}"
    return _picture(prose, file, address, alt, directive.place, f"<kbd>{escape(run.command)}</kbd>")


def _image(prose: Prose, page: Page, directive: Directive) -> str:
    name, _, alt = directive.argument.partition("|")
    alt = _alt_text(prose, alt, directive.place)
    path = find_file(prose.context.book, page, name.strip(), directive.place)
    if path is None:
        return ""
    file = prose.context.book.root / path
    return _picture(prose, file, f"figures/{page.name}/{file.stem}", alt, directive.place, "")


def _alt_text(prose: Prose, written: str, place: Place) -> str:
    if not written.strip():
        fix = "Say what it shows, after a |"
        prose.context.book.problems.add(place, "this figure has no alt text", fix)
    return prose.plain(written.strip(), place)


def _picture(prose: Prose, file: Path, address: str, alt: str, place: Place, origin: str) -> str:
    context = prose.context
    try:
        rows = read_panels(file)
    except ValueError as error:
        context.book.problems.add(place, f"{file.name} is not SVG: {error}", "Mend what writes it")
        return ""
    context.files[f"{address}.svg"] = file
    images = []
    for number, panel in enumerate((panel for row in rows for panel in row), start=1):
        context.files[f"{address}.{number}.svg"] = panel.svg
        size = f'width="{panel.width:.0f}" height="{panel.height:.0f}"'
        text = alt if number == 1 else prose.say("Panel {n} of that figure", n=number)
        images.append(f'<img src="{escape(address)}.{number}.svg" {size} alt="{text}">')
    width = max(sum(panel.width for panel in row) for row in rows)
    caption = f'{origin}<a href="{escape(address)}.svg">{escape(file.name)}</a>'
    return (
        f'<figure class="wide" style="--columns:{len(rows[0])};--width:{width:.0f}px">'
        f'<div class="panels">{"".join(images)}</div><figcaption>{caption}</figcaption></figure>\n'
    )


def _absent(notice: str) -> str:
    return f'<p class="absent">{notice}</p>'


def _notation(prose: Prose, _page: Page, directive: Directive) -> str:
    symbols = [symbol for symbol in prose.symbols if symbol.table == directive.place]
    rows = [[prose.untranslated(cell, symbol.place) for cell in symbol.cells] for symbol in symbols]
    return notation_table(prose, rows)


def _nothing(_prose: Prose, _page: Page, _directive: Directive) -> str:
    """For the directives that are read before any page is woven."""
    return ""


DIRECTIVES: dict[str, Callable[[Prose, Page, Directive], str]] = {
    "code": _code,
    "listing": _listing,
    "equation": _equation,
    "output": _output,
    "figure": _figure,
    "image": _image,
    "exercises": exercises,
    "live": live_figure,
    "try": _nothing,
    "notice": _nothing,
    "run": _nothing,
    "quote": _nothing,
    "notation": _notation,
}

"""Turns links between the checkout's files into links between the site's pages."""

import posixpath
import re
from urllib.parse import unquote

from .api import reference_url
from .context import Context
from .problems import Place

GENERATED_PAGES = ("index.html", "equations.html", "notation.html")
_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")


def is_external(address: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]*:|//", address) is not None


def resolve_link(context: Context, written: str, place: Place) -> str | None:
    """The address in the site of what a link names. Its anchor is checked once pages exist."""
    if is_external(written):
        return written
    book = context.book
    target, hash_mark, anchor = unquote(written).partition("#")
    folder = posixpath.dirname(place.path)
    path = posixpath.normpath(posixpath.join(folder, target)) if target else place.path
    page = next((page for page in book.pages if page.path == path), None)
    if page := page or book.page_in(path if target else folder):
        address = page.url
    elif path in book.modules:
        address = reference_url(posixpath.basename(path))
    elif target in GENERATED_PAGES:
        address = target
    elif not book.has_file(path):
        fix = f"Link to a file, by its path from {folder}/"
        book.problems.add(place, f"the link to {written} is dead: there is no file {path}", fix)
        return None
    elif path.endswith(_IMAGES):
        address = f"images/{path.replace('/', '-')}"
        context.files[address] = book.root / path
    else:
        address = context.link_to_source(path)
        if not re.fullmatch(r"L\d+", anchor):
            return address
    context.links.append((place, written, address + hash_mark + anchor))
    return address + hash_mark + anchor

"""Cuts a figure into its panels, so that they can sit in a row or stack on a phone."""

from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from lxml import etree

_SVG = "{http://www.w3.org/2000/svg}"


class Panel(NamedTuple):
    svg: str
    width: float
    height: float


def read_panels(file: Path) -> list[list[Panel]]:
    """The rows of panels, each a picture of its own. Raises ValueError if the file is no SVG."""
    try:
        root = etree.fromstring(file.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise ValueError(error.msg) from error
    if root.tag != f"{_SVG}svg":
        raise ValueError("its root is not an <svg> in the SVG namespace")
    panels = root.findall(f"{_SVG}svg[@class='panel']")
    if len(panels) < 2:
        return [[_panel(root)]]
    shared = root.findall(f"{_SVG}style") + root.findall(f"{_SVG}defs")
    rows: dict[str, list[Panel]] = {}
    for panel in panels:
        alone = etree.Element(root.tag, dict(root.attrib), nsmap=root.nsmap)
        width, height = panel.get("width", ""), panel.get("height", "")
        alone.attrib.update({"width": width, "height": height, "viewBox": f"0 0 {width} {height}"})
        alone.extend(deepcopy(part) for part in [*shared, *root.findall(f"{_SVG}rect"), panel])
        alone[-1].attrib.update({"x": "0", "y": "0"})
        rows.setdefault(panel.get("y", ""), []).append(_panel(alone))
    return list(rows.values())


def _panel(root: etree._Element) -> Panel:
    size = root.get("viewBox", "").replace(",", " ").split()[2:]
    width, height = size or (root.get("width", ""), root.get("height", ""))
    return Panel(etree.tostring(root, encoding="unicode"), float(width), float(height))

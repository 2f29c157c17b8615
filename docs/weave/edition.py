"""The one place that every piece of prose passes through on its way to a page."""

from .problems import Place


class Edition:
    """The English edition. Another language overrides all of this."""

    language = "en"
    folder = ""  # of its pages, within the site
    other = ("zh-Hans", "中文", "zh/")  # the language, name and folder that its switch leads to

    def passage(self, english: str, place: Place) -> str:
        """A paragraph, heading, table cell or alt text, as Markdown."""
        return english

    def phrase(self, english: str) -> str:
        """Words of the interface, as Markdown."""
        return english

"""The one place that every piece of prose passes through on its way to a page."""


class Edition:
    """The English edition. Another language overrides `language` and `passage`."""

    language = "en"

    def passage(self, english: str) -> str:
        """A paragraph, heading, table cell, alt text or interface phrase, as Markdown."""
        return english

    def say(self, english: str, **values: object) -> str:
        """An interface phrase, with each `{name}` filled in."""
        return self.passage(english).format(**values)

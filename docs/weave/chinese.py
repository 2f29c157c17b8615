"""The Chinese edition: the English pages, with each passage looked up in docs/zh/."""

from pathlib import Path

from .catalogue import FOLDER, INTERFACE, Catalogue, catalogue_name
from .edition import Edition
from .messages import has_words, interface_phrases, message_of, with_formulas
from .problems import Place


class Chinese(Edition):
    language = "zh-Hans"
    folder = "zh/"
    other = ("en", "English", "../")

    def __init__(self, root: Path) -> None:
        self._root = root
        self.catalogues: dict[str, Catalogue] = {}
        for file in sorted((root / FOLDER).glob("*.po")):
            self._catalogue(file.stem)
        for english, place in interface_phrases():
            self._catalogue(INTERFACE).translate(english, place)

    def passage(self, english: str, place: Place) -> str:
        message = message_of(english)
        if not has_words(message):
            return english
        translation = self._catalogue(catalogue_name(place.path)).translate(message, place)
        return with_formulas(translation, english) if translation else english

    def phrase(self, english: str) -> str:
        return self._catalogue(INTERFACE).translate(english, Place("docs/weave")) or english

    def _catalogue(self, name: str) -> Catalogue:
        if name not in self.catalogues:
            self.catalogues[name] = Catalogue(self._root, name)
        return self.catalogues[name]

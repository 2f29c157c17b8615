"""A gettext file of docs/zh/: the translations of one page."""

import difflib
import re
from functools import cached_property
from pathlib import Path

import polib

from .messages import faults_of
from .problems import BuildError, Place, Problems, read_text

FOLDER = "docs/zh"
INTERFACE = "interface"

_HEADER = {
    "Language": "zh_CN",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
}


def catalogue_name(path: str) -> str:
    """The catalogue of a file's prose. Rows that a page pulls stay with their module."""
    match path.split("/"):
        case ["chapters", chapter, _]:
            return chapter
        case ["chapters", chapter, part, *_]:
            return f"{chapter}-{part}"
        case ["modules", module, *_]:
            return f"module-{module}"
        case ["docs", "pages", _]:
            return "front"
        case ["docs", "manual", file]:
            return f"manual-{Path(file).stem}"
    return Path(path).stem


class Catalogue:
    """Looks up translations, and remembers which messages it was asked for."""

    def __init__(self, root: Path, name: str) -> None:
        self.name = name
        self.path = f"{FOLDER}/{name}.po"
        self.wanted: dict[str, Place] = {}
        self._file = root / self.path
        self._unreadable = ""
        self._entries: dict[str, polib.POEntry] = {}
        self._obsolete: dict[str, polib.POEntry] = {}
        if self._file.is_file():
            try:
                for entry in polib.pofile(read_text(self._file), encoding="utf-8"):
                    (self._obsolete if entry.obsolete else self._entries)[entry.msgid] = entry
            except OSError as error:  # polib's word for a syntax error
                self._unreadable = str(error)

    def translate(self, message: str, place: Place) -> str | None:
        """The translation, if there is a sound one."""
        self.wanted.setdefault(message, place)
        entry = self._entries.get(message)
        return entry.msgstr if entry and entry.translated() and not self._faults[message] else None

    def report(self, problems: Problems) -> None:
        """Names each passage that stays in English, and why."""
        update = f"Run `./book translate {self.name}`"
        if self._unreadable:
            line = re.search(r"line (\d+)", self._unreadable)
            place = Place(self.path, int(line[1]) if line else 1)
            problems.add(place, "this is not gettext syntax", 'Write \\ as \\\\ and " as \\"')
            return
        if not self._file.is_file():
            fault = (
                f"this file is missing, so its page stays in English (passages: {len(self.wanted)})"
            )
            problems.add(Place(self.path), fault, f"{update}, and translate it")
            return
        for message, place in self.wanted.items():
            entry = self._entries.get(message)
            if entry is None:
                fault = f"{_opening(message)} is new or has changed, and stays in English"
                problems.add(place, fault, f"{update}, and translate it in {self.path}")
            elif fault := self._fault_of(entry, place):
                problems.add(self._place_of(entry), fault, "The page shows the English until then")
        # Some phrases of the interface appear only in some builds.
        for message, entry in self._entries.items():
            if message not in self.wanted and self.name != INTERFACE:
                problems.add(self._place_of(entry), f"no page has {_opening(message)}", update)

    def update(self) -> None:
        """Writes the wanted messages. No translation is lost: it turns fuzzy, or obsolete."""
        if self._unreadable:
            raise BuildError(f"{self.path} is left as it is: {self._unreadable}")
        known = {m: entry for m, entry in (self._obsolete | self._entries).items() if entry.msgstr}
        spare = {message: entry for message, entry in known.items() if message not in self.wanted}
        written = polib.POFile(wrapwidth=0, encoding="utf-8")
        written.metadata = _HEADER
        for message, place in self.wanted.items():
            entry = known.get(message) or _successor(message, spare)
            entry.obsolete = False
            # Without line numbers, an edit elsewhere in the source leaves this file alone.
            entry.occurrences = [(place.path, "")]
            if not entry.fuzzy:
                entry.previous_msgid = None
            written.append(entry)
        for entry in spare.values():
            entry.obsolete = True
            written.append(entry)
        self._file.parent.mkdir(parents=True, exist_ok=True)
        draft = self._file.with_suffix(".part")
        written.save(str(draft))
        draft.replace(self._file)

    @cached_property
    def _faults(self) -> dict[str, list[str]]:
        return {m: faults_of(m, e.msgstr) for m, e in self._entries.items() if e.translated()}

    def _fault_of(self, entry: polib.POEntry, source: Place) -> str:
        passage = f"{_opening(entry.msgid)} ({source})"
        if not entry.msgstr:
            return f"translate {passage}"
        if entry.fuzzy:
            return f"the English of {passage} has changed: revise this, and remove `#, fuzzy`"
        faults = self._faults[entry.msgid]
        return f"mend the translation of {passage}, which {'; '.join(faults)}" if faults else ""

    def _place_of(self, entry: polib.POEntry) -> Place:
        return Place(self.path, entry.linenum or 1)


def _successor(message: str, spare: dict[str, polib.POEntry]) -> polib.POEntry:
    """A new entry, which starts from the translation of the nearest spare one, and takes it."""
    entry = polib.POEntry(msgid=message)
    by_words = {tuple(old.split()): old for old in spare}
    for words in difflib.get_close_matches(tuple(message.split()), by_words, n=1, cutoff=0.5):
        old = spare.pop(by_words[tuple(words)])
        entry.msgstr, entry.previous_msgid = old.msgstr, old.previous_msgid or old.msgid
        entry.flags = ["fuzzy"]
    return entry


def _opening(message: str) -> str:
    return f"“{message}”" if len(message) <= 50 else f"“{message[:49]}…”"

"""Taking one person out of a report's text. It is trusted only if all else reads back as it did."""

import datetime
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from elobook.formats.reports.report import Report, ReportedPlayer
from elobook.formats.reports.trf import is_trf
from players.names.mentions import Mentions, facts_pattern
from players.names.words import words_of

# A tournament's position in the file, and a player's in that.
Row = tuple[int, int]

# Plain ASCII, which every encoding has, and nothing that a reader takes for a separator.
STAND_IN = "Erased"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_ANY_DATE = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}")
# A shorter number may be a rating or a start number, so it does not show whose a line is.
_TELLING_ID = 5


class Blanking:
    """`rows` and the national `ids` are the person's. The `mentions` know their other names."""

    def __init__(self, text: str, report: Report, rows: set[Row], mentions: Mentions, ids: Collection[str]) -> None:
        self._lines, self._is_trf = _LINE.findall(text), is_trf(text)
        self._report, self._rows, self._mentions, self._ids = report, rows, mentions, frozenset(ids)
        players = _players(report)
        self._own = [players[row] for row in rows]
        others = [player for row, player in players.items() if row not in rows]
        self._others_lines = {player.line for player in others if self._is_trf}
        self._others_words = {word.plain for player in others for word in words_of(f"{player.name} {player.team}")}
        # An earlier erasure's stand-in must stay another player.
        unused = (name for number in count(1) if (name := f"{STAND_IN} {number}") not in text)
        names = sorted({one.name for one in self._own} - self._ids, key=len, reverse=True)
        self._stand_ins = dict(zip(names, unused, strict=False))

    def text(
        self, read: Callable[[str], Report], birthdays: Collection[datetime.date], fide_ids: Collection[str]
    ) -> str | None:
        """None if it cannot be done. The record keeps its national id, so that stays where the file needs it."""
        born = {*birthdays, *(one.birth_date for one in self._own if one.birth_date)}
        for kept in (frozenset[str](), self._ids):
            ids = {written for one in self._own for written in (one.national_id, one.fide_id) if written} - kept
            if self._reads_alike(read(text := self._blanked(born, {*ids, *fide_ids} - kept)), kept):
                return text
        return None

    def _blanked(self, birthdays: set[datetime.date], ids: set[str]) -> str:
        names = [(_name_pattern(name), stand_in) for name, stand_in in self._stand_ins.items()]
        # Without its year, a birthday may be the day of a game.
        dates, any_id = facts_pattern(birthdays, (), needs_year=True), _id_pattern(ids)
        telling = _id_pattern({one for one in ids if len(one) >= _TELLING_ID})
        own_id = _id_pattern(self._ids)

        def blanked(line: str) -> str:
            left = line
            for pattern, stand_in in names:
                left = self._put(pattern, stand_in, left)
            if left != line or telling.search(line):
                for pattern in (_ANY_DATE, dates, any_id) if self._is_trf else (dates, any_id):
                    left = self._put(pattern, "", left)
            elif own_id.search(line):  # an id that stays may have the birthday beside it, where no reader looks
                left = self._put(dates, "", left)
            return self._mentions.replaced_in(left, STAND_IN, self._is_nobody_elses)

        return "".join(line if at in self._others_lines else blanked(line) for at, line in enumerate(self._lines, 1))

    def _put(self, pattern: re.Pattern[str], text: str, line: str) -> str:
        if not self._is_trf:
            return pattern.sub(text, line)
        return re.sub(f"{pattern.pattern} *", lambda found: text.ljust(len(found[0])), line, flags=pattern.flags)

    def _is_nobody_elses(self, words: str) -> bool:
        return bool(self._own) and any(word.plain not in self._others_words for word in words_of(words))

    def _reads_alike(self, blanked: Report, kept: frozenset[str]) -> bool:
        before, after = _players(self._report), _players(blanked)
        games = [[one.games for one in report.tournaments] for report in (self._report, blanked)]
        if blanked.findings.errors or games[0] != games[1] or before.keys() != after.keys():
            return False
        names, ids = {*self._ids, *self._stand_ins.values()}, {"", *kept}
        return all(
            now.name in names and {now.national_id, now.fide_id} <= ids and now.birth_date is None
            if row in self._rows
            else replace(now, team="") == replace(before[row], team="")
            for row, now in after.items()
        )


def _players(report: Report) -> dict[Row, ReportedPlayer]:
    tournaments = enumerate(report.tournaments)
    return {(number, at): player for number, one in tournaments for at, player in enumerate(one.players)}


def _name_pattern(name: str) -> re.Pattern[str]:
    """Readers take spellings that differ in case, spaces or commas for one."""
    words = "[ ,]+".join(map(re.escape, name.replace(",", " ").split())) or "(?!)"
    return re.compile(rf"(?<!\w){words}(?!\w)", re.IGNORECASE)


def _id_pattern(ids: Collection[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)0*(?:{'|'.join(map(re.escape, sorted(ids, reverse=True))) or '(?!)'})(?:\.0)?(?!\w)")

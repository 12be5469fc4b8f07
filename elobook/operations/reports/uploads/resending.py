"""How an upload stands to an earlier one: which of its files it corrects, and whether it only repeats it."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from elobook.formats.reports.report import ReportedTournament
from elobook.formats.reports.roster import name_key
from elobook.operations.reports.uploads.kept_files import report_of
from elobook.operations.reports.values import NamedReport
from ledger.writing import Refused
from tournaments.submissions import Submission, SubmittedFile


def files_to_keep(
    earlier: Submission, sent: Sequence[NamedReport], dropped: Collection[int]
) -> list[tuple[SubmittedFile, NamedReport]]:
    """Unsaved copies of the earlier files that the new ones do not take the place of. No section is lost unsaid."""
    if not earlier.is_open:
        return []
    files, new = list(earlier.files.all()), [one for _file, report in sent for one in report.tournaments]
    kept = []
    for file in (file for file in files if file.pk not in dropped):
        read = report_of(file)
        sections = read.report.tournaments
        others = [one for one in sections if not any(_is_same_section(one, other) for other in new)]
        is_replaced = len(files) == 1 or file.file_name in dict(sent) or len(others) < len(sections)
        if not is_replaced:
            file.pk = None
            kept.append((file, read))
        elif new and others and len(sections) > max(1, len(new)):
            message = _(
                "%(file)s also holds “%(name)s”. Send all its sections again, or tick the file to leave it out."
            )
            raise Refused(message % {"file": file.file_name, "name": others[0].name})
    return kept


def _is_same_section(old: ReportedTournament, new: ReportedTournament) -> bool:
    """Its name or days may be what is corrected, so it is known by its players. Its blitz has the same ones."""
    players = [{name_key(player.name) for player in one.players} for one in (old, new)]
    rounds = [{game.round for game in one.games} for one in (old, new)]
    games = [{(one.players[game.white].name, game.round, game.result) for game in one.games} for one in (old, new)]
    is_named_alike = name_key(old.name) == name_key(new.name) and old.rate == new.rate
    has_most_games = len(games[0] & games[1]) * 4 >= max(map(len, games)) * 3
    shares_players = len(players[0] & players[1]) * 2 > min(map(len, players))
    return shares_players and bool(rounds[0] & rounds[1]) and (is_named_alike or has_most_games)


def asks_for_more(earlier: Submission, submission: Submission, files: Sequence[SubmittedFile]) -> bool:
    """Whether the same bytes come with a rate of play, a name or days that the earlier upload did not have."""
    if submission.choices["rate"] not in (None, earlier.choices.get("rate")):
        return True
    if submission.choices["left_out"] and earlier.is_open and not earlier.choices.get("left_out"):
        return True
    given = {value for file in files for value in (file.name, file.start, file.end) if value}
    return not given <= {value for values in earlier.files.values_list("name", "start", "end") for value in values}

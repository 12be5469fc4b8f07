"""The texts and reports that may speak of a person, for an officer to tick."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import QueryDict

from elobook.operations.privacy.erase_files import NamingReport
from elobook.operations.privacy.texts import Sighting
from ledger.previews import digest
from tournaments.models import Tournament


class TextTick(NamedTuple):
    token: str
    sighting: Sighting

    @property
    def columns(self) -> list[str]:
        return [cells.model._meta.get_field(cells.column).verbose_name for cells in self.sighting.places]

    @property
    def tournament(self) -> int | None:
        return next((cells.keys[0] for cells in self.sighting.places if cells.model is Tournament), None)


class Ticks:
    """Puts the posted ticks on what the officer was shown. Anything found since keeps its own, and must be shown."""

    def __init__(
        self,
        posted: QueryDict,
        sightings: Sequence[Sighting],
        reports: Sequence[NamingReport] = (),
        named: Sequence[Any] = (),
    ) -> None:
        self.texts = [TextTick(digest(one.text, one.left), one) for one in sightings]
        self.reports = [(digest(one.submission.pk, one.submission.status, one.files), one) for one in reports]
        self.named = named
        shown, ticked = set(posted.get("shown", "").split()), set(posted.getlist("tick"))
        for token, sighting in self.texts:
            if token in shown:
                sighting.is_ticked = token in ticked
        for token, report in self.reports:
            if token in shown:
                report.is_ticked = report.is_sure or token in ticked
        tokens = [*(token for token, _one in [*self.texts, *self.reports]), *(digest(one.name) for one in named)]
        self.shown = " ".join(tokens)
        self.were_all_seen = shown.issuperset(tokens)
        self.is_stale = "shown" in posted and not self.were_all_seen

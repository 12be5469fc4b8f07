"""A correction's preview, as a command prints it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from elobook.queries.correction_outline import outline
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation
from ratings.changes.correction import Figures, Preview


def preview_lines(preview: Preview | None) -> Iterator[str]:
    """A line for each player and run of lists, then the lists that differ."""
    if not preview or not preview.lists:
        yield _("No published list changes.")
        return
    arranged = outline(preview)
    for changed in arranged.players:
        for span in changed.spans:
            months = f"{span.first:%Y-%m}" + (f"..{span.last:%Y-%m}" if span.last > span.first else "")
            with_k = span.before.k != span.after.k
            figures = f"{_spell(span.before, with_k)} -> {_spell(span.after, with_k)}"
            yield f"{changed.player or _('A new player')}\t{changed.rate.slug}\t{months}\t{figures}"
    for rate in arranged.rates:
        values = {
            "rate": rate.rate.slug,
            "count": rate.lists,
            "first": f"{rate.first:%Y-%m}",
            "last": f"{rate.last:%Y-%m}",
        }
        yield _("Lists that differ at %(rate)s: %(count)s, from %(first)s to %(last)s.") % values


def asking_for_reason(needed: NeedsConfirmation) -> Refused:
    return Refused([*preview_lines(needed.preview), str(needed), _("Give it with --reason.")])


def _spell(figures: Figures, with_k: bool) -> str:
    if figures.rating is None:
        return _("unrated")
    words = [str(figures.rating)]
    if with_k:
        words.append(f"K{figures.k}")
    if figures.inactive:
        words.append(_("inactive"))
    return " ".join(words)

"""Release 0.1.0 overwrote withheld names in tournaments' names and places and in corrections' reasons.

The audit log has each text as it was. A gap is filled only with words of someone who is or was withheld and is not
erased, so erased names and birthdays stay out. The public reads the same as before while the name is withheld.
"""

import re
from collections import defaultdict
from typing import Any

from anyascii import anyascii
from django.db import migrations

GAP = "[…]"


def stems(text: str) -> set[str]:
    """Three letters survive declension and most transliterations. Initials say nothing, and a number counts whole."""
    words = re.findall(r"[a-z]{2,}|\d+", anyascii(text).lower().replace("'", ""))
    return {word if word.isdigit() else word[:3] for word in words}


def stems_of_the_withheld(apps: Any) -> dict[Any, set[str]]:
    Player, entries = apps.get_model("players", "Player"), apps.get_model("ledger", "AuditEntry").objects
    once = entries.filter(kind="player", after__is_withheld=True).values("record")
    players = Player.objects.filter(is_withheld=True) | Player.objects.filter(pk__in=once)
    found: dict[Any, set[str]] = defaultdict(set)
    for player in players.filter(is_erased=False).select_related("merged_into"):
        for record in (player, *player.merged_records.all()):
            others = (*record.former_names.all(), *record.remembered_choices.all())
            texts = [record.name, str(record.fide_id or ""), *(other.name for other in others)]
            # Müller is also Mueller.
            found[player.merged_into or player] |= stems(" ".join(texts + [spelt_out(text) for text in texts]))
    return found


def spelt_out(text: str) -> str:
    pairs = {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"}
    return "".join(pairs.get(letter, letter) for letter in text.lower())


def filled(text: str, original: str, withheld: dict[Any, set[str]]) -> tuple[str, set[Any]]:
    """The text with what can be put back from the original, and whose words those are."""
    pieces = text.split(GAP)
    if not (found := re.fullmatch("(.+?)".join(map(re.escape, pieces)), original, re.DOTALL)):
        return text, set()
    text, people = pieces[0], set()
    for words, piece in zip(found.groups(), pieces[1:], strict=True):
        owners = {player for player, own in withheld.items() if set() < stems(words) <= own}
        text += (words if owners else GAP) + piece
        people |= owners
    return text, people


def recover(apps: Any, _schema_editor: Any) -> None:
    entries = apps.get_model("ledger", "AuditEntry").objects.order_by("-pk")
    Mention, withheld = apps.get_model("players", "Mention"), stems_of_the_withheld(apps)

    def put_back(record: Any, column: str, originals: list[str]) -> None:
        text, people = getattr(record, column), set()
        for original in originals:
            text, owners = filled(text, original, withheld)
            people |= owners
        type(record).objects.filter(pk=record.pk).update(**{column: text})
        for player in people:
            if player.is_withheld:
                Mention.objects.get_or_create(player=player, text=text, is_theirs=True)

    for column in ("name", "place"):
        for one in apps.get_model("tournaments", "Tournament").objects.filter(**{f"{column}__contains": GAP}):
            changes = entries.filter(kind="tournament", record=one.pk).values_list("before", flat=True)
            put_back(one, column, [before[column] for before in changes if before and column in before])
    for one in apps.get_model("ratings", "Revision").objects.filter(reason__contains=GAP):
        editions = apps.get_model("ratings", "Edition").objects.filter(revision=one).values("pk")
        put_back(
            one, "reason", entries.filter(kind="edition", record__in=editions).values_list("reason", flat=True)[:1]
        )


class Migration(migrations.Migration):
    dependencies = [
        ("ledger", "0001_initial"),
        ("players", "0002_licences_rankings_and_mentions"),
        # It numbers events by their names as they stood, and published lists rest on that order.
        ("tournaments", "0003_fill_in_order_and_teams"),
        ("ratings", "0002_national_rules_strengths_and_fide_history"),
    ]

    operations = [migrations.RunPython(recover, migrations.RunPython.noop)]

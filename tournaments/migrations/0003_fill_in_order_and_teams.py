from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def keep_the_order_by_name(apps: Any, _schema_editor: Any) -> None:
    """Published lists rest on the order of names as Python sorts them, which no database's collation promises."""
    Tournament = apps.get_model("tournaments", "Tournament")
    tournaments = sorted(Tournament.objects.only("name"), key=lambda one: (one.name, one.pk))
    for sequence, tournament in enumerate(tournaments, -len(tournaments)):
        tournament.sequence = sequence
    Tournament.objects.bulk_update(tournaments, ["sequence"], batch_size=250)


def give_games_their_teams(apps: Any, _schema_editor: Any) -> None:
    Entry, Game = (apps.get_model("tournaments", name) for name in ("Entry", "Game"))
    in_teams = Entry.objects.exclude(team="")

    def team_of(side: str) -> Coalesce:
        entry = in_teams.filter(tournament=OuterRef("tournament"), player=OuterRef(side))
        return Coalesce(Subquery(entry.values("team")), Value(""))

    games = Game.objects.filter(tournament__in=in_teams.values("tournament"))
    games.update(white_team=team_of("white"), black_team=team_of("black"))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_teams_weights_and_parsed_reports")]

    operations = [
        migrations.RunPython(keep_the_order_by_name, migrations.RunPython.noop),
        migrations.RunPython(give_games_their_teams, migrations.RunPython.noop),
    ]

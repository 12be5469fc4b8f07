from django.db import migrations
from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Coalesce


def copy_from_entries(apps, schema_editor):
    Entry, Game = (apps.get_model("tournaments", name) for name in ("Entry", "Game"))
    in_teams = Entry.objects.exclude(team="")

    def team_of(side):
        entry = in_teams.filter(tournament=OuterRef("tournament"), player=OuterRef(side))
        return Coalesce(Subquery(entry.values("team")), Value(""))

    games = Game.objects.filter(tournament__in=in_teams.values("tournament"))
    games.update(white_team=team_of("white"), black_team=team_of("black"))
    if schema_editor.connection.vendor == "postgresql":
        # A restore migrates in one transaction, and no table with checks pending can be altered.
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_teams_organiser_and_fide_particulars")]

    operations = [migrations.RunPython(copy_from_entries, migrations.RunPython.noop)]

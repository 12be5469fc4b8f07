from django.db import migrations, models


def keep_the_order_by_name(apps, schema_editor):
    """Published lists rest on the order of names as Python sorts them, which no database's collation promises."""
    Tournament = apps.get_model("tournaments", "Tournament")
    tournaments = sorted(Tournament.objects.only("name"), key=lambda one: (one.name, one.pk))
    for sequence, tournament in enumerate(tournaments, -len(tournaments)):
        tournament.sequence = sequence
    Tournament.objects.bulk_update(tournaments, ["sequence"], batch_size=250)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField("tournament", "sequence", models.IntegerField(default=0, editable=False)),
        migrations.RunPython(keep_the_order_by_name, migrations.RunPython.noop),
    ]

"""The statistics' tables hold nothing of their own, so they are made anew, and fill once the server runs."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        migrations.DeleteModel("BookBlock"),
        migrations.DeleteModel("ListStatistics"),
        migrations.CreateModel(
            name="ListStatistics",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rate", models.SmallIntegerField()),
                ("month", models.SmallIntegerField()),
                ("summary", models.JSONField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("rate", "month"), name="list_statistics_once")]},
        ),
        migrations.CreateModel(
            name="StatisticsBasis",
            fields=[
                ("revision", models.IntegerField(primary_key=True, serialize=False)),
                ("white_edges", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="StrengthBlock",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                ("present", models.BinaryField()),
                ("past", models.BinaryField()),
            ],
        ),
    ]

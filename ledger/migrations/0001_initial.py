import django.core.serializers.json
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("publication", "Publication"),
                            ("edition", "Edition"),
                            ("merge", "Merge"),
                            ("unmerge", "Unmerge"),
                            ("erasure", "Erasure"),
                        ],
                        max_length=11,
                    ),
                ),
                ("details", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="AuditBlock",
            fields=[
                ("id", models.IntegerField(primary_key=True, serialize=False)),
                ("signature", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Position",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("counter", models.BigIntegerField(default=0)),
                ("revision", models.IntegerField(default=0)),
                ("opening", models.SmallIntegerField(null=True)),
                ("published", models.SmallIntegerField(null=True)),
                ("live_from", models.SmallIntegerField(null=True)),
                ("live_through", models.SmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", models.AutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("who", models.CharField(max_length=150, verbose_name="who")),
                (
                    "door",
                    models.CharField(
                        choices=[("admin", "admin"), ("api", "API"), ("command", "command")],
                        max_length=7,
                        verbose_name="through",
                    ),
                ),
                ("action", models.CharField(max_length=30, verbose_name="action")),
                ("reason", models.TextField(blank=True, verbose_name="reason")),
                ("kind", models.CharField(max_length=30, verbose_name="kind of record")),
                ("record", models.BigIntegerField(verbose_name="record")),
                ("parent", models.BigIntegerField(null=True)),
                (
                    "before",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True, verbose_name="before"
                    ),
                ),
                (
                    "after",
                    models.JSONField(
                        encoder=django.core.serializers.json.DjangoJSONEncoder, null=True, verbose_name="after"
                    ),
                ),
            ],
            options={
                "verbose_name": "audit entry",
                "verbose_name_plural": "audit log",
                "indexes": [
                    models.Index(fields=["kind", "record"], name="audit_by_record"),
                    models.Index(fields=["kind", "id"], name="audit_by_kind"),
                    models.Index(
                        condition=models.Q(("parent__isnull", False)), fields=["parent"], name="audit_by_parent"
                    ),
                ],
            },
        ),
    ]

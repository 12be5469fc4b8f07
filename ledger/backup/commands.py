"""Making a backup, and restoring one into either database."""

from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import DataError, IntegrityError, connection
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.backup import schema
from ledger.backup.archive import (
    Manifest,
    Table,
    checked_archive,
    from_later_release,
    is_backup,
    new_archive,
    open_table,
    write_manifest,
)
from ledger.backup.rows import load_rows, stored_fields, write_rows
from ledger.backup.schema import Models
from ledger.database import refresh_statistics, snapshot
from ledger.writing import Refused

# Open sessions, failed sign-ins and the receipts of forms belong to the running site, not to the registry.
NOT_BACKED_UP = ("axes.", "sessions.", "ledger.Receipt")
# What `migrate` fills by itself, and what only describes rows elsewhere.
SCAFFOLDING = {"auth_group", "auth_permission", "auth_user_groups", "django_content_type", "ledger_position"}
NO_ACCOUNTS = Q(pk=0)


def back_up(path: Path, spare_accounts: Q = NO_ACCOUNTS) -> Manifest:
    """Write the registry as it stands at one moment, holding up nobody."""
    with snapshot():
        migrations = schema.applied_migrations()
        if not migrations:
            raise Refused(_("There is no registry in %(database)s.") % {"database": connection.settings_dict["NAME"]})
        models = _kept(schema.models_after(migrations))
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            if not is_backup(path):
                raise Refused(_("%(file)s exists and is not a backup. Choose another name.") % {"file": path})
            if not _holds_data(models, spare_accounts):
                raise Refused(_("The registry is empty, so it does not replace the backup %(file)s.") % {"file": path})
        with new_archive(path) as archive:
            made, tables = timezone.now().isoformat(timespec="seconds"), {}
            for model in models:
                with open_table(archive, model._meta.db_table) as out:
                    rows = write_rows(model, out)
                columns = [field.column for field in stored_fields(model)]
                tables[model._meta.db_table] = Table(columns, rows, schema.last_id(model))
            manifest = Manifest(made, version("elobook"), settings.IS_DEMO, migrations, tables)
            write_manifest(archive, manifest)
    return manifest


def restore(path: Path, spare_accounts: Q = NO_ACCOUNTS) -> Manifest:
    """In one transaction: make the tables as the backup knew them, load them, and migrate to this release.

    Accounts that match `spare_accounts` do not count as data.
    """
    with checked_archive(path) as (archive, manifest):
        if not schema.are_known(manifest.migrations):
            raise from_later_release(path)
        if manifest.is_demo and not settings.IS_DEMO:
            raise Refused(_("%(file)s holds the demo, which cannot become a real registry.") % {"file": path})
        with schema.changing_tables():
            present = schema.models_after(schema.applied_migrations())
            if _holds_data(_kept(present), spare_accounts):
                raise Refused(
                    _("This registry already holds data. Restore into a new ELOBOOK_DATA folder or an empty database.")
                )
            schema.rebuild_tables(present, manifest.migrations)
            try:
                _load(archive, manifest)
            except (DataError, IntegrityError, LookupError, OverflowError, ValueError) as error:
                raise Refused(
                    _("%(file)s holds rows that do not fit this database: %(cause)s") % {"file": path, "cause": error}
                ) from error
            call_command("migrate", verbosity=0, interactive=False)
    refresh_statistics()
    return manifest


def _load(archive: ZipFile, manifest: Manifest) -> None:
    models = _kept(schema.models_after(manifest.migrations))
    if not models or {model._meta.db_table for model in models} != set(manifest.tables):
        raise ValueError(_("its tables are not those of its migrations."))
    with schema.indexes_set_aside(models):
        for model in models:
            name = model._meta.db_table
            table, fields = manifest.tables[name], {field.column: field for field in stored_fields(model)}
            with open_table(archive, name) as source:
                has_its_columns = sorted(table.columns) == sorted(fields)
                if not has_its_columns or load_rows(model, [fields[c] for c in table.columns], source) != table.rows:
                    raise ValueError(_("the table %(table)s is not as its manifest says.") % {"table": name})
    for model in models:
        schema.continue_ids_after(model, manifest.tables[model._meta.db_table].last_id)


def _kept(models: Models) -> Models:
    return [model for model in models if not model._meta.label.startswith(NOT_BACKED_UP)]


def _holds_data(models: Models, spare_accounts: Q) -> bool:
    for model in models:
        rows = model._default_manager.all()
        if model._meta.label == settings.AUTH_USER_MODEL:
            rows = rows.exclude(spare_accounts)
        if model._meta.db_table not in SCAFFOLDING and rows.exists():
            return True
    return False

KILLED_UPGRADES = """
import os, signal
from django.core.management import call_command
from django.db import connection
from ledger.backup.schema import applied_migrations
from ledger.triggers import missing_triggers

def state():
    return applied_migrations(), connection.introspection.table_names(), missing_triggers()

def killed_after(words):
    def dying(execute, sql, *rest):
        result = execute(sql, *rest)
        if words in sql:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    connection.close()
    if not os.fork():
        with connection.execute_wrapper(dying):
            call_command("migrate", verbosity=0)
        os._exit(0)
    return os.WIFSIGNALED(os.wait()[1])

call_command("migrate", "ratings", "0001", verbosity=0)
before = state()
for words in ("DROP TRIGGER", 'INSERT INTO "django_migrations"', "CREATE TRIGGER"):
    print(killed_after(words), state() == before)
call_command("migrate", verbosity=0)
print(len(applied_migrations()) > len(before[0]), missing_triggers())
"""


def test_a_killed_upgrade_leaves_the_database_as_it_was_and_can_be_run_again(new_installation):
    done = new_installation.run("shell", "-v0", "-c", KILLED_UPGRADES)
    assert done.stdout.splitlines() == ["True True"] * 3 + ["True []"], done.stderr
    assert [path.stat().st_mode & 0o077 for path in new_installation.folder.glob("registry.sqlite3")] in ([], [0])

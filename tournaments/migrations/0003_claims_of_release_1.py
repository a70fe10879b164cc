from typing import Any

from django.db import migrations

from tournaments.migrations._claims_of_release_1 import find_claims


def forwards(apps: Any, _schema_editor: Any) -> None:
    find_claims(apps)


class Migration(migrations.Migration):
    """Apart from 0002, since PostgreSQL cannot alter a table and fill it in one transaction."""

    dependencies = [("tournaments", "0002_claims")]
    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]

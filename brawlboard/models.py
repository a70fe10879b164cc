"""What the servers must agree on. It lives in the database, so that they hold no state."""

from django.db import models


class ServerValue(models.Model):
    """A fact about this installation. Backups leave these out, and each is made again."""

    SECRET_KEY = "secret-key"
    IDENTITY = "identity"  # Tells this database's backups from another's.
    SETUP_LINK = "setup-link"
    PASSWORD_LINK = "password-link"
    RESTORED_AT = "restored-at"  # Of the whole database, or with a suffix, of one event.

    name = models.CharField(primary_key=True, max_length=100)
    value = models.TextField()

    def __str__(self) -> str:
        return self.name


class RateWindow(models.Model):
    """How often something has been tried in the current stretch of time."""

    key = models.CharField(primary_key=True, max_length=64)
    hits = models.PositiveIntegerField()
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

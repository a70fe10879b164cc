from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from brawlboard import accounts
from brawlboard.core.commands import BrawlboardCommand
from brawlboard.management.passwords import ask_for_password
from brawlboard.storage.database import prepare_database


class Command(BrawlboardCommand):
    help = "Add an organizer, or reset anyone's password. It is asked for, or read from a pipe."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        add = actions.add_parser("add", help="create an organizer's account")
        add.add_argument("name", metavar="NAME")
        add.add_argument("--superuser", action="store_true", help="give the server page too")
        reset = actions.add_parser("reset-password", help="set a new password for an account")
        reset.add_argument("name", metavar="NAME")

    def handle(self, *, action: str, name: str, superuser: bool = False, **options: Any) -> None:
        prepare_database()
        if action == "add":
            accounts.add_organizer(username=name, password=ask_for_password(), superuser=superuser)
        else:
            accounts.find_account(name)  # A mistyped name is refused before any password is asked.
            accounts.reset_password(username=name, password=ask_for_password())
        self.stdout.write(_("%(name)s can now sign in with that password.") % {"name": name})

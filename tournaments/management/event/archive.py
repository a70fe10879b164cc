from argparse import Namespace
from pathlib import Path

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.storage.disk import replacing
from tournaments.formats.options import BadSetting
from tournaments.management.event.base import Reply, Subcommands
from tournaments.models import Event


def register(commands: Subcommands) -> None:
    parser = commands.add_for_event("export", export, "Write the whole event to a JSON file.")
    parser.add_argument("file", metavar="FILE", type=Path)

    parser = commands.add("restore", restore, "Add the event in a file that export wrote.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--slug", default="", help="Another address, as for a copy.")


def export(event: Event, options: Namespace) -> Reply:
    # These are slow to import, and the other commands do without them.
    from brawlboard.storage.backups.write import check_fit_to_replace
    from tournaments.services.archive import export_event

    check_fit_to_replace(options.file)
    with replacing(options.file) as draft, draft.open("wb") as file:
        export_event(event=event, file=file)
    done = _("Exported %(event)s to %(file)s. It holds private links, so keep it safe.")
    data = {"event": event.slug, "file": str(options.file)}
    return Reply(done % {"event": event.name, "file": options.file}, data)


def restore(options: Namespace) -> Reply:
    from tournaments.services.archive import restore_event

    try:
        with options.file.open("rb") as file:
            restored = restore_event(file=file, slug=options.slug)
    except BadSetting as taken:
        raise Refused(_("%s Choose another address with --slug.") % taken) from None
    event = restored.event
    done = _("Restored %(event)s as %(slug)s.") % {"event": event.name, "slug": event.slug}
    return Reply("\n".join([done, *restored.notes]), {"event": event.slug, "notes": restored.notes})

"""`publish`, `picture` and `share`, which an event and a series both have."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from tournaments.display.queries.top_places import TopPlaces, some_of, top_of_event
from tournaments.models import Event, Series
from tournaments.shared.commands import Reply, Subcommands

PUBLISH = "Write the public pages to a folder, as a site that needs no server."
SHARE = "Print the top places, to paste into a chat."


def register(commands: Subcommands) -> None:
    add_publish_arguments(commands.add_for_event("publish", publish, PUBLISH))
    commands.add_for_event("share", share, SHARE)
    parser = commands.add_for_event("picture", picture, "Draw the podium or the bracket.")
    parser.add_argument("what", choices=("podium", "bracket"))
    parser.add_argument("file", metavar="FILE", type=Path, help="It ends in .png or .svg.")


def add_publish_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument(
        "--url", default="", help="Where it will be hosted, so that link previews get a picture."
    )


def publish(subject: Event | Series, options: Namespace) -> Reply:
    # These, and those below, are slow to import, and the other commands do without them.
    from tournaments.display.publishing.crawling import files_of
    from tournaments.display.publishing.saving import save_in
    from tournaments.display.publishing.site import Site

    site = Site(subject, options.url)
    files = files_of(site)
    kept = save_in(options.folder, files, site.key)
    index = options.folder / "index.html"
    lines = [_("Published %(name)s. Open %(index)s.") % {"name": subject.name, "index": index}]
    if kept:
        lines.append(_("No longer in the site, but edited, so not removed: %s.") % some_of(kept))
    data = {"folder": str(options.folder), "files": len(files), "kept": kept}
    return Reply("\n".join(lines), data)


def share(event: Event, options: Namespace) -> Reply:
    return as_message(event, top_of_event(event))


def as_message(subject: Event | Series, top: TopPlaces) -> Reply:
    from tournaments.display.chat import chat_text
    from tournaments.shared.pages import Reach, reach_of

    is_online = reach_of(settings.PUBLIC_URL) is Reach.LASTING
    text = chat_text(top, settings.PUBLIC_URL + subject.get_absolute_url() if is_online else "")
    return Reply(text, {"text": text})


def picture(event: Event, options: Namespace) -> Reply:
    from tournaments.display.pictures import event_picture

    top = top_of_event(event)
    return write_picture(options.file, top, lambda kind: event_picture(event, options.what, kind))


def write_picture(path: Path, top: TopPlaces, content_as: Callable[[str], bytes]) -> Reply:
    from tournaments.display.pictures import PICTURE_TYPES, font_warning

    kind = path.suffix.lower().removeprefix(".")
    if kind not in PICTURE_TYPES:
        raise Refused(_("%s must end in .png or .svg.") % path.name)
    path.write_bytes(content_as(kind))
    warning = font_warning(top.names) if kind == "png" else ""
    return Reply(f"{_('Wrote %s.') % path} {warning}".strip())

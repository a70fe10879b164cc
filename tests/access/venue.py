"""A server with one of everything on it, and the people who will try its doors."""

from copy import deepcopy
from dataclasses import dataclass

from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from fighters.models import Fighter
from games.models import GameSeat
from games.models.lab import LabRun
from games.services.storage import NewSeat, create_game
from games.services.wargame_kind import WARGAME_KIND
from tests import lived_in
from tests.access.routes import ANYONE, FORMAT_NEEDED, FORMAT_OF
from tests.factories import (
    EntryFactory,
    FighterFactory,
    MembershipFactory,
    OrganizerFactory,
    UserFactory,
)
from tests.games.dice_table.tables import ANN, Table
from tournaments.api.tokens import make_token
from tournaments.events.services import finish_event, invite_staff
from tournaments.formats.multiplayer.terms import TableTerms
from tournaments.models import CardLine, TableGame
from tournaments.series.services.events import add_event
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.events import Role

WRITES = ("INSERT", "UPDATE", "DELETE")
BOOKKEEPING = ("django_session", "brawlboard_ratewindow")


def every_route(patterns=None, namespace="", parameters=()):
    """Each route's full name, and the names of the values in its address."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        known = (*parameters, *each.pattern.converters)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from every_route(each.url_patterns, inner, known)
        else:
            yield f"{namespace}{each.name}", known


SEASON_ROUTES = (
    "series:standings",
    "series:download",
    "series:member",
    "series:timetable",
    "series:screen",
    "api:season",
)


@dataclass(frozen=True)
class Visit:
    route: str
    method: str
    who: str
    status: int
    location: str
    cache_control: str
    shown: str
    wrote: bool
    address: str

    @property
    def let_in(self):
        sent_to_prove_it = self.location.startswith("/accounts/login/?") or (
            self.route.endswith(":kiosk_visit") and self.location.endswith("/kiosk/")
        )
        return self.status not in (401, 403, 404, 405) and not sent_to_prove_it

    def __repr__(self):
        return f"{self.method} {self.route} as {self.who}: {self.status}"


class Venue:
    """The player is Ada, who is badge 1 in each event."""

    def __init__(self):
        self.users = {
            "admin": OrganizerFactory(is_superuser=True),
            "owner": OrganizerFactory(),
            "co-organizer": UserFactory(),
            "scorekeeper": UserFactory(),
            "outsider": OrganizerFactory(),
        }
        owner = self.users["owner"]
        self.main = lived_in.free_for_all(owner=owner)
        self.events = {name: lived_in.paired(name, name, owner) for name in FORMAT_NEEDED}
        lived_in.pick_in_secret(self.events["swiss-6"])
        for event in (self.main, *self.events.values()):
            MembershipFactory(event=event, user=self.users["co-organizer"], role=Role.ORGANIZER)
            MembershipFactory(event=event, user=self.users["scorekeeper"], role=Role.SCOREKEEPER)
        self.series = create_series(slug="weekend", owner=owner)
        for who, role in {"co-organizer": Role.ORGANIZER, "scorekeeper": Role.SCOREKEEPER}.items():
            self.series.staff.create(user=self.users[who], role=role)
        for name in ("round-robin", "tables"):
            add_event(series=self.series, event=self.events[name])
        self.elsewhere = EntryFactory(event=MembershipFactory(user=self.users["outsider"]).event)
        self.tokens = {who: make_token(user=user, name="Bot") for who, user in self.users.items()}
        self.client = Client(raise_request_exception=False)
        self.cookies = {who: self._cookies_of(who) for who in ANYONE}
        self.values = self._values()
        self.usual = {None: _usual_values(self.main)}
        self.usual |= {name: _usual_values(event) for name, event in self.events.items()}

    def visit(self, route, parameters, method, who, **chosen):
        """Whatever it changes is undone."""
        own = self.values.get(route, self.values.get(route.split(":")[0], {}))
        values = self.usual[FORMAT_OF.get(route)] | own | chosen
        if who != "player":
            values |= dict.fromkeys(["token", "invitation"], self.elsewhere.token)
        named = {name: values[name] for name in parameters}
        address = reverse(route, kwargs=named, query=values.get("query"))
        token = self.tokens.get(who, values["token"])
        headers = {"Authorization": f"Bearer {token}"} if "api:" in route else {}
        self.client.cookies = deepcopy(self.cookies[who])
        queries = []

        def note(execute, sql, *more):
            queries.append(sql)
            return execute(sql, *more)

        with transaction.atomic(), connection.execute_wrapper(note):
            response = self.client.generic(method, address, headers=headers)
            shown = f"{response.headers}{response.cookies}{response.getvalue()}"
            transaction.set_rollback(True)
        wrote = any(map(_is_a_write, queries))
        location, caching = response.get("Location", ""), response.get("Cache-Control", "")
        status = response.status_code
        return Visit(route, method, who, status, location, caching, shown, wrote, address)

    def _cookies_of(self, who):
        client, ada = Client(), self.main.entries.get(badge=1)
        if who == "player":
            client.get(ada.card_path)
            client.post(reverse("events:kiosk", args=[self.main.slug]), {"code": ada.private_code})
            code = self.series.members.get(badge=1).private_code
            client.post(reverse("series:kiosk", args=[self.series.slug]), {"code": code})
        elif who != "stranger":
            client.force_login(self.users[who], "django.contrib.auth.backends.ModelBackend")
        return client.cookies

    def _values(self):
        """By route, or else by namespace."""
        main = self.main
        casual = Table.lay("(4)", "(4)", holders=(ANN, ""))
        seats = [NewSeat("Ann", token=ANN), NewSeat("Bo")]
        terms = TableTerms(self.events["tables"].stage.settings)
        war = create_game(kind=WARGAME_KIND, setup=terms.battle(2).as_json(), seats=seats)
        invitation = GameSeat.objects.get(game__code=casual.code, number=1).invitation
        live = TableGame.objects.get(game__record__isnull=True).game
        badge_code = {"code": main.entries.get(badge=2).challenge_code}
        ada, bo = self.series.members.all()[:2]
        in_series = {"slug": self.series.slug, "key": self.series.staff.latest("pk").pk}
        season = create_series(slug="season")
        member = EntryFactory(player__full_name="Sam Secret", player__contact="sam@example.org")
        add_event(series=season, event=member.event)
        finish_event(event=season.events.get())
        return {
            **{route: {"slug": "season"} for route in SEASON_ROUTES},
            "series": in_series | {"token": ada.token, "code": bo.challenge_code},
            "series_desk": in_series | {"event_slug": main.slug, "kind": "badges"},
            "invite": {"token": invite_staff(event=main, role=Role.SCOREKEEPER)},
            "guide_page": {"name": "players"},
            "guide_picture": {"name": "desk"},
            "fighters": {"slug": Fighter.objects.get(name="Mouse").slug},
            "fighters:recipe": {"slug": FighterFactory(origin=Fighter.Origin.HOUSE).slug},
            "lab": {"code": LabRun.objects.create(kind="odds", minutes_allowed=1).code},
            "play": {"code": casual.code, "token": ANN, "invitation": invitation},
            "wargame": {"code": war.code, "token": ANN},
            "card": {"code": live.code},
            "card:challenge": {"query": badge_code},
            "events:challenge": badge_code,
            "events:badge": badge_code,
            "desk:decide_sign_up": {"key": main.sign_ups.get().pk},
            "desk:revoke_token": {"key": self.users["owner"].staff_tokens.get().pk},
            "events:picture": {"what": "podium", "kind": "svg"},
            "series:picture": {"slug": "season", "kind": "svg"},
            "desk:sheet": {"kind": "badges"},
            "desk:picture": {"number": main.art.get().pk},
            "desk:remove_card_line": {"key": CardLine.objects.get().pk, "badge": 4},
            "desk:remove_staff": {"key": main.memberships.get(role=Role.SCOREKEEPER).pk},
            "desk:withdraw_invitation": {"key": main.invitations.get().pk},
        }


def _usual_values(event):
    ada = event.entries.get(badge=1)
    number = event.matches.filter(seats__entry=ada).first().number
    own = {"slug": event.slug, "token": ada.token, "badge": 1, "number": number, "id": number}
    return own | {"variant_id": "duel", "action": "drop", "what": "matches", "kind": "csv"}


def _is_a_write(sql):
    return sql.startswith(WRITES) and not any(table in sql for table in BOOKKEEPING)

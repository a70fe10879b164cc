"""Builds rows directly, for tests that are about something other than how they came to be."""

import factory
from django.contrib.auth import get_user_model
from django.utils import timezone
from factory.django import DjangoModelFactory

from fighters.models import Fighter
from tournaments.formats import FORMATS
from tournaments.models import Entry, Event, Membership, Player, Stage
from tournaments.names import player_key

PASSWORD = "a-long-tavern-tale"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = get_user_model()

    username = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(PASSWORD)


class OrganizerFactory(UserFactory):
    is_staff = True


class FighterFactory(DjangoModelFactory):
    class Meta:
        model = Fighter
        django_get_or_create = ("name",)

    name = factory.Sequence(lambda n: f"Fighter {n}")
    recipe = "(4) (4) (10) (12) (X)"
    tournament_legal = True


class StageFactory(DjangoModelFactory):
    class Meta:
        model = Stage

    format = "free-for-all"
    started_at = factory.LazyAttribute(
        lambda stage: None if FORMATS[stage.format].paired else timezone.now()
    )


class EventFactory(DjangoModelFactory):
    """Set its stage with `first__format="swiss"` and `first__chosen_settings={...}`."""

    class Meta:
        model = Event
        skip_postgeneration_save = True

    slug = factory.Sequence(lambda n: f"event-{n}")
    name = factory.LazyAttribute(lambda event: event.slug.replace("-", " ").title())
    seed = 1
    first = factory.RelatedFactory(StageFactory, factory_related_name="event")


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    event = factory.SubFactory(EventFactory)
    user = factory.SubFactory(OrganizerFactory)
    role = Membership.Role.OWNER


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player


class EntryFactory(DjangoModelFactory):
    class Meta:
        model = Entry

    class Params:
        fighter = factory.SubFactory(FighterFactory, name="Avis")

    event = factory.SubFactory(EventFactory)
    player = factory.SubFactory(PlayerFactory)
    badge = factory.LazyAttribute(lambda entry: entry.event.entries.count() + 1)
    name = factory.LazyAttribute(lambda entry: f"Player {entry.badge}")
    key = factory.LazyAttribute(lambda entry: player_key(entry.name))
    fighter_name = factory.SelfAttribute("fighter.name")
    recipe = factory.SelfAttribute("fighter.recipe")
    has_recipe = factory.SelfAttribute("fighter.has_recipe")

from django.http import HttpRequest
from ninja.security import HttpBearer

from tournaments.models import Entry
from tournaments.names import tidy_text
from tournaments.selectors.events import find_event


class PlayerToken(HttpBearer):
    """The token in a player's private link, good for that event alone."""

    openapi_description = "The token in your private link."

    def authenticate(self, request: HttpRequest, token: str) -> Entry | None:
        assert request.resolver_match is not None
        event = find_event(request.resolver_match.kwargs["slug"])
        return event.entries.filter(token=tidy_text(token)).first()

from django.http import HttpRequest
from ninja.security import HttpBearer

from tournaments.models import Entry
from tournaments.selectors.events import token_holder


class PlayerToken(HttpBearer):
    """The token in a player's private link, good for that event alone."""

    openapi_description = "The token in your private link."

    def authenticate(self, request: HttpRequest, token: str) -> Entry | None:
        assert request.resolver_match is not None
        return token_holder(request.resolver_match.kwargs["slug"], token)

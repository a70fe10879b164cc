"""Each feature lists its own routes, by the door that they are behind. This puts them together."""

from django.urls import include, path

from tournaments.api import urls as tokens
from tournaments.api.root import api
from tournaments.demo import urls as demo
from tournaments.dice_table import urls as dice_table
from tournaments.display import urls as display
from tournaments.display.views.formats import formats
from tournaments.display.views.public import home
from tournaments.events import urls as events
from tournaments.events.views import invited
from tournaments.paper import urls as paper
from tournaments.players import urls as players
from tournaments.results import urls as results
from tournaments.rounds import urls as rounds
from tournaments.scorecard import urls as scorecard
from tournaments.series import urls as series
from tournaments.transfer import urls as transfer

CARD = [*dice_table.CARD, *scorecard.CARD]
PUBLIC = [*display.PUBLIC, *scorecard.PUBLIC]
DESK = [
    *display.DESK,
    *events.DESK,
    *paper.DESK,
    *players.DESK,
    *results.DESK,
    *rounds.DESK,
    *transfer.DESK,
]
ALL_EVENTS = [*demo.ALL_EVENTS, *events.ALL_EVENTS, *tokens.ALL_EVENTS, *transfer.ALL_EVENTS]

urlpatterns = [
    path("", home, name="home"),
    path("rules/formats/", formats, name="formats"),
    path("events/<slug:slug>/card/<slug:token>/", include((CARD, "card"))),
    path("events/<slug:slug>/", include((PUBLIC, "events"))),
    path("series/<slug:slug>/", include((series.PUBLIC, "series"))),
    path("desk/", include((series.ALL_SERIES, "series_desk"))),
    path("invite/<slug:token>/", invited, name="invite"),
    path("desk/", include(([*ALL_EVENTS, path("events/<slug:slug>/", include(DESK))], "desk"))),
    path("api/v1/", api.urls),
]

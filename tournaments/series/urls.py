from django.urls import URLPattern, include, path

from tournaments.series.views import season

PUBLIC = [
    path("", season.standings, name="standings"),
    path("standings.<slug:kind>", season.download, name="download"),
    path("members/<int:badge>/", season.member, name="member"),
]

DESK: list[URLPattern] = []

ALL_SERIES = [path("<slug:slug>/", include(DESK))]

from django.urls import URLPattern, include, path

from tournaments.series.views import season, venue

PUBLIC = [
    path("", season.standings, name="standings"),
    path("standings.<slug:kind>", season.download, name="download"),
    path("members/<int:badge>/", season.member, name="member"),
    path("timetable/", venue.timetable, name="timetable"),
    path("screen/", venue.screen, name="screen"),
]

DESK: list[URLPattern] = []

ALL_SERIES = [path("<slug:slug>/", include(DESK))]

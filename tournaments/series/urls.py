from django.urls import URLPattern, URLResolver, include, path

from tournaments.series.views import desk, kiosk, members, passes, season, sharing, venue

PUBLIC = [
    path("", season.standings, name="standings"),
    path("standings.<slug:kind>", season.download, name="download"),
    path("pictures/podium.<slug:kind>", sharing.picture, name="picture"),
    path("members/<int:badge>/", season.member, name="member"),
    path("timetable/", venue.timetable, name="timetable"),
    path("screen/", venue.screen, name="screen"),
    path("card/<slug:token>/", passes.card, name="card"),
    path("me/", passes.my_pass, name="my_pass"),
    path("challenge/<slug:code>/", passes.scanned, name="challenge"),
    path("kiosk/", kiosk.welcome, name="kiosk"),
    path("kiosk/<int:badge>/", kiosk.choose, name="kiosk_visit"),
]

DESK = [
    path("", desk.overview, name="overview"),
    path("heading/", desk.heading, name="heading"),
    path("events/<slug:event_slug>/add/", desk.add_event, name="add_event"),
    path("events/<slug:event_slug>/remove/", desk.take_event_out, name="take_event_out"),
    path("members/", members.members, name="members"),
    path("members/import/", members.import_members, name="import_members"),
    path("members/<int:badge>/", members.member, name="member"),
    path("members/<int:badge>/merge/", members.merge, name="merge"),
    path("members/<int:badge>/replace-pass/", members.replace_pass, name="replace_pass"),
    path("members/<int:badge>/anonymize/", members.anonymize, name="anonymize"),
    path("members/<int:badge>/remove/", members.remove, name="remove_member"),
    path("print/<slug:kind>/", members.sheet, name="sheet"),
    path("staff/", desk.staff, name="staff"),
    path("staff/<int:key>/remove/", desk.remove_staff, name="remove_staff"),
    path("settings/", desk.settings, name="settings"),
    path("share/", sharing.share, name="share"),
    path("share/site.zip", sharing.site, name="site"),
    path("download/", desk.download, name="download"),
    path("delete/", desk.delete, name="delete"),
]

ALL_SERIES: list[URLPattern | URLResolver] = [
    path("series/", desk.home, name="home"),
    path("restore-series/", desk.restore, name="restore"),
    path("series/<slug:slug>/", include(DESK)),
]

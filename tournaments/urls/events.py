from django.urls import path

from tournaments.views import challenges, charts, joining, kiosk, paired, public, screen

app_name = "events"
urlpatterns = [
    path("", public.standings, name="standings"),
    path("players/<int:badge>/", public.player, name="player"),
    path("matches/", public.matches, name="matches"),
    path("matches/<int:number>/", public.match, name="match"),
    path("players/<int:badge>/tiebreaks/", paired.tiebreaks, name="tiebreaks"),
    path("stages/", paired.one_stage, name="stage"),
    path("pairings/", paired.pairings, name="pairings"),
    path("bracket/", paired.bracket, name="bracket"),
    path("cross-table/", paired.cross_table, name="cross_table"),
    path("charts/", charts.charts, name="charts"),
    path("embed/", charts.embed, name="embed"),
    path("screen/", screen.screen, name="screen"),
    path("join/", joining.join, name="join"),
    path("challenge/<slug:code>/", challenges.scanned, name="challenge"),
    path("kiosk/", kiosk.welcome, name="kiosk"),
    path("kiosk/<int:badge>/", kiosk.visit, name="kiosk_visit"),
    path("me/", joining.my_card, name="my_card"),
]

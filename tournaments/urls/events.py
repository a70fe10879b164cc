from django.urls import path

from tournaments.views import joining, paired, public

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
    path("join/", joining.join, name="join"),
    path("me/", joining.my_card, name="my_card"),
]

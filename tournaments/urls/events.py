from django.urls import path

from tournaments.views import joining, public

app_name = "events"
urlpatterns = [
    path("", public.standings, name="standings"),
    path("players/<int:badge>/", public.player, name="player"),
    path("matches/", public.matches, name="matches"),
    path("matches/<int:number>/", public.match, name="match"),
    path("join/", joining.join, name="join"),
    path("me/", joining.my_card, name="my_card"),
]

from django.urls import path

from games.views.wargame import actions, lobby

app_name = "wargame"

urlpatterns = [
    path("", lobby.new_wargame, name="new"),
    path("<slug:code>/survey/", actions.survey, name="survey"),
    path("<slug:code>/seat/<slug:token>/allow/", actions.allow, name="allow"),
]

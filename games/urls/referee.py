from django.urls import path

from games.views import referee, replay, score_helper

app_name = "referee"

urlpatterns = [
    path("", referee.position, name="position"),
    path("score/", score_helper.page, name="score"),
    path("score/panel/", score_helper.panel, name="score_panel"),
    path("replay/", replay.viewer, name="replay"),
]

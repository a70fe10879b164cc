from django.urls import include, path

urlpatterns = [
    path("play/wargame/", include("games.urls.wargame")),
    path("play/", include("games.urls.play")),
    path("lab/", include("games.urls.lab")),
    path("rules/", include("games.urls.rules")),
    path("referee/", include("games.urls.referee")),
]

from django.urls import path

from games.views import lab

app_name = "lab"

urlpatterns = [
    path("", lab.index, name="index"),
    *(path(f"{kind}/", lab.ask, {"kind": kind}, name=kind) for kind in lab.FORMS),
    path("runs/<slug:code>/", lab.run, name="run"),
    path("runs/<slug:code>/cancel/", lab.cancel, name="cancel"),
]

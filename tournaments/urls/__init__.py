from django.urls import include, path

from tournaments.api.root import api
from tournaments.views import public

urlpatterns = [
    path("", public.home, name="home"),
    path("events/<slug:slug>/card/<slug:token>/", include("tournaments.urls.card")),
    path("events/<slug:slug>/", include("tournaments.urls.events")),
    path("desk/", include("tournaments.urls.desk")),
    path("api/v1/", api.urls),
]

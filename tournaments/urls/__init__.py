from django.urls import include, path

from tournaments.api.root import api
from tournaments.views import public
from tournaments.views.desk import staff

urlpatterns = [
    path("", public.home, name="home"),
    path("events/<slug:slug>/card/<slug:token>/", include("tournaments.urls.card")),
    path("events/<slug:slug>/", include("tournaments.urls.events")),
    path("invite/<slug:token>/", staff.invited, name="invite"),
    path("desk/", include("tournaments.urls.desk")),
    path("api/v1/", api.urls),
]

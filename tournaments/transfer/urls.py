from django.urls import path

from tournaments.transfer import views

DESK = [
    path("caught-up/", views.caught_up, name="caught_up"),
    path("download/", views.download, name="download"),
    path("download/<slug:what>.<slug:kind>", views.export, name="export"),
]

ALL_EVENTS = [
    path("restore/", views.restore, name="restore"),
    path("challonge/", views.import_challonge, name="import_challonge"),
]

from django.urls import path

from tournaments.results import views

DESK = [
    path("matches/", views.matches, name="matches"),
    path("matches/confirm/", views.confirm, name="confirm"),
    path("matches/import/", views.import_results, name="import_results"),
    path("matches/<int:number>/", views.match, name="match"),
]

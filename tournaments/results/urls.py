from django.urls import path

from tournaments.results import views

DESK = [
    path("matches/", views.matches, name="matches"),
    path("matches/confirm/", views.confirm, name="confirm"),
    path("matches/import/", views.import_results, name="import_results"),
    path("matches/<int:number>/", views.match, name="match"),
    path("matches/settle-as-counts/", views.settle_as_counts, name="settle_as_counts"),
    path("matches/<int:number>/merge/", views.merge, name="merge_match"),
    path("matches/<int:number>/withdraw/", views.withdraw_ruling, name="withdraw_ruling"),
]

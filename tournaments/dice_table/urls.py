from django.urls import path

from tournaments.dice_table import views

CARD = [
    path("table/", views.start, name="table"),
    path("table/<slug:code>/sit/", views.sit, name="table_sit"),
    path("table/<slug:code>/call-off/", views.call_off, name="table_call_off"),
]

from django.urls import path

from tournaments.demo import views

ALL_EVENTS = [
    path("demos/add/", views.add_demos, name="add_demos"),
    path("demos/delete/", views.delete_demos, name="delete_demos"),
]

from django.urls import path

from tournaments.events import views

DESK = [
    path("", views.overview, name="overview"),
    path("heading/", views.heading, name="heading"),
    path("log/", views.log, name="log"),
    path("settings/", views.settings, name="settings"),
    path("settings/delete/", views.delete, name="delete"),
    path("again/", views.run_again, name="run_again"),
    path("finish/", views.finish, name="finish"),
    path("finish/reopen/", views.reopen, name="reopen"),
    path("staff/", views.members, name="staff"),
    path("staff/<int:key>/remove/", views.remove, name="remove_staff"),
    path("staff/invitations/<int:key>/withdraw/", views.withdraw, name="withdraw_invitation"),
]

ALL_EVENTS = [
    path("", views.home, name="home"),
    path("new/", views.create, name="create"),
]

from django.urls import path

from tournaments.api import views

ALL_EVENTS = [
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:key>/revoke/", views.revoke, name="revoke_token"),
]

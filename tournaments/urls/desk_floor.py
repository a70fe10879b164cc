"""The desk's routes for paper cards and staff."""

from django.urls import path

from tournaments.views.desk import cards, staff

urlpatterns = [
    path("cards/", cards.index, name="cards"),
    path("cards/<int:badge>/", cards.card, name="card"),
    path("cards/<int:badge>/check/", cards.check_line, name="check_card_line"),
    path("cards/<int:badge>/lines/<int:key>/remove/", cards.remove_line, name="remove_card_line"),
    path("staff/", staff.members, name="staff"),
    path("staff/<int:key>/remove/", staff.remove, name="remove_staff"),
    path("staff/invitations/<int:key>/withdraw/", staff.withdraw, name="withdraw_invitation"),
]

from django.urls import path

from tournaments.views import card, card_pairing, challenges, dice_table, multiplayer

app_name = "card"
urlpatterns = [
    path("", card.card, name="card"),
    path("report/", card.report, name="report"),
    path("matches/<int:number>/confirm/", card.confirm, name="confirm"),
    path("matches/<int:number>/dispute/", card.dispute, name="dispute"),
    path("matches/<int:number>/pick/", card_pairing.pick, name="pick"),
    path("matches/<int:number>/report/", multiplayer.report, name="report_table"),
    path("check-in/", card_pairing.check_in, name="check_in"),
    path("challenge/", challenges.typed, name="challenge"),
    path("availability/", challenges.availability, name="availability"),
    path("fighter/", card.fighter, name="fighter"),
    path("table/", dice_table.start, name="table"),
    path("table/<slug:code>/sit/", dice_table.sit, name="table_sit"),
    path("table/<slug:code>/call-off/", dice_table.call_off, name="table_call_off"),
    path("leave/", card.leave, name="leave"),
]

from django.urls import path

from tournaments.scorecard.views import card, joining, kiosk, reporting, waiting

CARD = [
    path("", card.card, name="card"),
    path("news/", card.news, name="news"),
    path("report/", card.report, name="report"),
    path("matches/<int:number>/confirm/", card.confirm, name="confirm"),
    path("matches/<int:number>/dispute/", card.dispute, name="dispute"),
    path("matches/<int:number>/withdraw/", card.withdraw, name="withdraw"),
    path("matches/<int:number>/pick/", card.pick, name="pick"),
    path("matches/<int:number>/report/", reporting.report, name="report_table"),
    path("check-in/", card.check_in, name="check_in"),
    path("challenge/", card.typed, name="challenge"),
    path("availability/", card.availability, name="availability"),
    path("fighter/", card.fighter, name="fighter"),
    path("leave/", card.leave, name="leave"),
    path("waiting/", waiting.waiting, name="waiting"),
    path("withdraw/", waiting.give_up, name="give_up"),
]

PUBLIC = [
    path("opponents.json", card.opponents, name="opponents"),
    path("join/", joining.join, name="join"),
    path("join/fighters/", joining.fighters, name="fighters"),
    path("badge/<slug:code>/", joining.badge, name="badge"),
    path("challenge/<slug:code>/", card.scanned, name="challenge"),
    path("kiosk/", kiosk.welcome, name="kiosk"),
    path("kiosk/<int:badge>/", kiosk.visit, name="kiosk_visit"),
    path("me/", joining.my_card, name="my_card"),
]

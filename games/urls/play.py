from django.urls import path

from games.views.play import actions, lobby, table

app_name = "play"

SEAT = "<slug:code>/seat/<slug:token>/"

urlpatterns = [
    path("", lobby.index, name="index"),
    path("new/<slug:variant_id>/", lobby.new_game, name="new"),
    path("<slug:code>/", table.watch, name="watch"),
    path("<slug:code>/version/", table.version, name="version"),
    path("<slug:code>/record.json", table.record, name="record"),
    path("<slug:code>/replay/", table.replay, name="replay"),
    path("<slug:code>/invite/<slug:invitation>/", lobby.invitation, name="invitation"),
    path(SEAT, table.seat, name="seat"),
    path(f"{SEAT}decide/", actions.decide, name="decide"),
    path(f"{SEAT}roll/", actions.type_roll, name="type_roll"),
    path(f"{SEAT}take-back/", actions.take_back, name="take_back"),
    path(f"{SEAT}bots/", actions.play_bots, name="bots"),
    path(f"{SEAT}fill/", actions.fill_seat, name="fill"),
    path(f"{SEAT}hint/", actions.hint, name="hint"),
]

from django.urls import path

from tournaments.players import views

DESK = [
    path("players/", views.players, name="players"),
    path("players/import/", views.preview_import, name="preview_players"),
    path("players/import/save/", views.import_players, name="import_players"),
    path("players/copy/", views.copy_roster, name="copy_roster"),
    path("players/waiting/<int:key>/", views.decide_sign_up, name="decide_sign_up"),
    path("players/<int:badge>/", views.player, name="player"),
    path("players/<int:badge>/do/<slug:action>/", views.act_on_player, name="act_on_player"),
    path("players/<int:badge>/anonymize/", views.anonymize, name="anonymize"),
]

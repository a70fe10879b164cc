from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.desk import archive, events, player_imports, players, results

app_name = "desk"

of_one_event: list[URLPattern | URLResolver] = [
    path("", results.overview, name="overview"),
    path("players/", players.players, name="players"),
    path("players/import/", player_imports.preview_import, name="preview_players"),
    path("players/import/save/", player_imports.import_players, name="import_players"),
    path("players/copy/", player_imports.copy_roster, name="copy_roster"),
    path("players/<int:badge>/", players.player, name="player"),
    path("players/<int:badge>/do/<slug:action>/", players.act_on_player, name="act_on_player"),
    path("players/<int:badge>/anonymize/", players.anonymize, name="anonymize"),
    path("matches/", results.matches, name="matches"),
    path("matches/confirm/", results.confirm, name="confirm"),
    path("matches/import/", results.import_results, name="import_results"),
    path("matches/<int:number>/", results.match, name="match"),
    path("", include("tournaments.urls.desk_rounds")),
    path("", include("tournaments.urls.desk_printing")),
    path("", include("tournaments.urls.desk_floor")),
    path("log/", events.log, name="log"),
    path("settings/", events.settings, name="settings"),
    path("settings/delete/", events.delete, name="delete"),
    path("finish/", events.finish, name="finish"),
    path("finish/reopen/", events.reopen, name="reopen"),
    path("caught-up/", archive.caught_up, name="caught_up"),
    path("download/", archive.download, name="download"),
    path("download/<slug:what>.<slug:kind>", events.export, name="export"),
]

urlpatterns = [
    path("", events.home, name="home"),
    path("new/", events.create, name="create"),
    path("restore/", archive.restore, name="restore"),
    path("demos/add/", events.add_demos, name="add_demos"),
    path("demos/delete/", events.delete_demos, name="delete_demos"),
    path("events/<slug:slug>/", include(of_one_event)),
]

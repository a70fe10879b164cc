from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from brawlboard.views import accounts, guide, health, laptop, problems, server

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("setup/<slug:token>/password/", accounts.new_password, name="new_password"),
    path("setup/<slug:token>/restore/", laptop.restore_at_setup, name="setup_restore"),
    path("accounts/login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password_change"),
    path("guide/", guide.page, name="guide"),
    path("guide/<slug:name>/", guide.page, name="guide_page"),
    path("guide/images/<slug:name>.png", guide.picture, name="guide_picture"),
    path("server/", server.server, name="server"),
    path("server/backup/", server.download_backup, name="server_backup"),
    path("server/salvage/", server.download_salvage, name="server_salvage"),
    path("server/troubles/", server.storage_troubles, name="server_troubles"),
    path("server/phones/", laptop.phones, name="server_phones"),
    path("server/phone-check/", laptop.phone_check, name="server_phone_check"),
    path("server/second-folder/", laptop.second_folder, name="server_second_folder"),
    path("server/restore/", laptop.restore, name="server_restore"),
    path("server/mend/", laptop.mend, name="server_mend"),
    path("server/stop/", laptop.stop, name="server_stop"),
    path("server/ready/", laptop.ready, name="server_ready"),
    path("fighters/", include("fighters.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
]

handler400 = problems.bad_request
handler403 = problems.forbidden
handler404 = problems.not_found
handler500 = problems.server_error

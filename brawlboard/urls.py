from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from brawlboard.views import accounts, health, problems, server

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("setup/<slug:token>/password/", accounts.new_password, name="new_password"),
    path("accounts/login/", LoginView.as_view(template_name="accounts/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.ChangePassword.as_view(), name="password_change"),
    path("server/", server.server, name="server"),
    path("server/backup/", server.download_backup, name="server_backup"),
    path("server/salvage/", server.download_salvage, name="server_salvage"),
    path("server/troubles/", server.storage_troubles, name="server_troubles"),
    path("fighters/", include("fighters.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_error

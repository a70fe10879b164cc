from django.urls import path

from tournaments.views import dice_table

app_name = "table_games"

urlpatterns = [
    path("", dice_table.start, name="start"),
    path("<slug:code>/sit/", dice_table.sit, name="sit"),
    path("<slug:code>/call-off/", dice_table.call_off, name="call_off"),
]

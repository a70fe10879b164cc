from django.urls import path

from games.views import rules

app_name = "rules"

urlpatterns = [
    path("", rules.index, name="index"),
    path("skills/", rules.skills, name="skills"),
    path("variants/", rules.variants, name="variants"),
    path("variants/<slug:variant_id>/", rules.variant, name="variant"),
]

from django.urls import path

from fighters import views

app_name = "fighters"

urlpatterns = [
    path("", views.fighter_list, name="list"),
    path("add/", views.add_fighter, name="add"),
    path("<str:slug>/", views.fighter_detail, name="detail"),
    path("<str:slug>/edit/", views.edit_fighter, name="edit"),
    path("<str:slug>/hide/", views.hide_fighter, name="hide"),
    path("<str:slug>/delete/", views.delete_fighter, name="delete"),
    path("<str:slug>/recipe/", views.replace_recipe, name="recipe"),
]

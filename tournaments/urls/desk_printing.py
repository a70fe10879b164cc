from django.urls import path

from tournaments.views.desk import art, printing, screen

urlpatterns = [
    path("print/", printing.index, name="print"),
    path("print/art/", art.gallery, name="art"),
    path("print/art/<int:number>.jpg", art.picture, name="picture"),
    path("print/art/<int:number>/remove/", art.remove, name="remove_art"),
    path("print/<slug:kind>/", printing.preview, name="sheet"),
    path("screen/", screen.screen, name="screen"),
    path("screen/announcements/<int:number>/take-down/", screen.take_down, name="take_down"),
]

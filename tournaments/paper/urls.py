from django.urls import path

from tournaments.paper.views import cards, printing

DESK = [
    path("print/", printing.index, name="print"),
    path("print/art/", printing.gallery, name="art"),
    path("print/art/<int:number>.jpg", printing.picture, name="picture"),
    path("print/art/<int:number>/remove/", printing.remove, name="remove_art"),
    path("print/<slug:kind>/", printing.preview, name="sheet"),
    path("cards/", cards.index, name="cards"),
    path("cards/import/", cards.import_cards, name="import_cards"),
    path("cards/<int:badge>/", cards.card, name="card"),
    path("cards/<int:badge>/check/", cards.check_line, name="check_card_line"),
    path("cards/<int:badge>/lines/<int:key>/remove/", cards.remove_line, name="remove_card_line"),
]

from django.urls import path

from tournaments.rounds.views import by_hand, room, rounds, seeding

DESK = [
    path("rounds/seed/", seeding.seed, name="seed"),
    path("rounds/", rounds.show, name="rounds"),
    path("rounds/pair/", rounds.pair, name="pair"),
    path("rounds/by-hand/", by_hand.pair_by_hand, name="pair_by_hand"),
    path("rounds/swap/", rounds.swap, name="swap"),
    path("rounds/reseed/", rounds.reseed, name="reseed"),
    path("rounds/publish/", rounds.publish, name="publish"),
    path("rounds/result/", rounds.enter_result, name="table_result"),
    path("rounds/seat/", rounds.seat_latecomers, name="seat"),
    path("rounds/undo/", rounds.undo, name="undo"),
    path("rounds/clock/", rounds.set_clock, name="clock"),
    path("rounds/stages/", rounds.plan, name="stages"),
    path("rounds/stages/remove/", rounds.remove, name="remove_stage"),
    path("rounds/stages/cut/", rounds.make_cut, name="cut"),
    path("rounds/check-in/", room.check_in_list, name="check_in"),
    path("rounds/check-in/everyone/", room.check_in_everyone, name="check_in_everyone"),
    path("rounds/check-in/<int:badge>/", room.check_in_player, name="check_in_player"),
    path("rounds/check-in/<int:badge>/place/", room.place_player, name="place_player"),
    path("matches/<int:number>/move/", room.move_match, name="move_match"),
]

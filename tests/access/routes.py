"""Who gets through each route. A new route needs its name here, or the access test fails."""

ADMIN = {"admin"}  # Whoever set the server up.
OWNER = ADMIN | {"owner"}
ORGANIZERS = OWNER | {"co-organizer"}
DESK = ORGANIZERS | {"scorekeeper"}
HOSTS = OWNER | {"outsider"}  # Those who may make events. The outsider runs a different one.
SIGNED_IN = DESK | HOSTS
PLAYER = {"player"}  # The others try a private link from a different event.
ANYONE = SIGNED_IN | PLAYER | {"stranger"}
NOBODY = set()

# Who may GET, who may POST, and the routes. A name ending in a colon applies to those after it.
DOORS = [
    (
        ANYONE,
        NOBODY,
        "healthz home formats  fighters: list detail  rules: index skills variants variant",
    ),
    (ANYONE, NOBODY, "guide guide_page guide_picture"),
    (ANYONE, NOBODY, "referee: position score score_panel  lab: index run  wargame: survey"),
    (ANYONE, NOBODY, "play: index watch version record replay"),
    (ANYONE, NOBODY, "events: standings player matches match tiebreaks stage pairings bracket"),
    (ANYONE, NOBODY, "events: cross_table charts embed screen  api: standings matches"),
    (ANYONE, NOBODY, "events: picture  series: picture"),
    (DESK, NOBODY, "desk: share site  series_desk: share site"),
    (ANYONE, NOBODY, "events: opponents  card: news"),
    (ANYONE, NOBODY, "events: fighters badge standings_always"),
    (ANYONE, ANYONE, "login  events: join my_card challenge kiosk  api: openapi-json openapi-view"),
    (ANYONE, ANYONE, "play: new  wargame: new  referee: replay  lab: odds matchups check variants"),
    (NOBODY, ANYONE, "logout"),
    (
        NOBODY,
        NOBODY,
        "setup setup_restore new_password  api: api-root",
    ),  # Each needs its link.
    # Whoever holds a private link, or has typed a private code.
    (PLAYER, NOBODY, "card: card challenge  play: seat"),
    (PLAYER, PLAYER, "invite  play: invitation  events: kiosk_visit"),
    (PLAYER, PLAYER, "card: report report_table fighter table"),
    (NOBODY, PLAYER, "card: confirm dispute withdraw pick check_in leave availability"),
    (NOBODY, PLAYER, "card: table_sit table_call_off  api: report report_a_table confirm dispute"),
    (NOBODY, PLAYER, "api: withdraw  card: give_up"),
    (PLAYER, NOBODY, "card: waiting"),
    (NOBODY, DESK, "desk: settle_as_counts merge_match withdraw_ruling"),
    (NOBODY, PLAYER, "play: decide type_roll take_back bots fill hint  wargame: allow"),
    # One event's desk.
    (DESK, NOBODY, "desk: matches rounds log export print picture check_card_line"),
    (DESK, DESK, "desk: overview match import_results import_cards cards card sheet"),
    (NOBODY, DESK, "desk: confirm table_result remove_card_line"),
    (DESK, ORGANIZERS, "desk: players player"),
    (ORGANIZERS, NOBODY, "desk: check_in download"),
    (ORGANIZERS, ORGANIZERS, "desk: preview_players undo stages art screen settings finish staff"),
    (NOBODY, ORGANIZERS, "desk: import_players copy_roster act_on_player anonymize place_player"),
    (ORGANIZERS, ORGANIZERS, "desk: pair_by_hand"),
    (NOBODY, ORGANIZERS, "desk: pair swap reseed publish seat remove_stage cut reopen"),
    (NOBODY, ORGANIZERS, "desk: check_in_everyone check_in_player remove_art take_down"),
    (NOBODY, ORGANIZERS, "desk: remove_staff withdraw_invitation caught_up clock move_match"),
    (ORGANIZERS, ORGANIZERS, "desk: awards"),
    (NOBODY, ORGANIZERS, "desk: take_back_award seed"),
    (ANYONE, NOBODY, "series: standings download member timetable screen  api: season"),
    (NOBODY, ORGANIZERS, "desk: decide_sign_up"),
    (NOBODY, OWNER, "desk: delete run_again"),  # A co-organizer may not make events.
    # The desk's API, for which staff send a token.
    (SIGNED_IN, SIGNED_IN, "desk: tokens"),
    (NOBODY, SIGNED_IN, "desk: revoke_token"),
    (SIGNED_IN, HOSTS, "api: list_events create_event"),
    (DESK, NOBODY, "api: show_event show_match"),
    (DESK, ORGANIZERS, "api: list_players add_player"),
    (NOBODY, DESK, "api: enter_result rule_on_match confirm_match void_match withdraw_ruling"),
    (NOBODY, ORGANIZERS, "api: add_stage pair unpair finish reopen drop disqualify reinstate"),
    (NOBODY, ORGANIZERS, "api: open_check_in check_in_everyone check_in"),
    # A series. Its staff are those of the events.
    (ANYONE, ANYONE, "series: my_pass challenge kiosk"),
    (PLAYER, NOBODY, "series: card"),
    (PLAYER, PLAYER, "series: kiosk_visit"),
    (DESK, NOBODY, "series_desk: overview heading sheet  desk: heading"),
    (DESK, ORGANIZERS, "series_desk: members"),
    (ORGANIZERS, NOBODY, "series_desk: download"),
    (ORGANIZERS, ORGANIZERS, "series_desk: import_members member merge staff settings"),
    (NOBODY, ORGANIZERS, "series_desk: take_event_out replace_pass anonymize remove_staff"),
    (NOBODY, ORGANIZERS, "series_desk: remove_member"),
    (OWNER, OWNER, "series_desk: add_event"),
    (NOBODY, OWNER, "series_desk: delete"),
    (SIGNED_IN, HOSTS, "series_desk: home"),
    (HOSTS, HOSTS, "series_desk: restore  desk: import_challonge"),
    # The server as a whole.
    (SIGNED_IN, NOBODY, "desk: home"),
    (SIGNED_IN, SIGNED_IN, "password_change"),
    (HOSTS, HOSTS, "desk: create restore  fighters: add edit recipe"),
    (NOBODY, HOSTS, "desk: add_demos delete_demos  lab: cancel  fighters: hide delete"),
    (ADMIN, ADMIN, "server server_restore"),
    (ADMIN, NOBODY, "server_phone_check"),
    (ANYONE, NOBODY, "server_ready"),  # It only leads on to another page.
    (NOBODY, ADMIN, "server_phones server_second_folder server_mend server_stop"),
    (ANYONE, NOBODY, "server_troubles"),  # It is empty for whoever is not signed in.
    (NOBODY, ADMIN, "server_backup server_salvage"),
]

# A route is tried on a free-for-all, unless it needs one of these.
FORMAT_NEEDED = {
    "swiss-6": "events: pairings tiebreaks stage  card: pick check_in  desk: rounds table_result",
    "round-robin": "events: cross_table",
    "single-elimination": "events: bracket  desk: undo check_in move_match",
    "tables": "card: report_table  api: report_a_table",
}


def names_in(line):
    namespace = ""
    for word in line.split():
        if word.endswith(":"):
            namespace = word
        else:
            yield namespace + word


ADMITTED = {
    name: {"GET": get, "POST": post} for get, post, line in DOORS for name in names_in(line)
}
FORMAT_OF = {name: format for format, line in FORMAT_NEEDED.items() for name in names_in(line)}

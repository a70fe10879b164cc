from django.urls import path

from tournaments.display.views import awards, public, screen, sharing, stages

PUBLIC = [
    path("", public.front_page, name="standings"),
    path("standings/", public.standings, name="standings_always"),
    path("players/<int:badge>/", public.player, name="player"),
    path("matches/", public.matches, name="matches"),
    path("matches/<int:number>/", public.match, name="match"),
    path("players/<int:badge>/tiebreaks/", stages.tiebreaks, name="tiebreaks"),
    path("stages/", stages.one_stage, name="stage"),
    path("pairings/", stages.pairings, name="pairings"),
    path("bracket/", stages.bracket, name="bracket"),
    path("cross-table/", stages.cross_table, name="cross_table"),
    path("charts/", public.charts, name="charts"),
    path("pictures/<slug:what>.<slug:kind>", sharing.picture, name="picture"),
    path("embed/", public.embed, name="embed"),
    path("screen/", screen.screen, name="screen"),
]

DESK = [
    path("share/", sharing.share, name="share"),
    path("share/site.zip", sharing.site, name="site"),
    path("finish/awards/", awards.awards, name="awards"),
    path("finish/awards/<int:number>/take-back/", awards.take_back, name="take_back_award"),
    path("screen/", screen.set_up, name="screen"),
    path("screen/announcements/<int:number>/take-down/", screen.take_down, name="take_down"),
]

"""Starting an event's match at the dice table."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.forms.new_game import DiceField
from tournaments.dice_table.services import challenge_at_table, play_match_at_table
from tournaments.models import Entry, Match, TableGame
from tournaments.results.picks import takes_picks
from tournaments.shared.queries.dice_table import is_wargame
from tournaments.shared.queries.players import find_entry


class TableGameForm(forms.Form):
    """For a paired `match`, or without one, for a challenge in a free-for-all."""

    dice = DiceField(
        help_text=gettext_lazy(
            "If Brawlboard rolls and everyone sits down from their own scorecard, the result "
            "counts at once. Otherwise it needs confirming."
        )
    )

    def __init__(self, *args: Any, player: Entry, match: Match | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player, self.match = player, match
        if match is None:
            self.fields["opponent"] = forms.CharField(
                label=_("Opponent"), help_text=_("A name, or a badge number such as #12.")
            )
        drafts = match is not None and is_wargame(match.stage)
        seats = match.seats.all() if match and not (drafts or takes_picks(match.stage)) else []
        self.unarmed = [seat for seat in seats if seat.entry and not seat.fighter.fighter_name]
        for seat in self.unarmed:
            label = _("Fighter for %s") % seat.entry
            self.fields[f"fighter{seat.position}"] = forms.CharField(label=label, max_length=200)
        self.fields["dice"] = self.fields.pop("dice")

    def start(self) -> TableGame:
        given = self.cleaned_data
        real_dice = given["dice"] == "real"
        if self.match is None:
            opponent = find_entry(self.player.event, given["opponent"])
            return challenge_at_table(player=self.player, opponent=opponent, real_dice=real_dice)
        fighters = {seat.position: given[f"fighter{seat.position}"] for seat in self.unarmed}
        return play_match_at_table(
            player=self.player, number=self.match.number, real_dice=real_dice, fighters=fighters
        )

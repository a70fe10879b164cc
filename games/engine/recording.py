"""Writes a match down: as a public record, or as a private save that can be played on."""

from copy import deepcopy

from games.engine.events import Event
from games.engine.match import Match, Phase
from games.engine.reading import Json, as_list, as_number, as_object
from games.engine.recorded import read_fighters, read_heading
from games.engine.rolling import roll_entries
from games.engine.sources import ScriptedDice


def match_record(match: Match) -> Json:
    """The game record so far, with claims. A round enters it with its opening roll."""
    record = _heading(match)
    rounds: list[Json] = []
    sizes: list[Json] = [{} for _fighter in match.fighters]
    reserves: dict[int, Json] = {}
    for step in match.steps:
        if step.phase is Phase.SIZES:
            sizes[step.seat] = {k: v for k, v in step.decision.items() if k != "type"}
        elif step.phase is Phase.RESERVE and step.decision["die"] is not None:
            reserves[step.seat] = {"reserve": step.decision["die"]}
        elif step.phase is Phase.ROLL:
            setup = [deepcopy(own) | reserves.pop(seat, {}) for seat, own in enumerate(sizes)]
            rounds.append({"setup": setup})
        for event in step.events:
            if event.kind == "auxiliary" and event.joined:
                record["auxiliary"] = True
            elif event.kind in ("roll", "reaction", "move", "round"):
                _write_event(rounds[-1], event)
    record["rounds"] = rounds
    if match.over:
        record["claim"] = {"winner": match.game.winner}
    return record


def _write_event(written: Json, event: Event) -> None:
    rolls = {"rolls": roll_entries(event.rolls)} if event.rolls else {}
    if event.move:
        written["moves"].append({"player": event.seat, **event.move.as_json(), **rolls})
    elif event.reaction:
        reaction = {"player": event.seat, **event.reaction.as_json(), **rolls}
        written.setdefault("reactions", []).append(reaction)
    elif event.result:
        written["claim"] = {
            "scores": event.result.as_json()["scores"],
            "winner": event.result.winner,
        }
    else:
        written["roll"] = [[die.value for die in side.dice] for side in event.after]
        if event.tossed:
            written["tiebreak"] = event.seat
        written["moves"] = []


def _heading(match: Match) -> Json:
    rules = match.game.rules
    heading: Json = {"variant": rules.variant.id}
    if rules.variant.uses_wins_needed:
        heading["wins_needed"] = rules.wins_needed
    if rules.options:
        heading["options"] = sorted(rules.options)
    heading["players"] = [{"fighter": name, "recipe": recipe} for name, recipe in match.fighters]
    return heading


def save_match(match: Match) -> Json:
    """All that `load_match` needs. It holds secret choices, so show it to nobody."""
    steps = [
        {"seat": step.seat, "decision": deepcopy(step.decision), "numbers": list(step.numbers)}
        for step in match.steps
    ]
    return {**_heading(match), "steps": steps}


def load_match(saved: object) -> Match:
    """Play a saved match's steps again. Leave off the last step to take it back."""
    written = as_object(saved, "match")
    rules = read_heading(written).rules
    match = Match.start(
        read_fighters(written),
        variant=rules.variant.id,
        wins_needed=rules.wins_needed,
        options=rules.options,
    )
    for entry in as_list(written.get("steps"), "steps"):
        step = as_object(entry, "steps")
        dice = ScriptedDice(as_list(step.get("numbers"), "numbers"))
        match = match.apply(as_number(step.get("seat"), "seat"), step.get("decision"), dice)
    return match

"""Which picture goes on whose badge."""

from tournaments.models import Art, Entry, Event


class Gallery:
    """An event's pictures, without their bytes."""

    def __init__(self, event: Event) -> None:
        pictures = event.art.defer("jpeg").select_related("entry")
        self.pictures = list(pictures.order_by("fighter_name", "entry__badge"))
        self._of_players = {art.entry_id: art for art in self.pictures if art.entry_id}
        self._of_fighters = {art.fighter_name: art for art in self.pictures if art.fighter_name}

    def worn_by(self, entry: Entry) -> Art | None:
        return self._of_players.get(entry.pk) or self._of_fighters.get(entry.fighter_name)


def fighters_in(event: Event) -> list[str]:
    names = event.entries.exclude(fighter_name="").values_list("fighter_name", flat=True)
    return sorted(set(names), key=str.casefold)

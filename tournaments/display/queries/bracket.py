"""A bracket as shapes and words at pixel positions, for an SVG template to write out."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.display.queries.pairings import PairedPlayer, Pairing, Pairings
from tournaments.formats.brackets.bracket import Bracket
from tournaments.formats.brackets.layout import A_PAGE, Fit, Sheet, lay_out
from tournaments.formats.brackets.shape import FINAL, Side, Spot, WinnerOf
from tournaments.formats.history import UNSETTLED, Badge

# The template draws each box at this size, with its caption above it.
BOX_WIDTH, BOX_HEIGHT = 200, 52
COLUMN_PITCH, ROW_PITCH = 232, 80
MARGIN, TOP = 4, 56
ONWARD_WIDTH = 84
NAME_WIDTH = 19.5  # In average letters.


@dataclass(frozen=True)
class HalfBox:
    """One player's half of a box."""

    corner: PairedPlayer
    text: str
    seed: int | None
    followed: bool


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    pairing: Pairing
    note: str
    lines: list[HalfBox]
    onward: int | None
    """The match on another sheet that its winner plays next."""

    @property
    def followed(self) -> bool:
        return any(line.followed for line in self.lines)


@dataclass(frozen=True)
class Link:
    path: str
    followed: bool


@dataclass(frozen=True)
class Heading:
    x: int
    name: str
    boxes: list[Box]


@dataclass(frozen=True)
class Crown:
    x: int
    y: int
    name: str


@dataclass(frozen=True)
class Drawing:
    """One sheet of a bracket: small enough for a page or a screen."""

    id: str
    title: str
    width: int
    height: int
    columns: list[Heading]
    links: list[Link]
    crown: Crown | None
    ends_its_side: bool  # Whether it has the last rounds of the winners, or of the losers.

    @property
    def followed(self) -> bool:
        return any(box.followed for column in self.columns for box in column.boxes)


def draw_bracket(
    pairings: Pairings,
    *,
    follow: Badge | None = None,
    fit: Fit = A_PAGE,
    name_width: float = NAME_WIDTH,
    live: bool = True,
) -> list[Drawing]:
    """A drawing that is kept is not `live`, and sends nobody to a table."""
    if pairings.bracket is None:
        return []
    artist = _Artist(pairings, pairings.bracket, follow, name_width, live)
    sheets = lay_out(pairings.bracket, fit)
    return [
        artist.draw(sheet, f"sheet-{pairings.stage.number}-{number}", sheets)
        for number, sheet in enumerate(sheets, 1)
    ]


def shorten(text: str, width: float = NAME_WIDTH) -> str:
    """SVG text neither wraps nor clips, so this guesses how much fits, in average letters."""
    used = 0.0
    for index, letter in enumerate(text):
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@":
            used += 1.9
        elif not unicodedata.combining(letter):
            used += 0.6 if letter in " fijlrt.,'" else 1.3 if letter.isupper() else 1.1
        if used > width:
            return f"{text[: index - 1].rstrip()}…"
    return text


def told_apart(labels: Mapping[Badge, str], width: float) -> dict[Badge, str]:
    """Shortened names. Any that would read alike keep their ends, or else get badge numbers."""
    names = {badge: shorten(label, width) for badge, label in labels.items()}

    def alike() -> list[Badge]:
        counts = Counter(names.values())
        return [badge for badge, name in names.items() if counts[name] > 1]

    for badge in alike():
        end = shorten(labels[badge][::-1], width / 2)[::-1]
        names[badge] = shorten(labels[badge], width / 2).removesuffix("…") + end
    for badge in alike():
        number = f" #{badge}"
        names[badge] = shorten(labels[badge], width - 1.3 * len(number)) + number
    return names


class _Artist:
    def __init__(
        self,
        pairings: Pairings,
        bracket: Bracket,
        follow: Badge | None,
        name_width: float,
        live: bool,
    ) -> None:
        self.pairings, self.bracket, self.follow, self.live = pairings, bracket, follow, live
        self.next_match = {
            origin.spot: pairings.by_spot[spot].number
            for spot, node in bracket.nodes.items()
            for origin in map(bracket.origin, node.sources if node.is_contested else ())
            if isinstance(origin, WinnerOf)
        }
        self.seeds = {each.badge: each.seed for each in pairings.history.entrants}
        self.names = told_apart({badge: pairings.label(badge) for badge in self.seeds}, name_width)

    def draw(self, sheet: Sheet, id: str, sheets: list[Sheet]) -> Drawing:
        linked = {feeder for feeder, _fed in sheet.links}
        boxes = {
            spot: self._box(spot, index, sheet.rows[spot], leaves_sheet=spot not in linked)
            for index, column in enumerate(sheet.columns)
            for spot in column
        }
        columns = [
            Heading(boxes[c[0]].x, boxes[c[0]].pairing.round_name, [boxes[spot] for spot in c])
            for c in sheet.columns
        ]
        links = [
            Link(_elbow(boxes[a], boxes[b].x, boxes[b].y), boxes[a].followed and boxes[b].followed)
            for a, b in sheet.links
        ]
        crown, champion = None, self.bracket.champion
        if last := boxes.get(self.bracket.decider):
            name = "" if champion is None else shorten(self.pairings.label(champion), 18)
            crown = Crown(last.x + COLUMN_PITCH, last.y, name)
            links.append(
                Link(_elbow(last, crown.x, crown.y), bool(name) and champion == self.follow)
            )
        width = 2 * MARGIN + (len(columns) - (crown is None)) * COLUMN_PITCH + BOX_WIDTH
        if any(box.onward for box in columns[-1].boxes):
            width += ONWARD_WIDTH
        height = TOP + (sheet.height - 1) * ROW_PITCH + BOX_HEIGHT + 2 * MARGIN
        links.sort(key=lambda link: link.followed)  # Drawn last, so on top.
        title = _title(self, sheet, sheets)
        return Drawing(id, title, width, height, columns, links, crown, _is_last(sheet, sheets))

    def _box(self, spot: Spot, column: int, row: float, *, leaves_sheet: bool) -> Box:
        pairing = self.pairings.describe(self.pairings.by_spot[spot])
        note = ""
        if pairing.meeting.status in UNSETTLED:
            note = pairing.status_label
        elif self.live and pairing.in_play and pairing.table:
            note = _("Table %d") % pairing.table
        return Box(
            MARGIN + column * COLUMN_PITCH,
            round(TOP + row * ROW_PITCH),
            pairing,
            note,
            [self._line(each) for each in pairing.corners],
            self.next_match.get(spot) if leaves_sheet else None,
        )

    def _line(self, corner: PairedPlayer) -> HalfBox:
        if corner.entry is None:
            fits = shorten(corner.label, NAME_WIDTH + 8) == corner.label
            return HalfBox(
                corner, corner.label if fits else corner.short_label, None, followed=False
            )
        badge = corner.entry.badge
        return HalfBox(corner, self.names[badge], self.seeds[badge], badge == self.follow)


def _elbow(start: Box, x: int, y: int) -> str:
    """From the right of one box to the left of another, with rounded corners."""
    from_y, to_y = start.y + BOX_HEIGHT // 2, y + BOX_HEIGHT // 2
    begin = f"M{start.x + BOX_WIDTH} {from_y}"
    if from_y == to_y:
        return f"{begin}H{x}"
    turn, bend = x - (COLUMN_PITCH - BOX_WIDTH) // 2, 8 if to_y > from_y else -8
    return f"{begin}H{turn - 8}q8 0 8 {bend}V{to_y - bend}q0 {bend} 8 {bend}H{x}"


def _is_last(sheet: Sheet, sheets: list[Sheet]) -> bool:
    return sheet is [each for each in sheets if each.side == sheet.side][-1]


def _title(artist: _Artist, sheet: Sheet, sheets: list[Sheet]) -> str:
    if FINAL in artist.bracket.nodes:
        title = _("Losers bracket") if sheet.side == Side.LOSERS else _("Winners bracket")
    else:
        title = _("Third place") if sheet.side == Side.LOSERS else _("Bracket")
    if sum(each.side == sheet.side for each in sheets) == 1:
        return title
    first, last = sheet.columns[0][0], sheet.columns[-1][0]
    details = {"title": title, "first": first.round, "last": last.round, "part": sheet.part}
    if _is_last(sheet, sheets):
        return _("%(title)s, last rounds") % details
    span = (
        _("%(title)s, round %(first)d")
        if first == last
        else _("%(title)s, rounds %(first)d to %(last)d")
    )
    return (span + _(", part %(part)d") if sheet.parts > 1 else span) % details

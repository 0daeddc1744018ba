"""A tournament's standings as a table, and a knockout as a bracket."""

from collections.abc import Iterable, Mapping, Sequence

from bot.features.tournaments.rules.knockout import Tie
from bot.features.tournaments.rules.pairing import Result
from bot.features.tournaments.rules.scores import Score
from bot.games.outcome import points
from bot.render.parts import MARGIN, SMALL, WIDTH, highlighted_disc, undrawn
from bot.render.raster import lettering, masks
from bot.render.raster.canvas import CENTRE, LEFT, RIGHT, Canvas, Picture
from bot.render.raster.masks import Mask
from bot.render.raster.palette import Ink
from bot.render.theme import Theme
from bot.render.words import alt_text
from bot.text import Joined, Language, Text, lines, msg, msg_in, sentences

Names = Mapping[int, Text]
"""By entrant's number."""

_HEAD = 60
_ROW = 52
_NAME_LEFT, _RECORD, _TIE_BREAK, _POINTS = 84, 396, 494, 584
"""The last three are the middles of their columns."""
_LINE, _TIE_PITCH, _GUTTER = 42, 104, 26
_EDGE = 14


def round_name(round: int, rounds: int) -> Text:
    """In a knockout."""
    last = [msg_in("round", "Final"), msg("Semi-finals"), msg("Quarter-finals")]
    return last[rounds - round] if rounds - round < 3 else msg("Round {round}", round=round)


def table_picture(rows: Sequence[Score], names: Names, theme: Theme, say: Language) -> Picture:
    canvas = Canvas(WIDTH, _HEAD + len(rows) * _ROW + _EDGE)
    headings = (
        (msg("Player"), _NAME_LEFT, LEFT, 220),
        # Translators: heads a column of wins, draws and losses.
        (msg("W–D–L"), _RECORD, CENTRE, 100),
        # Translators: heads a narrow column with the sum of the opponents' points.
        (msg("Tie-break"), _TIE_BREAK, CENTRE, 84),
        (msg("Points"), _POINTS, CENTRE, 84),
    )
    for heading, x, align, room in headings:
        canvas.paint(lettering.line(say(heading), 22, room), Ink.MUTED, x, 34, align)
    for index, row in enumerate(rows):
        _table_row(canvas, row, names, _HEAD + (index + 0.5) * _ROW, say)
    listed = [
        # Translators: {points} is a score, such as 2½.
        msg("{place}: {player}, on {points}")(
            place=row.place, player=names[row.entrant.number], points=points(row.points)
        )
        for row in rows
    ]
    caption = undrawn(say, Joined(tuple(heading for heading, *_ in headings), " · "))
    caption = _beside(caption, names, (row.entrant.number for row in rows), say)
    return Picture(canvas.png(theme), "png", alt_text([msg("Standings"), *listed], say), caption)


def _table_row(canvas: Canvas, row: Score, names: Names, y: float, say: Language) -> None:
    number, out = row.entrant.number, row.entrant.withdrawn is not None
    canvas.paint(masks.box(WIDTH - 2 * _EDGE, _ROW - 6, 12), Ink.CELL, WIDTH / 2, y)
    ink = Ink.MUTED
    if row.place == 1 and row.points and row.contends:
        for mask, layer in highlighted_disc(36):
            canvas.paint(mask, layer, MARGIN + 22, y)
        ink = Ink.ON_HIGHLIGHT
    elif row.place <= 3 and row.points and row.contends:
        canvas.paint(masks.disc(36, 3), Ink.HIGHLIGHT_RIM, MARGIN + 22, y)
        ink = Ink.TEXT
    canvas.paint(lettering.line(str(row.place), SMALL, 48), ink, MARGIN + 22, y)
    name = _name(names, number, 28, _RECORD - _NAME_LEFT - 54, say)
    canvas.paint(name, Ink.MUTED if out else Ink.TEXT, _NAME_LEFT, y, LEFT)
    if out:
        canvas.paint(masks.block(name.width, 2), Ink.MUTED, _NAME_LEFT, y + 2, LEFT)
    record = f"{row.wins}–{row.draws}–{row.losses}"
    canvas.paint(lettering.line(record, SMALL, 100), Ink.MUTED, _RECORD, y)
    canvas.paint(lettering.line(points(row.buchholz), SMALL, 76), Ink.MUTED, _TIE_BREAK, y)
    canvas.paint(lettering.line(points(row.points), 30, 72), Ink.TEXT, _POINTS, y)


def bracket_picture(
    columns: Sequence[Sequence[Tie]], rounds: int, names: Names, theme: Theme, say: Language
) -> Picture:
    """``columns`` are up to three rounds of one branch, each with half the ties of the last."""
    height = len(columns[0]) * _TIE_PITCH
    canvas = Canvas(WIDTH, _HEAD + height + 4)
    width = (WIDTH - 2 * _EDGE - (len(columns) - 1) * _GUTTER) // len(columns)
    for column, ties in enumerate(columns):
        left, pitch = _EDGE + column * (width + _GUTTER), height // len(ties)
        heading = lettering.line(say(round_name(ties[0].round, rounds)), 22, width)
        canvas.paint(heading, Ink.MUTED, left + width / 2, 34)
        for index, tie in enumerate(ties):
            y = _HEAD + pitch * (index + 0.5)
            if column:
                _join(canvas, left, y, pitch // 2)
            _tie(canvas, tie, names, left, y, width, tie.round == rounds, say)
    told = [tie_in_words(tie, names) for ties in columns for tie in ties]
    alt = alt_text([msg("Bracket"), *filter(None, told)], say)
    headings = Joined(tuple(round_name(ties[0].round, rounds) for ties in columns), " → ")
    drawn = all(lettering.can_draw(say(heading)) for heading in headings.parts)
    shown = (number for ties in columns for tie in ties for number in tie.entrants)
    caption = _beside("" if drawn else say(headings), names, shown, say)
    return Picture(canvas.png(theme), "png", alt, caption)


def tie_in_words(tie: Tie, names: Names) -> Text | None:
    """``None`` until its entrants are known."""
    if not all(isinstance(names[number], str) for number in tie.entrants):
        # A former player has no name to put into a sentence, so the winner is only ticked.
        ticked = (sentences(names[n], "✓" if n == tie.winner else None) for n in tie.entrants)
        return Joined(tuple(ticked), " – ")
    if tie.winner is None:
        if len(tie.entrants) < 2:
            return None
        one, other = (names[number] for number in tie.entrants)
        if tie.decided and tie.series and tie.series[-1].result is Result.VOID:
            # Translators: {one} and {other} are players' names.
            return msg("{one} vs {other} has no result", one=one, other=other)
        if tie.decided:
            # Translators: {one} and {other} are players' names.
            return msg("{one} and {other} are both out", one=one, other=other)
        earlier = tie.series[-2].result if len(tie.series) > 1 else None
        if earlier is Result.DRAWN:
            # Translators: {one} and {other} are players' names.
            return msg("{one} vs {other} again, after a draw", one=one, other=other)
        if earlier:
            # Translators: {one} and {other} are players' names.
            return msg("{one} vs {other} again, after no result", one=one, other=other)
        # Translators: {one} and {other} are players' names.
        return msg("{one} vs {other}", one=one, other=other)
    winner, beaten = names[tie.winner], [names[n] for n in tie.entrants if n != tie.winner]
    if not beaten:
        return msg("{player} goes through without playing", player=winner)
    won = (
        msg("{winner} goes through ahead of {loser}, as the higher rated")
        if tie.won_on_seed
        else msg("{winner} beat {loser}")
    )
    return won(winner=winner, loser=beaten[0])


def _join(canvas: Canvas, right: int, y: float, span: int) -> None:
    """The fork from two ties to the one that their winners go to."""
    middle = right - _GUTTER // 2
    canvas.paint(masks.block(2, span + 2), Ink.FAINT, middle, y)
    canvas.paint(masks.block(_GUTTER // 2, 2), Ink.FAINT, middle, y, LEFT)
    for end in (y - span / 2, y + span / 2):
        canvas.paint(masks.block(_GUTTER // 2, 2), Ink.FAINT, middle, end, RIGHT)


def _tie(
    canvas: Canvas, tie: Tie, names: Names, x: int, y: float, width: int, final: bool, say: Language
) -> None:
    canvas.paint(masks.box(width, 2 * _LINE + 4, 12), Ink.CELL, x, y, LEFT)
    canvas.paint(masks.block(width, 2), Ink.BOARD, x, y, LEFT)
    for number, middle in ((tie.upper, y - _LINE / 2 - 1), (tie.lower, y + _LINE / 2 + 1)):
        if number is None:
            continue
        won = number == tie.winner
        ink = Ink.MUTED if tie.decided and not won else Ink.TEXT
        name = _name(names, number, SMALL, width - (46 if won else 20), say)
        canvas.paint(name, ink, x + 10, middle, LEFT)
        if won:
            tick = masks.strokes(18, 4, ((0, 0.55), (0.35, 0.9), (1, 0.1)))
            mark = masks.star(26) if final else tick
            canvas.paint(mark, Ink.HIGHLIGHT_RIM, x + width - 20, middle)


def _drawable(name: str) -> str:
    """Without the characters that the font lacks. Empty if that leaves no letter or digit."""
    kept = " ".join("".join(filter(lettering.can_draw, name)).split())
    return kept if any(character.isalnum() for character in kept) else ""


def _beside(caption: str, names: Names, numbers: Iterable[int], say: Language) -> str:
    """The caption with the names that cannot be drawn, as code so that they stay text."""
    worded = {number: say(names[number]).replace("`", "'") for number in numbers}
    listed = (f"#{number} `{name}`" for number, name in worded.items() if not _drawable(name))
    return say(lines(caption, " · ".join(listed)))


def _name(names: Names, number: int, size: int, room: int, say: Language) -> Mask:
    """Cut short to fit. A number stands for one that cannot be drawn; see ``_beside``."""
    kept = _drawable(say(names[number])) or f"#{number}"
    whole = kept
    while lettering.line(kept, size).width > room and len(whole) > 1:
        whole = whole[:-1]
        kept = f"{whole.rstrip()}…"
    return lettering.line(kept, size)

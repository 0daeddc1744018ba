"""The review of a finished match, page by page, and its replay."""

from functools import lru_cache, partial
from typing import Any

from bot import render
from bot.features.coach.service import Reviewed
from bot.features.matches.match import Match
from bot.games.analysis import Hint, Review, ReviewedMove, Value, whole_percent
from bot.games.players import Human
from bot.games.rules import Seat
from bot.render.scene import Scene
from bot.render.theme import Theme
from bot.text import Language, Text, lines, msg, msg_in, plural, sentences
from cogs.features.coach import chance_screens as chances
from cogs.features.coach.chance_screens import mover_gaps
from cogs.features.coach.screens import reason
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.screens.board import moves_field, scene_of
from cogs.features.matches.screens.buttons import on
from cogs.features.matches.screens.results import ending
from cogs.kit.controls import Control
from cogs.kit.markup import about, dotted, marked_up, name, numbered, seated, side, strong
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Field, Figure, Row, Screen, Style

_KEPT = {
    Value.WIN: msg("This move keeps the win."),
    Value.DRAW: msg("This move holds the draw."),
    Value.LOSS: msg("The position was already lost against best play."),
}
_MISTAKES = {
    (Value.WIN, Value.DRAW): msg("That move turned a win into a draw."),
    (Value.WIN, Value.LOSS): msg("That move turned a win into a loss."),
    (Value.DRAW, Value.LOSS): msg("That move turned a draw into a loss."),
}
REVIEW = msg_in("button", "Review")
_TOUGHER = msg("`{move}` was tougher.")


def review_screen(reviewed: Reviewed, page: int, viewer: Human) -> Screen:
    """Page 0 is the summary, and page n the nth move that was played."""
    page = min(page, len(reviewed.review.moves))
    if page:
        card = _step(reviewed, page - 1)
    else:
        card = _summary(reviewed) if reviewed.solution_from is None else _solution(reviewed)
    card.footer = dotted(numbered(reviewed.match), reviewed.match.rules.title)
    return Screen(cards=[card], rows=_rows(reviewed, page, viewer))


@lru_cache(maxsize=4)
def _replay(match: Match, theme: Theme, say: Language) -> render.Picture:
    """Kept for a match that is shared in several channels. Each may take 1 MB."""
    return render.replay(scene_of(match), theme, say, match.rolls)


def replay_screen(match: Match) -> Screen:
    first, second = (seated(match, seat) for seat in Seat)
    card = Card(
        msg("Replay: {variant}", variant=match.rules.title),
        # Translators: {first} and {second} are players' names.
        lines(msg("{first} vs {second}", first=first, second=second), ending(match)),
        [moves_field(match)],
        numbered(match),
        Figure(partial(_replay, match), Figure.of(scene_of(match)).text),
    )
    return Screen(cards=[card], rows=[[on(match, REVIEW, CoachVerb.REVIEW)]])


def _quoted(heading: Text, hint: Hint[Any]) -> Text:
    return marked_up(heading, "\n> ", reason(hint))


def _figure(reviewed: Reviewed, count: int, marked: Any) -> Figure:
    """The board after ``count`` moves."""
    match = reviewed.match
    ended = count == len(match.moves) and reviewed.solution_from is None
    position, shown = match.position_after(count), match.played[:count]
    outcome = match.outcome if ended else None
    return Figure.of(Scene(match.rules, position, shown, match.first_mark, outcome, hint=marked))


def _summary(reviewed: Reviewed) -> Card:
    match, review, missed = reviewed.match, reviewed.review, reviewed.missed
    text = marked_up(ending(match), "\n\n", _turning_point(reviewed))
    if missed:
        chance = about(
            match.player(match.turn),
            msg("{player} could still have won, with `{move}`:"),
            msg("**The computer** ({side}) could still have won, with `{move}`:"),
            msg("**The crowd** ({side}) could still have won, with `{move}`:"),
            msg("**A former player** ({side}) could still have won, with `{move}`:"),
        )
        heading = chance(**mover_gaps(match, match.turn), move=missed.move)
        text = marked_up(text, "\n\n", _quoted(heading, missed))
    card = Card(msg_in("heading", "Review"), text)
    for seat in Seat:
        kept, tested = review.accuracy(seat)
        accuracy = msg("{player}: accuracy not tested")
        if tested:
            accuracy = msg("{player}: accuracy **{share}** ({kept} of {tested})")
            accuracy = accuracy(share=whole_percent(kept / tested), kept=kept, tested=tested)
        account = chances.account(review, seat) if review.chances else None
        told = lines(accuracy(player=name(match.player(seat))), account)
        card.fields.append(Field(side(match, seat), told, True))
    if unjudged := sum(not move.judged for move in review.moves):
        note = plural(
            "{count} move came from a position too large to solve in time.",
            "{count} moves came from positions too large to solve in time.",
            unjudged,
        )
        card.fields.append(Field(msg("Not judged"), note))
    graph = render.chance_graph if review.chances else render.value_graph
    text_graph = chances.text_graph if review.chances else _text_graph
    card.figure = Figure(
        lambda theme, say: graph(review, match.rules, match.first_mark, theme, say, match.preset),
        lambda say: text_graph(match, review, say),
    )
    return card


def _solution(reviewed: Reviewed) -> Card:
    assert reviewed.solution_from is not None
    missed = reviewed.missed
    first = (
        _quoted(msg("The solution goes on with `{move}`:", move=missed.move), missed)
        if missed
        else None
    )
    return Card(
        msg("The solution"),
        lines(first, msg("Next steps through it to the end.")),
        figure=_figure(reviewed, reviewed.solution_from, missed and missed.move),
    )


def _turning_point(reviewed: Reviewed) -> Text:
    match, review = reviewed.match, reviewed.review
    assert match.outcome is not None
    last, index = review.values[-1], review.decisive
    if review.chances:
        if index is None:
            return msg("**Nobody made a mistake.** No choice cost much of its player's chance.")
        costliest = msg("Move {number} was the costliest choice.", number=match.preset + index + 1)
        return sentences(strong(costliest), _judgement(match, review.moves[index]))
    if index is not None:
        # After a resignation or a timeout, the result need not be the one that the board held.
        result = {None: Value.DRAW, Seat.FIRST: Value.WIN}.get(match.outcome.winner, Value.LOSS)
        if last is result and all(move.judged for move in review.moves[index:]):
            heading = msg("Move {number} decided the match.")
        else:
            heading = msg("Move {number} was the last proved mistake.")
        number = match.preset + index + 1
        return sentences(strong(heading(number=number)), _judgement(match, review.moves[index]))
    if last is Value.UNKNOWN or not all(move.judged for move in review.moves):
        return msg("**No mistake could be proved.**")
    if last is Value.DRAW:
        return msg("**Nobody made a mistake.** From the start, best play led to a draw.")
    return _lost_seat(reviewed, Seat(last is Value.WIN))


def _lost_seat(reviewed: Reviewed, loser: Seat) -> Text:
    match, weakest = reviewed.match, reviewed.weakest
    lost = msg(
        "**{loser} was lost from the start.** Nobody made a mistake: {winner} could force a win "
        "against any defence.",
        loser=side(match, loser),
        winner=side(match, loser.other),
    )
    if not weakest:
        return lost
    number, move = match.preset + weakest.index + 1, reviewed.review.moves[weakest.index].move
    soonest = msg("Move {number}, `{move}`, gave up soonest.", number=number, move=move)
    return lines(lost, sentences(soonest, _TOUGHER(move=weakest.tougher)))


def _judgement(match: Match, move: ReviewedMove[Any]) -> Text:
    played = about(
        match.player(move.seat),
        msg("{player} played `{move}`."),
        msg("**The computer** ({side}) played `{move}`."),
        msg("**The crowd** ({side}) played `{move}`."),
        msg("**A former player** ({side}) played `{move}`."),
    )(**mover_gaps(match, move.seat), move=move.move)
    if not move.judged:
        return sentences(played, msg("The position was too large for me to judge it."))
    if move.dice:
        told = chances.judgement(match, move)
    elif move.mistake:
        told = sentences(played, _MISTAKES[move.before, move.after])
    else:
        told = sentences(played, _KEPT[move.before])
    if not move.better:
        return told
    proved = move.better.value is not Value.UNKNOWN
    better = msg("Better was `{move}`:") if proved else msg("Perhaps better was `{move}`:")
    return lines(told, _quoted(better(move=move.better.move), move.better))


def _step(reviewed: Reviewed, index: int) -> Card:
    match, weakest = reviewed.match, reviewed.weakest
    move, number = reviewed.review.moves[index], match.preset + index + 1
    if reviewed.solution_from is not None and number > reviewed.solution_from:
        return Card(
            msg("The solution, move {number}: {move}", number=index + 1, move=move.move),
            msg("**{side}** plays `{move}`.", side=side(match, move.seat), move=move.move),
            figure=_figure(reviewed, number, None),
        )
    # Translators: {moves} is a number of moves.
    title = msg("Move {number} of {moves}: {move}")
    if move.mistake:
        # Translators: {moves} is a number of moves.
        title = msg("Move {number} of {moves}: {move}, a mistake")
    card = Card(
        title(number=number, moves=len(match.moves), move=move.move), _judgement(match, move)
    )
    instead = move.better and move.better.move
    if weakest and weakest.index == index:
        instead = weakest.tougher
        card.description = sentences(card.description, _TOUGHER(move=instead))
    if instead:
        note = msg("The position before it, and the better move.")
        card.fields.append(Field(msg("On the board"), note))
    card.figure = _figure(reviewed, number - 1 if instead else number, instead)
    return card


def _text_graph(match: Match, review: Review[Any], say: Language) -> str:
    ahead = {
        Value.WIN: side(match, Seat.FIRST),
        Value.LOSS: side(match, Seat.SECOND),
        Value.DRAW: msg_in("who was winning", "draw"),
        Value.UNKNOWN: msg_in("who was winning", "unknown"),
    }
    rows = [say(msg("Who was winning"))]
    for index, value in enumerate(review.values):
        if not index or value is not review.values[index - 1]:
            number = match.preset + index
            when = msg("from move {number}", number=number) if index else msg("at the start")
            rows.append(f"{say(when):<13} {say(ahead[value])}")
    return "\n".join(rows[:40])


def _rows(reviewed: Reviewed, page: int, viewer: Human) -> list[Row]:
    match, review = reviewed.match, reviewed.review

    def go(to: int, slot: str) -> Control:
        return Control.on(match, CoachVerb.REVIEW_PAGE, f"{to} {slot}")

    mistakes = [i for i, move in enumerate(review.moves) if move.mistake]
    mistakes += [reviewed.weakest.index] if reviewed.weakest else []
    next_mistake = next((i + 1 for i in mistakes if i >= page), 0)
    jumps = [
        Button(msg("Summary"), go(0, "summary"), enabled=page > 0),
        Button(msg("Next mistake"), go(next_mistake, "nextmistake"), enabled=next_mistake > 0),
    ]
    rows: list[Row] = [pager(page, len(review.moves) + 1, go), jumps] if review.moves else []
    if match.kind.private:  # A replay or a public retry would spoil it for others.
        return rows
    own = [i for i in mistakes if match.players[review.moves[i].seat] == viewer]
    retry = match.preset + (page - 1 if page else (own or mistakes or [0])[-1])
    again = on(match, msg("Try again from here"), CoachVerb.RETRY, retry, Style.primary)
    share = on(match, msg("Share"), CoachVerb.SHARE_REPLAY)
    return [*rows, [again._replace(enabled=bool(review.moves)), share]]


def advised_move(reviewed: Reviewed, page: int) -> tuple[Any, Any] | None:
    """The position, and the move in it, that a page of a review recommends."""
    match, review = reviewed.match, reviewed.review
    if not page and reviewed.missed:
        shown = len(match.moves) if reviewed.solution_from is None else reviewed.solution_from
        return match.position_after(shown), reviewed.missed.move
    index = min(page, len(review.moves)) - 1 if page and review.moves else review.decisive
    if index is None or not (better := review.moves[index].better):
        return None
    return match.position_after(match.preset + index), better.move

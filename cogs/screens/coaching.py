"""Hints, analysis and review. Only proved values are stated as facts."""

from dataclasses import replace
from typing import Any

from bot import render
from bot.domain.analysis import Hint, Review, ReviewedMove, Solution, Value
from bot.domain.match import Kind, Match
from bot.domain.players import Human
from bot.games.errors import counted
from bot.games.rules import AnyRules, Seat, replay
from bot.render.scene import Scene
from bot.services.coach import Reviewed
from cogs.controls import Control, Verb
from cogs.screen import Component, Look, Row, Screen, Style, button
from cogs.screens.board import ending, scene_of
from cogs.words import name, seated, side

_PROSPECTS = {
    Value.WIN: "You can force a win.",
    Value.DRAW: "With best play it is a draw.",
    Value.LOSS: "You lose against best play, so set them problems.",
    Value.UNKNOWN: "This position is too large to solve in time, so this is a best guess.",
}
_VERDICTS = {
    Value.WIN: "can force a win",
    Value.DRAW: "can hold a draw, but no more",
    Value.LOSS: "loses against best play",
    Value.UNKNOWN: "has a position that I could not solve in time",
}
_GROUPS = {Value.WIN: "Wins", Value.DRAW: "Draws", Value.LOSS: "Loses", Value.UNKNOWN: "Not proved"}
_KEPT = {
    Value.WIN: "It keeps the win.",
    Value.DRAW: "It holds the draw.",
    Value.LOSS: "The position was already lost against best play.",
}
_MOST_LISTED = 24


def _reason(hint: Hint[Any]) -> str:
    working = hint.explanation.working
    return hint.explanation.text + (f"\n```\n{working}\n```" if working else "")


def hint_screen(match: Match, hint: Hint[Any], look: Look) -> Screen:
    embed = look.embed(f"Hint: {hint.move}", _reason(hint))
    embed.set_footer(text=f"Match #{match.id} · {_PROSPECTS[hint.value]}")
    return Screen().add_scene(embed, look, replace(scene_of(match), hint=hint.move))


def analysis_screen(
    rules: AnyRules, position: Any, solution: Solution[Any], values: dict[Any, Value], look: Look
) -> Screen:
    verdict = f"**{rules.side(position.turn)}**, to move, {_VERDICTS[solution.value]}."
    if result := rules.result(position):
        winner = "it is a draw" if result.winner is None else f"{rules.side(result.winner)} has won"
        verdict = f"This position is finished: {winner}."
    embed = look.embed(f"Analysis: {rules.title}", verdict)
    for value, heading in _GROUPS.items():
        if moves := [str(move) for move in values if values[move] is value]:
            more = len(moves) - _MOST_LISTED
            listed = ", ".join(moves[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")
            embed.add_field(name=f"{heading} ({len(moves)})", value=listed, inline=False)
    return Screen().add_scene(embed, look, Scene(rules, position, values=values or None))


def review_screen(reviewed: Reviewed, page: int, viewer: Human, look: Look) -> Screen:
    """Page 0 is the summary, and page n the nth move that was played."""
    match, review = reviewed.match, reviewed.review
    page = min(page, len(review.moves))
    screen = _step(reviewed, page - 1, look) if page else _summary(reviewed, look)
    screen.embeds[0].set_footer(text=f"Match #{match.id} · {match.rules.title}")
    screen.rows = _review_rows(reviewed, page, viewer)
    return screen


def _summary(reviewed: Reviewed, look: Look) -> Screen:
    match, review, missed = reviewed.match, reviewed.review, reviewed.missed
    if reviewed.solution_from is not None:
        return _solution(reviewed, look)
    embed = look.embed("Review", f"{ending(match)}\n\n{_turning_point(reviewed)}")
    if missed:
        chance = f"{seated(match, match.turn)} could still have won, with `{missed.move}`:"
        embed.description = f"{embed.description}\n\n{chance}\n> {_reason(missed)}"
    for seat in Seat:
        kept, tested = review.accuracy(seat)
        accuracy = f"**{kept / tested:.0%}** ({kept} of {tested})" if tested else "not tested"
        value = f"{name(match.player(seat))}: accuracy {accuracy}"
        embed.add_field(name=side(match, seat), value=value)
    if unjudged := sum(not move.judged for move in review.moves):
        note = f"{counted(unjudged, 'move')} came from positions too large to solve in time."
        embed.add_field(name="Not judged", value=note, inline=False)
    return Screen().add(
        embed,
        look,
        lambda: render.value_graph(review, match.rules, match.first_mark, look.theme, match.preset),
        lambda: _text_graph(match, review),
    )


def _solution(reviewed: Reviewed, look: Look) -> Screen:
    match, missed = reviewed.match, reviewed.missed
    first = f"It goes on with `{missed.move}`:\n> {_reason(missed)}\n" if missed else ""
    embed = look.embed("The solution", f"{first}Next steps through it to the end.")
    shown = match.played[: reviewed.solution_from]
    position = replay(match.rules, shown)[-1]
    scene = Scene(match.rules, position, shown, match.first_mark, hint=missed and missed.move)
    return Screen().add_scene(embed, look, scene)


def _lost_seat(reviewed: Reviewed, loser: Seat) -> str:
    match, weakest = reviewed.match, reviewed.weakest
    text = (
        f"**{side(match, loser)} was lost from the start.** Nobody made a mistake: "
        f"{side(match, loser.other)} could force a win against any defence."
    )
    if not weakest:
        return text
    number, move = match.preset + weakest.index + 1, reviewed.review.moves[weakest.index].move
    return f"{text}\nMove {number}, `{move}`, gave up soonest. `{weakest.tougher}` was tougher."


def _turning_point(reviewed: Reviewed) -> str:
    match, review = reviewed.match, reviewed.review
    assert match.outcome is not None
    last = review.values[-1]
    index = review.decisive
    if index is not None:
        # After a resignation or a timeout, the result need not be the one that the board held.
        stood = last is {None: Value.DRAW, Seat.FIRST: Value.WIN}.get(
            match.outcome.winner, Value.LOSS
        )
        sure = stood and all(move.judged for move in review.moves[index:])
        heading = "decided the match" if sure else "was the last proved mistake"
        number = match.preset + index + 1
        return f"**Move {number} {heading}.** {_judgement(match, review.moves[index])}"
    if all(move.judged for move in review.moves) and last is not Value.UNKNOWN:
        if last is Value.DRAW:
            return "**Nobody made a mistake.** From the start, best play led to a draw."
        return _lost_seat(reviewed, Seat(last is Value.WIN))
    return "**No mistake could be proved.**"


def _judgement(match: Match, move: ReviewedMove[Any]) -> str:
    played = f"{seated(match, move.seat)} played `{move.move}`"
    if not move.judged:
        return f"{played}. The position was too large for me to judge it."
    if not move.mistake:
        return f"{played}. {_KEPT[move.before]}"
    text = f"{played}, which turned a {move.before} into a {move.after}."
    if not move.better:
        return text
    better = "Perhaps better" if move.better.value is Value.UNKNOWN else "Better"
    return f"{text}\n{better} was `{move.better.move}`:\n> {_reason(move.better)}"


def _step(reviewed: Reviewed, index: int, look: Look) -> Screen:
    match, weakest = reviewed.match, reviewed.weakest
    move, number = reviewed.review.moves[index], match.preset + index + 1
    title = f"Move {number} of {len(match.moves)}: {move.move}"
    embed = look.embed(f"{title}, a mistake" if move.mistake else title, _judgement(match, move))
    if reviewed.solution_from is not None and number > reviewed.solution_from:
        embed.title = f"The solution, move {number - match.preset}: {move.move}"
        embed.description = f"**{side(match, move.seat)}** plays `{move.move}`."
    instead = move.better and move.better.move
    if weakest and weakest.index == index:
        instead = weakest.tougher
        embed.description = f"{embed.description} `{instead}` was tougher."
    if instead:
        embed.add_field(name="On the board", value="The position before it, and the better move.")
    shown = match.played[: number - 1 if instead else number]
    scene = Scene(
        match.rules,
        replay(match.rules, shown)[-1],
        shown,
        match.first_mark,
        match.outcome
        if len(shown) == len(match.moves) and reviewed.solution_from is None
        else None,
        hint=instead,
    )
    return Screen().add_scene(embed, look, scene)


def _text_graph(match: Match, review: Review[Any]) -> str:
    names = {Value.WIN: side(match, Seat.FIRST), Value.LOSS: side(match, Seat.SECOND)}
    lines = ["Who was winning"]
    for index, value in enumerate(review.values):
        if not index or value is not review.values[index - 1]:
            when = f"from move {match.preset + index}" if index else "at the start"
            lines.append(f"{when:<14}{names.get(value, value.value)}")
    return "\n".join(lines[:40])


def _review_rows(reviewed: Reviewed, page: int, viewer: Human) -> list[Row]:
    match, review = reviewed.match, reviewed.review

    def go(label: str, to: int | None) -> Component:
        slot = label.replace(" ", "").lower()
        enabled = to is not None and to != page and 0 <= to <= len(review.moves)
        control = Control.on(match, Verb.REVIEW_PAGE, f"{max(to or 0, 0)} {slot}")
        return button(label, control, enabled=enabled)

    mistakes = [i for i, move in enumerate(review.moves) if move.mistake]
    mistakes += [reviewed.weakest.index] if reviewed.weakest else []
    own = [i for i in mistakes if match.players[review.moves[i].seat] == viewer]
    retry = page - 1 if page else (own or mistakes or [0])[-1]
    next_mistake = next((i + 1 for i in mistakes if i >= page), None)
    steps = [go("Previous", page - 1), go("Next", page + 1)]
    jumps = [go("Summary", 0), go("Next mistake", next_mistake)]
    if match.kind is Kind.PUZZLE:  # A replay or a public retry would spoil it for others.
        return [steps, jumps]
    actions = [
        button(
            "Try again from here",
            Control.on(match, Verb.RETRY, match.preset + retry),
            Style.primary,
            enabled=bool(review.moves),
        ),
        button("Share", Control.on(match, Verb.SHARE_REPLAY)),
    ]
    return [steps, jumps, actions]


def replay_screen(match: Match, look: Look) -> Screen:
    players = " vs ".join(seated(match, seat) for seat in Seat)
    embed = look.embed(f"Replay: {match.rules.title}", f"{players}\n{ending(match)}")
    embed.add_field(name="Moves", value=", ".join(match.moves) or "None")
    embed.set_footer(text=f"Match #{match.id}")
    scene = scene_of(match)
    return Screen(rows=[[button("Review", Control.on(match, Verb.REVIEW))]]).add(
        embed, look, lambda: render.replay(scene, look.theme), lambda: render.text_board(scene)
    )

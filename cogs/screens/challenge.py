"""Challenges, and the small questions around a match."""

from collections.abc import Sequence

from bot.domain.match import Kind, Match, Stakes, Status
from bot.domain.outcome import Reason
from bot.domain.players import Human, Level
from bot.render.scene import Scene
from bot.services.challenges import Terms
from cogs.controls import Control, Verb
from cogs.face import in_rows
from cogs.screen import Look, Screen, Style, button
from cogs.words import bold, link, relative, side, versus, whereabouts

_STAKES = {
    Stakes.RATED: "Rated",
    Stakes.UNRATED: "Unrated",
    Stakes.TOO_SHORT: "Unrated: it ended before both had moved",
    Stakes.VOID: "Unrated: it has no result",
    Stakes.DAILY_LIMIT: "Unrated: you two have played today's rated matches",
}
_CLOSED = {
    Reason.DECLINED: "{guest} declined the challenge from {host}.",
    Reason.WITHDRAWN: "{host} withdrew the challenge.",
    Reason.EXPIRED: "The challenge from {host} expired.",
    Reason.ENDED: "A moderator ended the challenge from {host}.",
}


def terms(match: Match) -> list[str]:
    said = [_STAKES[match.stakes]]
    if match.clock:
        said.append(f"{match.clock} a move")
    if match.kind is Kind.RETRY:
        said.append("From a review, so it is not counted")
    elif match.computer and match.assisted and match.kind is Kind.MATCH:
        said.append("With a hint or an undo, a win is not counted")
    return said


def challenge_screen(match: Match, look: Look) -> Screen:
    host, guest = match.player(match.host), match.players[match.host.other]
    embed = look.embed(match.rules.title).set_footer(text=f"Match #{match.id}")
    if match.status is Status.CLOSED:
        assert match.outcome is not None
        names = {"host": bold(host), "guest": guest and bold(guest)}
        embed.description = _CLOSED[match.outcome.reason].format(**names)
        return Screen().add(embed, look)

    assert match.deadline is not None
    embed.description = f"{match.rules.summary}\nThe challenge expires {relative(match.deadline)}."
    order = ("first", "second")[match.host]
    chosen = f"{bold(host)} plays {side(match, match.host)} and moves {order}"
    embed.add_field(name="Sides", value="Drawn by lot" if match.by_lot else chosen)
    embed.add_field(name="Terms", value="\n".join(terms(match)))
    row = [button("Accept", Control.on(match, Verb.ACCEPT), Style.success)]
    if isinstance(guest, Human):
        content = f"<@{guest.id}>, {bold(host)} challenges you!"
        row.append(button("Decline", Control.on(match, Verb.DECLINE), Style.danger))
    else:
        content = f"{bold(host)} is looking for an opponent. Anyone may accept!"
    row.append(button("Withdraw", Control.on(match, Verb.WITHDRAW)))
    first_mark = "x" if match.by_lot else match.first_mark  # The real one would give the lot away.
    scene = Scene(match.rules, match.position, first_mark=first_mark)
    return Screen(content, rows=[row]).add_scene(embed, look, scene)


def levels_screen(wanted: Terms) -> Screen:
    seat = "-" if wanted.seat is None else int(wanted.seat)
    return Screen(
        "Gladly! How hard shall I try?",
        rows=[
            [
                button(
                    level.title(),
                    Control(Verb.LEVEL, f"{level} {seat} {wanted.mark} {wanted.rules.key}"),
                    Style.primary,
                )
                for level in Level
            ]
        ],
    )


def which_match_screen(candidates: Sequence[Match], command: str, moves: dict[int, str]) -> Screen:
    """``moves`` holds the move for each match, where the command has one."""
    buttons = [
        button(versus(m), Control.on(m, Verb.CHOOSE, f"{command} {moves.get(m.id, '-')}"))
        for m in candidates[:25]
    ]
    rows = in_rows(buttons, -(-len(buttons) // 5))
    question = "You have several boards open. Which one do you mean?"
    return Screen(question, rows=list(rows))


def hint_question_screen(puzzle: Match) -> Screen:
    row = [
        button("Show the hint", Control.on(puzzle, Verb.CONFIRM_HINT), Style.danger),
        button("Keep trying", Control(Verb.CANCEL)),
    ]
    return Screen("With a hint, this puzzle will not add to your streak. Show it?", rows=[row])


def resign_screen(match: Match) -> Screen:
    question = "Give up this puzzle?" if match.kind is Kind.PUZZLE else f"Resign match #{match.id}?"
    if match.rated and match.both_moved:
        question += " It will count as a rated loss."
    elif match.rated:
        question += " It will count as a rated loss if both of you have moved by then."
    row = [
        button("Resign", Control.on(match, Verb.CONFIRM_RESIGN), Style.danger),
        button("Keep playing", Control(Verb.CANCEL)),
    ]
    return Screen(question, rows=[row])


def retired_screen(match: Match) -> Screen:
    url = link(match)
    newer = f"[a newer board]({url})" if url else "a newer board"
    return Screen(f"-# Match #{match.id} has moved to {newer}.")


def reminder_screen(match: Match) -> Screen:
    mover = match.player(match.turn)
    assert isinstance(mover, Human) and match.deadline is not None
    return Screen(
        f"<@{mover.id}>, it is your move against {bold(match.player(match.turn.other))}, and time "
        f"runs out {relative(match.deadline)}: {whereabouts(match)}.",
        ping=mover,
    )

"""``/tournament``."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.features.matches.clocks.rules import Clock
from bot.features.servers.time_errors import AmbiguousTime
from bot.features.tournaments.rules import FORMATS
from bot.features.tournaments.rules.crosstable import (
    FEWEST_MINUTES,
    MOST_MINUTES,
    MOST_ROUNDS,
    Crosstable,
)
from bot.features.tournaments.rules.league import Every
from bot.features.tournaments.rules.tournament import Plan
from bot.features.tournaments.service import TournamentService
from bot.features.tournaments.times import Schedule, read_schedule
from bot.games import GAMES
from bot.games.errors import Unreadable
from bot.games.fairness import fair_rules
from bot.text import ENGLISH, msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, caller_of
from cogs.delivery.slash import IN_SERVERS, Group, at_the_top
from cogs.features.challenges.commands import LEGS, START
from cogs.features.tournaments import actions
from cogs.features.tournaments.screens import offer
from cogs.kit.keypads import KEYPADS
from cogs.kit.markup import marked_up
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import CLOCK, MatchId, values_of

_CREATE = (
    Option(
        "format",
        str,
        msg("How players are paired; a round robin takes up to 16"),
        REQUIRED,
        {name: format.choice for name, format in FORMATS.items()},
    ),
    Option("name", app_commands.Range[str, 1, 60], msg("What to call it")),
    Option(
        "rounds",
        app_commands.Range[int, 1, MOST_ROUNDS],
        msg("For Swiss (default: enough to find a winner)"),
    ),
    replace(
        CLOCK,
        description=msg(
            "Time to think (default: 5 minutes a move, 3+2 in an arena, 1 day in a league)"
        ),
    ),
    replace(START, description=msg("The usual board, or a new one each round (default: fresh)")),
    replace(
        LEGS,
        description=msg(
            "2 plays each start from both sides (default: 2, but 1 in an arena or a league)"
        ),
    ),
    Option(
        "starts",
        app_commands.Range[str, 1, 100],
        # Translators: the examples stay in English, as they must be typed.
        msg("Such as: in 30 minutes, friday 19:00 (default: by a tap on Start)"),
    ),
    Option(
        "repeat",
        str,
        msg("Whether the next one opens by itself (default: never)"),
        choices={"never": msg_in("choice", "never"), "weekly": msg_in("choice", "weekly")},
    ),
    Option(
        "minutes",
        app_commands.Range[int, FEWEST_MINUTES, MOST_MINUTES],
        msg("How long an arena lasts (default: 30)"),
    ),
    Option(
        "every",
        str,
        msg("Makes a Swiss or a round robin a league, with a round each day or week"),
        choices={
            Every.DAY.value: msg_in("choice", "1 day"),
            Every.WEEK.value: msg_in("choice", "1 week"),
        },
    ),
)


def _rule_options() -> dict[str, Option]:
    options = {o.name: o for keypad in KEYPADS.values() for o in keypad.options.variant}
    usual = msg("The rule set (default: game-1 in TacTix, game-3 in Nim)")
    return options | {"rules": replace(options["rules"], description=usual)}


async def _tournaments(app: App, interaction: Interaction, typed: str) -> Offers:
    """Those of this channel and the caller's own, since other channels may be hidden from them."""
    caller = caller_of(interaction)
    entered = await app[TournamentService].entered(caller)
    listed = await app[TournamentService].listed(caller.guild_id)
    return [(offer(e), e.id) for e in listed if e.venue == caller.venue or e.id in entered]


_WHICH = Option(
    "tournament",
    MatchId,
    msg("The number under the tournament's card"),
    suggest=_tournaments,
)


def _read_plan(app: App, game: str, crosstable: Crosstable, given: Mapping[str, Any]) -> Plan:
    """The fair format fills in what is left out, but a board that is typed is played as it is."""
    own = values_of(KEYPADS[game].options.variant, given)
    for option in _rule_options():
        if given[option] is not None and option not in own:
            foreign = msg("{game} has no option `{option}`; leave it out.")
            raise Unreadable(foreign(game=GAMES[game].title, option=option))
    rules = GAMES[game].variant(own, app.services.rng)
    typed = bool(own.get("board") or own.get("piles"))
    fresh = given["start"] == "fresh" if given["start"] else not typed
    usual = Plan.usual(
        (fair_rules(rules) if fresh and not own.get("rules") else rules).key, crosstable
    )
    return replace(
        usual,
        name=" ".join((given["name"] or "").split()) or None,
        clock=Clock(given["clock"] or usual.clock),
        fresh=fresh,
        legs=given["legs"] or usual.legs,
        weekly=given["repeat"] == "weekly",
    )


def _repeating(plan: Plan, when: Schedule | AmbiguousTime, repeat: str | None) -> Plan:
    if when.weekly and repeat == "never":
        raise Unreadable(msg("That time repeats every week; name one day, or leave `repeat` out."))
    return replace(plan, weekly=plan.weekly or when.weekly, zone=str(when.zone or "") or None)


@at_the_top
def tournament_group(app: App) -> Group:
    group = Group(app, "tournament", msg("Tournaments that run by themselves"), **IN_SERVERS)
    # Discord finds a choice by its name, and people type the game's command.
    titles = {
        name: game.title
        if name in ENGLISH(game.title).lower()
        else marked_up(f"{name}: ", game.title)
        for name, game in GAMES.items()
    }
    games = Option("game", str, msg("The game to play"), REQUIRED, titles)
    options = games, *_CREATE, *_rule_options().values()

    @group.subcommand("create", msg("Open a tournament in this channel"), *options, private=False)
    async def create(reply: Reply, game: str, starts: str | None, **given: Any) -> None:
        actions.require_organiser(reply)
        every = Every(given["every"]) if given["every"] else None
        crosstable = Crosstable.create(
            FORMATS[given["format"]], given["rounds"], given["minutes"], every
        )
        plan, now = _read_plan(app, game, crosstable, given), app.services.now()
        try:
            when = read_schedule(starts, now, reply.settings.zone) if starts else None
        except AmbiguousTime as doubt:
            plan = _repeating(plan, doubt, given["repeat"])
            await actions.ask_which_time(app, reply, crosstable, plan, doubt.readings)
        else:
            plan = _repeating(plan, when, given["repeat"]) if when else plan
            await actions.create(app, reply, crosstable, plan, when.at if when else None)

    @group.subcommand(
        "show", msg("See a tournament's standings, and your board"), _WHICH, private=True
    )
    async def show(reply: Reply, tournament: int | None) -> None:
        await actions.show(app, reply, tournament)

    @group.subcommand("leave", msg("Withdraw from a tournament"), _WHICH, private=True)
    async def leave(reply: Reply, tournament: int | None) -> None:
        await actions.leave(app, reply, tournament)

    @group.subcommand("cancel", msg("Call off a tournament and its repeats"), _WHICH, private=True)
    async def cancel(reply: Reply, tournament: int | None) -> None:
        await actions.cancel(app, reply, tournament)

    return group

"""What a tournament tells its channel: the podium, and its other news."""

from collections.abc import Sequence

from bot.features.tournaments.rules import Format, Stage
from bot.features.tournaments.rules.event import Event
from bot.features.tournaments.rules.news import News
from bot.games.players import ERASED, Human
from bot.text import Joined, Text, lines, msg, sentences
from cogs.features.tournaments.questions import cancelled_screen
from cogs.features.tournaments.screens import MOST_LISTED, dated, listed, medals, numbered, title
from cogs.kit.markup import mention, strong
from cogs.kit.screen import Card, Screen

_MOST_PINGED = 50
"""So many mentions fit a message."""


def podium_screen(event: Event, role_id: int | None) -> Screen:
    """``role_id`` is that of the role which the champions have been given."""
    named = strong(title(event))
    if not event.podium:
        return Screen(msg("{tournament} is over, with no winner.", tournament=named))
    champions = [person for person in event.champions if person != ERASED]
    winners = listed([mention(person) for person in champions])
    headline = msg("{tournament} is over.", tournament=named)
    if champions and len(event.champions) > 1:
        shared = msg("First place in {tournament} is shared by {players}!")
        headline = shared(tournament=named, players=winners)
    elif champions:
        headline = msg("{player} wins {tournament}!", player=winners, tournament=named)
    holds = msg("The role {role} passes to them.", role=f"<@&{role_id}>") if role_id else None
    card = Card(msg("Podium"), medals(event), footer=numbered(event))
    return Screen(sentences("🏆", headline, holds), [card], pings=champions[:MOST_LISTED])


def news_screen(event: Event, role_id: int | None) -> Screen | None:
    """``None`` if events have overtaken it."""
    named = strong(title(event))
    entered = [event.people[e.number] for e in event.tournament.by_seed if not e.withdrawn]
    match event.news:
        case News.CORRECTED:
            podium = podium_screen(event, role_id)
            said = msg("The results of {tournament} have been corrected.", tournament=named)
            return Screen(lines(said, podium.content), podium.cards)
        case News.CANCELLED if event.too_few:
            said = msg("{tournament} is called off, because too few joined.", tournament=named)
            return _to(entered, said)
        case News.CANCELLED:
            return _to(entered, cancelled_screen(event).content)
        case News.MISSED if event.stage is Stage.OPEN:
            return _to(entered, _missed(event))
        case News.BYES if event.stage is Stage.RUNNING and event.unopposed:
            return _to(event.unopposed, _byes(event))
    return None


def _missed(event: Event) -> Text:
    said = msg("I was away when {tournament} was to start.", tournament=strong(title(event)))
    if not event.starts_at:
        return sentences(said, msg("It begins when an organiser taps Start."))
    # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
    moved = msg("It moves to {date} ({when}), with everyone who has joined.")
    return sentences(said, moved(**dated(event.starts_at)))


def _byes(event: Event) -> Text:
    said = msg(
        "You have no opponent in round {round} of {tournament}.",
        round=event.tournament.round,
        tournament=strong(title(event)),
    )
    gains = {
        Format.SWISS: msg("That counts as a win."),
        Format.KNOCKOUT: msg("You go through to the next round."),
    }
    return sentences(said, gains.get(event.tournament.format))


def _to(people: Sequence[Human], said: Text) -> Screen:
    pinged = [person for person in people if person != ERASED][:_MOST_PINGED]
    return Screen(sentences(Joined(tuple(map(mention, pinged)), " ") or None, said), pings=pinged)

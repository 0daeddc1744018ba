"""What a tournament tells its channel: the podium, and its other news."""

from collections.abc import Sequence

from bot.features.tournaments.owed import News
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.tournament import Tournament
from bot.games.players import ERASED, Human
from bot.text import Joined, Text, lines, msg, sentences
from cogs.features.tournaments.questions import cancelled_screen
from cogs.features.tournaments.screens import MOST_LISTED, dated, listed, medals, numbered, title
from cogs.kit.markup import mention, strong
from cogs.kit.screen import Card, Screen

_MOST_PINGED = 50
"""So many mentions fit a message."""


def _podium_screen(tournament: Tournament, role_id: int | None) -> Screen:
    """``role_id`` is that of the role which passes to the champions."""
    named = strong(title(tournament))
    if not tournament.podium:
        return Screen(msg("{tournament} is over, with no winner.", tournament=named))
    champions = [person for person in tournament.champions if person != ERASED]
    winners = listed([mention(person) for person in champions])
    headline = msg("{tournament} is over.", tournament=named)
    if champions and len(tournament.champions) > 1:
        shared = msg("First place in {tournament} is shared by {players}!")
        headline = shared(tournament=named, players=winners)
    elif champions:
        headline = msg("{player} wins {tournament}!", player=winners, tournament=named)
    holds = msg("The role {role} passes to them.", role=f"<@&{role_id}>") if role_id else None
    card = Card(msg("Podium"), medals(tournament), footer=numbered(tournament))
    return Screen(sentences("🏆", headline, holds), [card], pings=champions[:MOST_LISTED])


def news_screen(tournament: Tournament, news: News, role_id: int | None) -> Screen | None:
    """``None`` if it is out of date."""
    named = strong(title(tournament))
    entered = [
        tournament.people[e.number] for e in tournament.crosstable.by_seed if not e.withdrawn
    ]
    match news:
        case News.PODIUM:
            return _podium_screen(tournament, role_id)
        case News.CORRECTED:
            podium = _podium_screen(tournament, role_id)
            said = msg("The results of {tournament} have been corrected.", tournament=named)
            return Screen(lines(said, podium.content), podium.cards)
        case News.CANCELLED if tournament.too_few:
            said = msg("{tournament} is called off, because too few joined.", tournament=named)
            return _to(entered, said)
        case News.CANCELLED:
            return _to(entered, cancelled_screen(tournament).content)
        case News.MISSED if tournament.stage is Stage.OPEN:
            return _to(entered, _missed(tournament))
        case News.BYES if tournament.stage is Stage.RUNNING and tournament.unopposed:
            return _to(tournament.unopposed, _byes(tournament))
    return None


def _missed(tournament: Tournament) -> Text:
    said = msg("I was away when {tournament} was to start.", tournament=strong(title(tournament)))
    if not tournament.starts_at:
        return sentences(said, msg("The tournament begins when an organiser taps Start."))
    # Translators: Discord fills the gaps with a date and time, and words such as "in 2 days".
    moved = msg("The tournament moves to {date} ({when}), with everyone who has joined.")
    return sentences(said, moved(**dated(tournament.starts_at)))


def _byes(tournament: Tournament) -> Text:
    said = msg(
        "You have no opponent in round {round} of {tournament}.",
        round=tournament.crosstable.round,
        tournament=strong(title(tournament)),
    )
    return sentences(said, tournament.crosstable.format.bye_means)


def _to(people: Sequence[Human], said: Text) -> Screen:
    pinged = [person for person in people if person != ERASED][:_MOST_PINGED]
    return Screen(sentences(Joined(tuple(map(mention, pinged)), " ") or None, said), pings=pinged)

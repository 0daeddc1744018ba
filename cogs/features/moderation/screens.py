"""What a moderator is told of a ban, a removal or a voided result, and the report on a player."""

from bot.features.matches.match import Match
from bot.features.moderation.reports import Accuracy, Report
from bot.features.moderation.service import Stopped
from bot.games import GAMES
from bot.games.analysis import whole_percent
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.text import Text, lines, msg, msg_in, plural, sentences
from cogs.features.matches.screens.questions import confirmation
from cogs.features.moderation.verbs import ModerationVerb
from cogs.features.ratings.tabs import record
from cogs.kit.controls import Control
from cogs.kit.markup import bold, marked_up, mention, name
from cogs.kit.screen import Card, Field, Screen

EXPORTED = msg("Here are this server's finished matches and its leaderboards.")


class CannotAttachHere(Refusal):
    template = msg("I may not attach files here; ask again in a channel where I may.")


class CannotBanBots(Refusal):
    template = msg("Bots cannot be banned; choose a person.")


def ended_screen(match_id: int) -> Screen:
    return Screen(msg("Match #{number} is ended, and counts for nobody.", number=match_id))


def ban_question_screen(player: Human) -> Screen:
    question = msg(
        "Ban {player} from playing people here? Their challenges and matches with people end now, "
        "and they are out of every tournament. Lifting the ban does not bring those back.",
        player=bold(player),
    )
    control = Control(ModerationVerb.CONFIRM_BAN, str(player.id))
    return confirmation(question, msg_in("button", "Ban"), control, msg("Do not ban"))


def banned_screen(player: Human, stopped: Stopped) -> Screen:
    banned = msg(
        "{player} is banned from playing people here and hidden from the leaderboards, until "
        "`/ntt-admin unban`."
    )
    ended = plural(
        "{count} match or challenge of theirs is ended, and counts for nobody.",
        "{count} matches or challenges of theirs are ended, and count for nobody.",
        stopped.ended,
    )
    forfeited = plural(
        "They forfeit {count} tournament match, which their opponent wins.",
        "They forfeit {count} tournament matches, which their opponents win.",
        stopped.forfeited,
    )
    return Screen(
        sentences(
            banned(player=mention(player)),
            ended if stopped.ended else None,
            forfeited if stopped.forfeited else None,
        )
    )


def unbanned_screen(player: Human) -> Screen:
    lifted = msg("{player} may play people here again, and the ban no longer hides their results.")
    return Screen(lifted(player=bold(player)))


def removed_screen(player: Human) -> Screen:
    removed = msg(
        "{player} is off this season's leaderboards. A new result would list them again; "
        "`/ntt-admin ban` prevents that."
    )
    return Screen(removed(player=bold(player)))


def void_question_screen(last: Match) -> Screen:
    if last.series_id == last.id:
        # Translators: {first} and {second} are players' names.
        question = msg("Void match #{number}, {first} against {second}?")
    else:
        # Translators: {first} and {second} are players' names.
        question = msg("Void matches #{earlier} and #{number}, {first} against {second}?")
        question = question(earlier=last.series_id)
    first, second = (bold(last.player(seat)) for seat in (last.host, last.host.other))
    said = sentences(
        question(number=last.id, first=first, second=second),
        msg("The result will count for nobody. This cannot be undone."),
    )
    control = Control.on(last, ModerationVerb.CONFIRM_VOID)
    return confirmation(said, msg_in("button", "Void"), control, msg("Keep the result"))


def voided_screen(last: Match) -> Screen:
    """``last`` is the last leg, as it was before."""
    if last.series_id == last.id:
        # Translators: {first} and {second} are players' names.
        voided = msg("Match #{number}, {first} against {second}, is void.")
    else:
        # Translators: {first} and {second} are players' names.
        voided = msg("Matches #{earlier} and #{number}, {first} against {second}, are void.")
        voided = voided(earlier=last.series_id)
    first, second = (bold(last.player(seat)) for seat in (last.host, last.host.other))
    if last.ratings:
        effect = msg("The ratings of season {season} are recomputed.", season=last.season)
    elif last.on_a_table:
        effect = msg("The leaderboard against the computer is corrected.")
    else:
        effect = msg("No leaderboard changes.")
    return Screen(sentences(voided(number=last.id, first=first, second=second), effect))


def report_screen(report: Report) -> Screen:
    card = Card(
        msg("Player report"),
        lines(
            bold(report.player),
            plural("{count} rated result here", "{count} rated results here", report.results),
            msg("Banned in this server") if report.banned else None,
        ),
    )
    for game, own in report.own.items():
        beside = lines(
            _accuracy(name(report.player), own),
            _accuracy(msg("Other players"), report.others.get(game, Accuracy())),
        )
        card.fields.append(Field(GAMES[game].title, beside))
    if report.opponents:
        listed = (marked_up(name(rival), ": ", record(r)) for rival, r in report.opponents)
        card.fields.append(Field(msg("Most frequent opponents"), lines(*listed)))
    if report.own:
        card.footer = msg(
            "Accuracy is the share of moves with something to lose that kept it, in the latest "
            "rated matches. These games can be learnt, so a high figure proves nothing."
        )
    return Screen(cards=[card])


def _accuracy(who: Text, accuracy: Accuracy) -> Text:
    kept, tested, matches = accuracy
    if not tested:
        return msg("{player}: accuracy not tested", player=who)
    return plural(
        "{player}: accuracy **{share}** ({kept} of {tested}, in {count} match)",
        "{player}: accuracy **{share}** ({kept} of {tested}, in {count} matches)",
        matches,
        player=who,
        share=whole_percent(kept / tested),
        kept=kept,
        tested=tested,
    )

"""Languages beside the other features. SimCord's locales are all English, so people choose."""

import json

import pytest

from bot.features.matches.errors import TooFast
from bot.features.matches.service import MatchService
from bot.features.people.preferences import Preferences
from bot.features.people.service import PreferenceService
from bot.text import catalogues, msg
from cogs.features.matches.screens.threads import thread_name
from tests.simulated import labels, text

GERMAN, JAPANESE = catalogues.language("de"), catalogues.language("ja")


async def choose(world, member, name):
    return await world.slash(member, "preferences set", language=name)


async def test_a_thread_is_named_in_the_servers_language(world):
    await choose(world, world.bob, "Deutsch")
    shown = await world.slash(world.alice, "ntt-admin settings", threads=True, language="日本語")
    assert "Language: **日本語**" in text(shown)
    challenge = await world.slash(world.alice, "ntt challenge", opponent=world.bob)
    await world.click(world.bob, challenge, labels(challenge)[0])
    (thread,) = world.channel.threads
    (match,) = await world.services[MatchService].unfinished_in_guild(world.guild.id)
    assert thread.name == JAPANESE(thread_name(match)) and not thread.name.isascii()


async def test_a_form_is_in_the_players_language_on_a_board_in_the_servers(world):
    await choose(world, world.alice, "Deutsch")
    board = await world.start("nim", piles="100", rules="game-3")
    form = await world.alice.click(board, label="More…")
    assert form.modal["title"] == GERMAN(msg("Take how many?")) != "Take how many?"
    await world.alice.submit_modal(form, {"count": "30"})
    assert "Resign" in labels(board)


async def test_a_board_in_the_dm_with_the_bot_stays_in_its_language_when_it_expires(world):
    await choose(world, world.bob, "Deutsch")
    board = (await world.bob.user.slash("nim ai", difficulty="easy", side="first")).response
    before = text(board)
    await world.wait(days=40)
    assert text(board) != before
    assert GERMAN(msg("Moves")) in [field.name for field in board.embeds[0].fields]
    assert GERMAN(msg("Moves")) != "Moves"


@pytest.mark.settings(limits={"commands_per_minute": 1})
async def test_a_refusal_for_haste_is_in_the_chosen_language(world):
    await choose(world, world.bob, "Deutsch")
    refused = await world.slash(world.bob, "ntt help")
    wordings = {GERMAN(TooFast(1, seconds).words) for seconds in range(61)}
    assert refused.content in wordings - {str(TooFast(1, seconds)) for seconds in range(61)}


async def test_discords_locale_is_kept_only_for_notices_by_dm_and_is_erased(world):
    async def exported():
        export = await world.click(world.bob, page, "Export")
        (chosen,) = json.loads(await export.attachments[0].read())["preferences"]
        return chosen["language"], chosen["locale"]

    page = await world.slash(world.bob, "ntt privacy")
    await choose(world, world.bob, "English")
    assert await exported() == ("en", None)
    await world.slash(world.bob, "preferences set", turns="dm")
    assert await exported() == ("en", "en-US")
    await world.slash(world.bob, "preferences set", turns="off")
    assert await exported() == ("en", None)
    await world.click(world.bob, page, "Erase", "Erase everything")
    assert await world.services[PreferenceService].of(world.bob.id) == Preferences()


async def test_a_match_against_the_computer_is_in_its_players_language(world):
    await choose(world, world.bob, "Deutsch")
    own = await world.slash(world.bob, "nim ai", difficulty="easy", side="first")
    shared = await world.start(first=world.bob, second=world.alice)
    assert GERMAN(msg("Resign")) in labels(own) and "Resign" in labels(shared)
    await world.wait(days=8)  # The bot closes it unasked.
    assert GERMAN(msg("The match is closed, after a week without a move.")) in text(own)

"""Who reads which language, with the locales that Discord sends."""

import pytest
import pytest_asyncio

from bot.text import catalogues, msg
from tests.loopback import Discord
from tests.process.boards import buttons
from tests.process.room import ONE_PILE, PATIENCE, HurriedBot, eventually, now
from tests.process.store import sql

pytestmark = pytest.mark.asyncio(loop_scope="module")
MANAGE_SERVER = 1 << 5


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with Discord(answer_within=PATIENCE) as discord:
        discord.allow_user_installs()
        async with HurriedBot(discord, tmp_path_factory.mktemp("bot")) as bot:
            yield discord, bot


def languages_of(message, text):
    """Those in which the message has that text, or English alone."""
    found = [c for c in catalogues.codes() if catalogues.language(c)(text) in message.now.text]
    return found[:1] if "en" in found else found


async def row_of(room):
    """The newest match."""
    return (await sql(room.bot.database, "SELECT * FROM matches ORDER BY id DESC LIMIT 1"))[0]


async def board_language(room, board):
    return languages_of(board, msg("Moves"))


async def own_language(room, user, **options):
    shown = await room.answer(user.slash(room.channel, "preferences set", **options))
    return languages_of(shown, msg("Your preferences"))


async def tap(user, board, verb, which=0):
    versions = len(board.versions)
    await user.click(board, custom_id=buttons(board.now, verb)[which].custom_id)
    await eventually(lambda: len(board.versions) > versions)


async def accepted(room, command="nim challenge", **options):
    options = options or ONE_PILE | {"side": "first"}
    board = await room.answer(room.alice.slash(room.channel, command, opponent=room.bob, **options))
    await tap(room.bob, board, "accept")
    return board


async def time_out(room, board):
    versions, number = len(board.versions), (await row_of(room))["id"]
    change = f"deadline = {now()}"
    await sql(room.bot.database, f"UPDATE matches SET {change} WHERE id = {number}")
    await eventually(lambda: len(board.versions) > versions)


@pytest.mark.parametrize("locale", ["uk", "ja"])
@pytest.mark.parametrize("game", ["ntt", "tactix", "nim"])
async def test_a_match_is_played_to_its_end_and_reviewed(room, game, locale):
    room.guild.locale = room.alice.locale = room.bob.locale = locale
    board = await accepted(room, f"{game} challenge", side="odd" if game == "ntt" else "first")
    while (row := await row_of(room))["status"] == "live":
        mover = (room.alice, room.bob)[len(row["moves"].split()) % 2]
        verb, which = ("move", -1) if buttons(board.now, "move") else ("pick", 0)
        await tap(mover, board, verb, which)
    assert row["reason"] == "played-out"
    assert locale in await board_language(room, board)
    (button,) = buttons(board.now, "review")
    review = await room.answer(room.bob.click(board, custom_id=button.custom_id))
    for version in (*board.versions, review.now):
        alts = [file.alt_text for file in version.files]
        for words in (version.embeds[0]["description"], *alts):
            assert any(letter > "Ѐ" and letter.isalpha() for letter in words), words
    assert ("↑" in review.now.text) == (locale == "ja")


async def test_a_private_answer_follows_the_player_and_a_public_one_the_server(room):
    room.guild.locale, room.alice.locale, room.bob.locale = "de", "es-419", "ko"
    assert "es" in await own_language(room, room.alice)
    assert await own_language(room, room.bob) == ["en"]
    assert await own_language(room, room.alice, language="日本語") == ["ja"]
    assert await board_language(room, await accepted(room)) == ["de"]
    assert "es" in await own_language(room, room.alice, language="automatic")


async def test_a_manager_chooses_and_a_timeout_has_the_stored_locale(room):
    room.guild.locale, room.guild.permissions[room.alice] = "uk", MANAGE_SERVER
    await room.answer(room.alice.slash(room.channel, "ntt-admin settings", language="日本語"))
    board = await accepted(room)
    assert await board_language(room, board) == ["ja"]
    await room.answer(room.alice.slash(room.channel, "ntt-admin settings", language="automatic"))
    await room.bot.stop()
    await room.bot.start()
    await time_out(room, board)
    assert "uk" in await board_language(room, board)


async def test_friends_read_their_challengers_language_and_a_notice_its_readers(room):
    room.alice.installed, room.alice.locale, room.bob.locale = True, "ja", "de"
    await own_language(room, room.bob, turns="dm")
    room.bob.locale = "uk"
    room.channel = room.discord.add_conversation(room.alice, room.bob)
    board = await accepted(room)
    assert await board_language(room, board) == ["ja"]
    await room.bot.stop()
    await sql(room.bot.database, "UPDATE matches SET second_seen_at = NULL")  # Bob is away.
    await room.bot.start()
    await tap(room.alice, board, "move")
    (notice, *_) = await eventually(lambda: room.bob.dm.messages)
    assert any("а" <= letter <= "я" for letter in notice.now.text), notice.now.text


async def test_a_cell_is_typed_and_suggested_in_the_players_words(room):
    room.alice.locale = "ja"
    await accepted(room, "ntt challenge", side="odd")
    asked = await room.alice.autocomplete(room.channel, "ntt move", "cell", "右下")
    assert [choice["value"] for choice in asked.choices] == ["c3"]
    await room.answer(room.alice.slash(room.channel, "ntt move", cell="右下", number=5))
    assert (await row_of(room))["moves"] == "c3=5"


async def test_descriptions_are_synced_in_every_language_and_names_are_not(room):
    """The server has checked them against Discord's limits."""
    command = room.discord.commands["preferences"]
    described = command["description_localizations"]
    assert {catalogues.nearest(locale) for locale in described} == set(catalogues.codes()[1:])
    assert described["es-419"] == described["es-ES"]
    assert not command.get("name_localizations")
    (chosen,) = (each for each in command["options"] if each["name"] == "set")
    (language,) = (each for each in chosen["options"] if each["name"] == "language")
    assert "ja" in language["choices"][0]["name_localizations"]

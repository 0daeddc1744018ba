"""The demo as ``make run`` starts it without a token, played in a real browser."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

from playwright.async_api import expect

from tests.simulated.browser import chromium

CHECKOUT = Path(__file__).parents[2]


async def test_two_people_play_the_demo_in_chromium(tmp_path):
    clean = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "NTTBOT_"))}
    own = {
        "XDG_CONFIG_HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
    }
    async with chromium() as browser:
        demo = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.cli.start"),
            cwd=tmp_path,
            env=clean | own | {"PYTHONPATH": str(CHECKOUT), "BROWSER": "true"},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            said = (await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 300)).decode()
            assert "discord.com/developers" in said and "WARNING" not in said
            page = await browser.new_page()
            page.set_default_timeout(60_000)
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", said)[0])
            await play(page)
        finally:
            demo.send_signal(signal.SIGINT)
            rest = await demo.stdout.read()
    assert await demo.wait() == 0 and b"Traceback" not in rest
    assert not list(tmp_path.rglob("*.sqlite3"))


async def play(page):
    chat = page.get_by_role("log")

    async def says(words):
        await expect(chat).to_contain_text(words, timeout=60_000)

    async def tap(label):
        """Waits for the bot's answer, because the page takes one action at a time."""
        async with page.expect_response(lambda response: "/api/action" in response.url):
            await chat.get_by_role("button", name=label, exact=True).last.click()
        await expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=60_000)

    async def become(player):
        async with page.expect_response(lambda response: "/api/action" in response.url):
            await page.get_by_label("Viewing as").select_option(label=player)

    await says("adds up to 15")
    await says("pick it from the menu")
    await tap("b1")
    await tap("1")
    await says(re.compile(r"b1=1, [abc][123]=[2468]"))

    await page.get_by_role("textbox", name="Message", exact=True).click()
    await page.keyboard.type("/nim open")
    await page.get_by_role("option", name=re.compile("nim open")).click()
    await page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
    await says("Player 1 is looking for an opponent")
    await become("Player 2")
    await tap("Accept")
    await says("(First) to move")

    first = re.search(r"(Player \d) \(First\) to move", await chat.inner_text())[1]
    second = "Player 1" if first == "Player 2" else "Player 2"
    for player, pile, take in [(first, "a", "3"), (second, "b", "5"), (first, "c", "7")]:
        await become(player)
        await tap(pile)
        await tap(take)
        await says(f"{pile}:{take}")
    await says(f"{first} (First) wins!")
    await expect(chat.get_by_role("img").last).not_to_have_js_property(
        "naturalWidth", 0, timeout=60_000
    )

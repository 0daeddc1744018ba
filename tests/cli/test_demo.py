"""The demo as ``make run`` starts it without a token, played in a real browser."""

import asyncio
import os
import re
import signal
import sys
from datetime import datetime, timedelta
from pathlib import Path

from playwright.async_api import expect

from tests.simulated.browser import chromium

CHECKOUT = Path(__file__).parents[2]
LAPTOP, PHONE = {"width": 1280, "height": 640}, {"width": 390, "height": 664}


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
            page = await browser.new_page(viewport=LAPTOP)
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

    async def shows_the_whole_board():
        board = chat.locator("[data-message-id]:has(img.embed-image)").last
        picture = board.locator("img.embed-image")
        await expect(picture).not_to_have_js_property("naturalWidth", 0, timeout=60_000)
        for part in (".embed-card", ".message-components"):
            await expect(board.locator(part)).to_be_in_viewport(ratio=0.99, timeout=60_000)

    await says("Today's puzzle")
    await shows_the_whole_board()
    await tap("Play now")
    await says("adds up to 15")
    await expect(page.get_by_text("pick from the menu")).to_be_visible()
    await shows_the_whole_board()
    await page.set_viewport_size(PHONE)
    await shows_the_whole_board()
    while " to move" in await chat.inner_text():
        move = []
        for label in (r"^[abc][123]$", r"^[13579]$"):
            free = chat.get_by_role("button", name=re.compile(label), disabled=False)
            move.append(await free.first.inner_text())
            await tap(move[-1])
        await says("=".join(move))
        await expect(chat).not_to_contain_text("thinking", timeout=60_000)
    await says(re.compile("wins|draw", re.IGNORECASE))
    await shows_the_whole_board()

    await page.get_by_role("textbox", name="Message", exact=True).click()
    await page.keyboard.type("/nim open")
    await page.get_by_role("option", name=re.compile("nim open")).click()
    await page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
    await says("Player 1 is looking for an opponent")
    countdown = chat.locator("time.discord-timestamp").last
    expiry = datetime.fromisoformat(await countdown.get_attribute("datetime"))
    await page.clock.set_fixed_time(expiry - timedelta(seconds=42))
    await expect(countdown).to_have_text("in 42 seconds", timeout=60_000)
    await become("Player 2")
    await tap("Accept")
    await says("(First) to move")
    await shows_the_whole_board()

    first = re.search(r"(Player \d) \(First\) to move", await chat.inner_text())[1]
    second = "Player 1" if first == "Player 2" else "Player 2"
    for player, pile, take in [(first, "a", "3"), (second, "b", "5"), (first, "c", "7")]:
        await become(player)
        await tap(pile)
        await tap(take)
        await says(f"{pile}:{take}")
    await says(f"{first} (First) wins!")
    await shows_the_whole_board()

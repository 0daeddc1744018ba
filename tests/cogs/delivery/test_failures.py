"""What a failed call to Discord is turned into."""

from types import SimpleNamespace

import aiohttp
import discord
import pytest

from cogs.delivery.failures import Undelivered, delivery


def refusal(status, body):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), body)


async def failure_of(error, **options):
    with pytest.raises(Undelivered) as raised:
        async with delivery(**options):
            raise error
    return raised.value


async def test_discords_message_and_the_field_at_fault_make_one_line():
    errors = {"name": {"_errors": [{"code": "X", "message": "Contains words not allowed."}]}}
    invalid = refusal(400, {"code": 50035, "message": "Invalid Form Body", "errors": errors})
    assert str(await failure_of(invalid, may_be_invalid=True)) == (
        "HTTP 400, code 50035: Invalid Form Body In name: Contains words not allowed"
    )


async def test_an_invalid_message_stays_a_bug():
    with pytest.raises(discord.HTTPException):
        await failure_of(refusal(400, {"code": 50035}))


async def test_a_whole_error_page_is_cut_short():
    said = str(await failure_of(refusal(502, "<p>Bad gateway</p>\n" * 500)))
    assert "Bad gateway" in said and len(said) < 600 and "\n" not in said


async def test_a_broken_connection_does_not_quote_its_address():
    broken = aiohttp.ConnectionTimeoutError("Timeout to host /webhooks/1/secret")
    assert str(await failure_of(broken)) == "no answer: ConnectionTimeoutError"


async def test_a_long_rate_limit_passes_and_says_when():
    failure = await failure_of(discord.RateLimited(240))
    assert failure.passing and failure.retry_after == 240

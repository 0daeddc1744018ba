from io import BytesIO

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from cogs.delivery.connector import WholeRequests


async def echo(request):
    form = await request.post()
    return web.Response(body=form["words"].encode() + form["file"].file.read())


@pytest.mark.parametrize(("size", "at_once"), [(20_000, True), (500_000, False)])
async def test_a_form_arrives_whole_and_a_small_one_in_one_write(size, at_once):
    writes, trace = [], aiohttp.TraceConfig()

    async def note(session, context, sent):
        writes.append(sent.chunk)

    trace.on_request_chunk_sent.append(note)
    picture, form = bytes(range(250)) * (size // 250), aiohttp.FormData()
    form.add_field("words", "Ход ☃")
    form.add_field("file", BytesIO(picture), filename="board.png")
    async with (
        RawTestServer(echo) as server,
        aiohttp.ClientSession(connector=WholeRequests(), trace_configs=[trace]) as session,
        session.post(server.make_url("/"), data=form) as response,
    ):
        assert await response.read() == "Ход ☃".encode() + picture
    assert (len(writes) == 1) is at_once

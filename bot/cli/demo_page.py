"""Makes the simulator's page, which is a workbench for developers, a place to play."""

from importlib.resources import files
from typing import Any

_ADDED = {"/preview.css": "demo_page.css", "/app.js": "demo_page.js"}


def adapt(preview: Any) -> None:
    """Before it is served. The simulator offers no way to add to its files."""
    serve = preview._server._static
    added = {path: files("bot.cli").joinpath(n).read_text("utf-8") for path, n in _ADDED.items()}

    async def serve_with_ours(request: Any) -> Any:
        response = await serve(request)
        if request.path in added:
            response.text += added[request.path]
        return response

    preview._server._static = serve_with_ours

"""Every world has the same commands, so they are translated once for all."""

import json
from unittest.mock import patch

from cogs.delivery import application

_localise = application._localised
_known = {}


async def _localise_once(tree):
    in_english = json.dumps([command.to_dict(tree) for command in tree.get_commands()])
    if in_english not in _known:
        _known[in_english] = await _localise(tree)
    return _known[in_english]


def translated_once():
    return patch.object(application, "_localised", _localise_once)

"""Discord's limits on payloads, as pure functions from a JSON body to a list of problems."""

import re
from collections import Counter
from typing import NamedTuple

LARGEST_FILE = 10 * 2**20
TOLERATED = frozenset({"allowed_mentions", "dangling_attachment"})
"""Discord accepts these, and then pings a stranger or shows no picture."""

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18


class Problem(NamedTuple):
    rule: str
    detail: str


def request_problems(method, path, body, sizes=()):
    """The problems of any request, as far as they show without knowing earlier ones."""
    if body is None:
        return []
    if path.endswith("/callback"):
        return callback_problems(body, sizes)
    if method == "PUT" and path.endswith("/commands"):
        return command_problems(body)
    if re.search(r"/webhooks/|/channels/[^/]+/messages", path) and not path.endswith("/threads"):
        return message_problems(body, sizes, edit=method == "PATCH")
    return []


def callback_problems(body, sizes=()):
    kind, payload = body.get("type"), body.get("data") or {}
    if kind in (4, 7):
        return message_problems(payload, sizes, edit=kind == 7)
    if kind == 8:
        return list(_choices(payload.get("choices") or []))
    return list(_modal(payload)) if kind == 9 else []


def message_problems(payload, sizes=(), *, edit=False, shown=None):
    """``sizes`` are those of the uploads. ``shown`` is the message that an edit changes, if known,
    as a dict with ``content``, ``embeds``, ``components`` and ``attachments``."""
    whole = (shown or {}) | payload
    known = shown is not None or not edit
    found = [
        *_text("content", whole.get("content"), 2000),
        *_embeds(whole.get("embeds") or []),
        *_rows(whole.get("components") or []),
        *_files(whole.get("attachments") or [], sizes),
    ]
    if known or "attachments" in payload:
        found += _dangling(whole, shown)
    parts = (whole.get("embeds"), whole.get("components"), whole.get("attachments"), sizes)
    if known and not any(parts) and not (whole.get("content") or "").strip():
        found.append(Problem("empty_message", "there is nothing to show"))
    if payload.get("allowed_mentions") is None and (payload.get("content") or not edit):
        found.append(Problem("allowed_mentions", "it is missing, so Discord's default applies"))
    return found


def command_problems(commands):
    found = [*_count("commands", commands, 100), *_unique("command_name", commands, "name")]
    for command in commands:
        if command.get("type") == 2:  # On a person's name.
            found += _text("command_name", command["name"], 32, required=True)
            continue
        found += _command(command, depth=0)
        if (size := command_size(command)) > 8000:
            found.append(Problem("command_size", f"/{command['name']} has {size} characters"))
    return found


def command_size(node):
    """What counts towards the 8,000 characters: each field once, at its longest localisation."""
    size = len(str(node.get("value", "")))
    for key in ("name", "description"):
        size += max(map(len, _localised(node, key)))
    return size + sum(map(command_size, (node.get("options") or []) + (node.get("choices") or [])))


def _localised(node, key):
    return [node.get(key, ""), *(node.get(f"{key}_localizations") or {}).values()]


def controls(components):
    """The buttons, menus and inputs inside rows and labels."""
    for component in components:
        if component.get("type") == ROW:
            yield from controls(component.get("components") or [])
        else:
            yield component["component"] if component.get("type") == LABEL else component


def _text(rule, text, most, *, required=False):
    if required and not (text or "").strip():
        yield Problem(rule, "it is blank")
    elif text and len(text) > most:
        yield Problem(rule, f"{len(text)} characters, over {most}: {text[:40]!r}")


def _count(rule, items, most, least=0):
    if not least <= len(items) <= most:
        yield Problem(rule, f"there are {len(items)}, not {least} to {most}")


def _unique(rule, items, key):
    for value, count in Counter(item[key] for item in items if key in item).items():
        if count > 1:
            yield Problem(rule, f"{value!r} is used {count} times")


def _embeds(embeds):
    yield from _count("embeds", embeds, 10)
    total = 0
    for embed in embeds:
        fields = embed.get("fields") or []
        yield from _count("embed_fields", fields, 25)
        texts = [
            ("embed_title", embed.get("title"), 256),
            ("embed_description", embed.get("description"), 4096),
            ("embed_footer", (embed.get("footer") or {}).get("text"), 2048),
            ("embed_author", (embed.get("author") or {}).get("name"), 256),
            *(("field_name", field.get("name"), 256) for field in fields),
            *(("field_value", field.get("value"), 1024) for field in fields),
        ]
        for rule, text, most in texts:
            yield from _text(rule, text, most, required=rule.startswith("field"))
            total += len(text or "")
    if total > 6000:
        yield Problem("embed_total", f"{total} characters, over 6000")


def _rows(rows):
    yield from _count("rows", rows, 5)
    for row in rows:
        inside = row.get("components") or []
        only_buttons = all(control.get("type") == BUTTON for control in inside)
        yield from _count("row_width", inside, 5 if only_buttons else 1, least=1)
    yield from _controls(list(controls(rows)))


def _controls(found):
    yield from _unique("custom_id", found, "custom_id")
    for control in found:
        if "url" not in control:
            yield from _text("custom_id", control.get("custom_id"), 100, required=True)
        if control.get("type") == BUTTON:
            yield from _text("label", control.get("label"), 80, required=not control.get("emoji"))
        elif control.get("type") == SELECT:
            options = control.get("options") or []
            yield from _count("select_options", options, 25, least=1)
            yield from _unique("option_value", options, "value")
            yield from _text("placeholder", control.get("placeholder"), 150)
            for option in options:
                yield from _text("option_label", option.get("label"), 100, required=True)
                yield from _text("option_value", option.get("value"), 100, required=True)
                yield from _text("option_description", option.get("description"), 100)


def _modal(modal):
    parts = modal.get("components") or []
    yield from _text("modal_title", modal.get("title"), 45, required=True)
    yield from _text("custom_id", modal.get("custom_id"), 100, required=True)
    yield from _count("modal_components", parts, 5, least=1)
    yield from _controls(list(controls(parts)))
    for part in [*parts, *controls(parts)]:
        yield from _text("modal_label", part.get("label"), 45)


def _files(attachments, sizes):
    yield from _count("files", max(attachments, sizes, key=len), 10)
    for attachment in attachments:
        yield from _text("alt_text", attachment.get("description"), 1024)
    for size in sizes:
        if size > LARGEST_FILE:
            yield Problem("file_size", f"{size} bytes")


def _dangling(whole, shown):
    earlier = {str(old["id"]): old["filename"] for old in (shown or {}).get("attachments", [])}
    names = [a.get("filename") or earlier.get(str(a["id"])) for a in whole.get("attachments") or []]
    for embed in whole.get("embeds") or []:
        for part in ("image", "thumbnail", "author", "footer"):
            holder = embed.get(part) or {}
            url = holder.get("url") or holder.get("icon_url") or ""
            name = url.removeprefix("attachment://")
            is_picture = re.search(r"\.(png|jpe?g|webp|gif)$", name)
            if name != url and None not in names and not (is_picture and name in names):
                yield Problem("dangling_attachment", f"{url} is no picture among {names}")


def _choices(choices):
    yield from _count("choices", choices, 25)
    for choice in choices:
        for name in _localised(choice, "name"):
            yield from _text("choice_name", name, 100, required=True)
        yield from _text("choice_value", str(choice.get("value")), 100)


def _command(node, depth):
    name, options = node.get("name", ""), node.get("options") or []
    if not re.fullmatch(r"[\w-]{1,32}", name) or name != name.lower():
        yield Problem("command_name", repr(name))
    for description in _localised(node, "description"):
        yield from _text("command_description", description, 100, required=True)
    yield from _count("command_options", options, 25)
    yield from _unique("command_name", options, "name")
    yield from _choices(node.get("choices") or [])
    if node.get("choices") and node.get("autocomplete"):
        yield Problem("choices", f"{name} has autocomplete as well")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield Problem("option_order", f"in {name}, a required option follows an optional one")
    # A group (2) lies directly in a command; a subcommand (1) there, or in a group.
    if depth > {1: 2, 2: 1}.get(node.get("type"), depth):
        yield Problem("command_depth", f"{name} is nested too deeply")
    for option in options:
        yield from _command(option, depth + 1)

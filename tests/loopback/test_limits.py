"""Each payload limit passes at its bound and fails one beyond."""

import pytest

from tests.loopback.limits import command_size, message_problems, request_problems


def rules(request):
    return {problem.rule for problem in request_problems(*request)}


def message(sizes=(), **parts):
    return "POST", "/channels/1/messages", {"content": "x", "allowed_mentions": {}} | parts, sizes


def embed(**parts):
    return message(embeds=[parts])


def button(n=0, **parts):
    return {"type": 2, "label": "x", "custom_id": str(n)} | parts


def row(*controls):
    return {"type": 1, "components": list(controls)}


def one(control):
    return message(components=[row(control)])


def menu(count=1, placeholder="", **option):
    options = [{"label": "x", "value": str(n)} | option for n in range(count)]
    return {"type": 3, "custom_id": "menu", "placeholder": placeholder, "options": options}


def answer(kind, **payload):
    return "POST", "/interactions/1/t/callback", {"type": kind, "data": payload}


def modal(count=1, title="x", label="x"):
    rows = [row({"type": 4, "custom_id": str(n), "label": label}) for n in range(count)]
    return answer(9, title=title, custom_id="form", components=rows)


def choices(count=1, **parts):
    return [{"name": "x", "value": "x"} | parts] * count


def node(name="x", kind=1, **parts):
    return {"type": kind, "name": name, "description": "x"} | parts


def sync(*commands):
    return "PUT", "/applications/1/commands", list(commands)


def sized_command(size):
    wide = [node(f"o{n}", 3, choices=choices(25, name="n" * 99)) for n in range(3)]
    rest = size - 2 - 3 * 2503 - 2 - 4 * 100
    last = choices(4, name="n" * 99) + choices(name="n" * (rest - 1))
    return sync(node(options=[*wide, node("z", 3, choices=last)]))


BOUNDS = [
    ("content", 2000, lambda n: message(content="x" * n)),
    ("embeds", 10, lambda n: message(embeds=[{"title": "x"}] * n)),
    ("embed_title", 256, lambda n: embed(title="x" * n)),
    ("embed_description", 4096, lambda n: embed(description="x" * n)),
    ("embed_footer", 2048, lambda n: embed(footer={"text": "x" * n})),
    ("embed_author", 256, lambda n: embed(author={"name": "x" * n})),
    ("embed_fields", 25, lambda n: embed(fields=choices(n))),
    ("field_name", 256, lambda n: embed(fields=choices(name="x" * n))),
    ("field_value", 1024, lambda n: embed(fields=choices(value="x" * n))),
    ("embed_total", 3000, lambda n: message(embeds=[{"description": "x" * n}] * 2)),
    ("rows", 5, lambda n: message(components=[row(button(i)) for i in range(n)])),
    ("row_width", 5, lambda n: message(components=[row(*map(button, range(n)))])),
    ("custom_id", 100, lambda n: one(button("x" * n))),
    ("label", 80, lambda n: one(button(label="x" * n))),
    ("select_options", 25, lambda n: one(menu(n))),
    ("placeholder", 150, lambda n: one(menu(placeholder="x" * n))),
    ("option_label", 100, lambda n: one(menu(label="x" * n))),
    ("option_value", 100, lambda n: one(menu(value="x" * n))),
    ("option_description", 100, lambda n: one(menu(description="x" * n))),
    ("files", 10, lambda n: message([1] * n)),
    ("file_size", 10 * 2**20, lambda n: message([n])),
    ("alt_text", 1024, lambda n: message(attachments=[{"id": 0, "description": "x" * n}])),
    ("modal_title", 45, lambda n: modal(title="x" * n)),
    ("modal_label", 45, lambda n: modal(label="x" * n)),
    ("modal_components", 5, modal),
    ("choices", 25, lambda n: answer(8, choices=choices(n))),
    ("choices", 25, lambda n: sync(node(options=[node(kind=3, choices=choices(n))]))),
    ("choice_name", 100, lambda n: answer(8, choices=choices(name="x" * n))),
    ("choice_value", 100, lambda n: answer(8, choices=choices(value="x" * n))),
    ("commands", 100, lambda n: sync(*(node(f"c{i}") for i in range(n)))),
    ("command_name", 32, lambda n: sync(node("x" * n))),
    ("command_description", 100, lambda n: sync(node(description="x" * n))),
    ("command_options", 25, lambda n: sync(node(options=[node(f"c{i}") for i in range(n)]))),
    ("command_size", 8000, sized_command),
]
PICTURE = [{"image": {"url": "attachment://a.png"}}]
FAULTS = [
    ("label", one(button(label=" "))),
    ("custom_id", one(button(""))),
    ("custom_id", message(components=[row(button(1)), row(button(1))])),
    ("option_value", one(menu(2, value="same"))),
    ("select_options", one(menu(0))),
    ("row_width", message(components=[row(menu(), button())])),
    ("row_width", message(components=[row()])),
    ("field_value", embed(fields=choices(value=""))),
    ("empty_message", message(content="")),
    ("allowed_mentions", answer(4, embeds=[{"title": "x"}])),
    ("allowed_mentions", answer(7, content="x")),
    ("dangling_attachment", message(embeds=PICTURE)),
    ("dangling_attachment", answer(7, embeds=PICTURE, attachments=[{"id": 0, "filename": "b"}])),
    ("command_name", sync(node(), node())),
    ("option_order", sync(node(options=[node("a", 3), node("b", 3, required=True)]))),
    ("choices", sync(node(options=[node(kind=3, choices=choices(), autocomplete=True)]))),
    ("command_depth", sync(node(options=[node(kind=2, options=[node(kind=2)])]))),
]


@pytest.mark.parametrize(("rule", "most", "build"), BOUNDS, ids=[case[0] for case in BOUNDS])
def test_a_limit_holds_at_its_bound_and_fails_beyond(rule, most, build):
    assert rules(build(most)) == set()
    assert rules(build(most + 1)) == {rule}


@pytest.mark.parametrize(("rule", "sent"), FAULTS, ids=[case[0] for case in FAULTS])
def test_a_malformed_payload_is_named(rule, sent):
    assert rules(sent) == {rule}


def test_a_link_needs_no_id_and_an_emoji_no_label():
    assert rules(one({"type": 2, "url": "http://127.0.0.1", "emoji": {"name": "x"}})) == set()


def test_an_edit_may_rely_on_the_picture_that_is_already_there():
    edit = {"embeds": PICTURE}
    there = {"attachments": [{"id": "7", "filename": "a.png"}]}
    assert message_problems(edit, edit=True) == []
    assert message_problems(edit, edit=True, shown=there) == []
    assert len(message_problems(edit, edit=True, shown={"attachments": []})) == 1


def test_a_command_counts_at_its_longest_localisation():
    assert command_size(node("ab", name_localizations={"de": "abcde", "fr": "a"})) == 6

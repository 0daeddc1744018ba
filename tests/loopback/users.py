"""What a person can do in Discord's app, and no more."""

from functools import cached_property

from tests.loopback import limits
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction
from tests.loopback.messages import Message
from tests.loopback.world import ADMINISTRATOR, EVERYDAY, Channel, Role, snowflake

_SUBCOMMANDS = (1, 2)
_USER_COMMAND = 2


class User:
    def __init__(self, discord, name, bot=False, installed=False):
        self.id = snowflake()
        self.name = name
        self.installed = installed
        self.closed_dms = False
        self.locale = "en-GB"
        self.payload = {
            "id": str(self.id),
            "username": name,
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }
        self._discord = discord

    def __repr__(self):
        return f"<User {self.name}>"

    @cached_property
    def dm(self):
        return Channel(self._discord, None, self.name, recipient=self)

    def slash(self, channel, command, /, **options):
        return self._send(channel, COMMAND, self._command(channel, command, options))

    def menu(self, channel, name, person):
        """A command from the menu on a person's name."""
        command = self._discord.commands.get(name)
        _require(command and command["type"] == _USER_COMMAND, f"The menu has no {name}.")
        self._require_access(channel, command)
        body = {"id": command["id"], "type": _USER_COMMAND, "name": name, "resolved": {}}
        _resolve(person, channel.guild, body["resolved"])
        return self._send(channel, COMMAND, body | {"target_id": str(person.id)})

    def autocomplete(self, channel, command, focused, typed="", /, **options):
        body = self._command(channel, command, options | {focused: typed}, focused)
        return self._send(channel, AUTOCOMPLETE, body)

    def click(self, shown, label=None, *, custom_id=None, forged=False):
        if not forged:
            custom_id = _control(shown, limits.BUTTON, label=label, custom_id=custom_id)[
                "custom_id"
            ]
        return self._use(shown, {"component_type": limits.BUTTON, "custom_id": custom_id})

    def select(self, shown, *values, custom_id=None):
        """Each value may be an option's label instead."""
        menu = _control(shown, limits.SELECT, custom_id=custom_id)
        known = {o[key]: o["value"] for key in ("label", "value") for o in menu["options"]}
        _require(set(values) <= set(known), f"The menu offers only {list(known)}.")
        body = {"component_type": limits.SELECT, "custom_id": menu["custom_id"]}
        return self._use(shown, body | {"values": [known[value] for value in values]})

    def submit(self, opener, *texts):
        """Fills in the inputs, in order, of the modal with which ``opener`` was answered."""
        _require(opener.modal and opener.user is self, "No modal was shown to this user.")
        filled = []
        for part, text in zip(opener.modal["components"], texts, strict=True):
            (box,) = limits.controls([part])
            fits = box.get("min_length", 0) <= len(text) <= box.get("max_length", 4000)
            _require(fits, f"{text!r} does not fit {box}.")
            value = {"type": limits.TEXT_INPUT, "custom_id": box["custom_id"], "value": text}
            inner = {"components": [value]} if part["type"] == limits.ROW else {"component": value}
            filled.append({"type": part["type"], **inner})
        body = {"custom_id": opener.modal["custom_id"], "components": filled}
        return self._send(opener.channel, MODAL_SUBMIT, body, opener.source)

    def _use(self, shown, body):
        message = shown if isinstance(shown, Message) else shown.message
        _require(message.private_to in (None, self), "That message is private to someone else.")
        _require(shown is not message or not message.deleted, "That message is deleted.")
        return self._send(message.channel, COMPONENT, body, message)

    def _send(self, channel, kind, body, source=None):
        _require(channel.recipient in (None, self), "That DM is someone else's.")
        _require(self in (channel.people or [self]), "That conversation is other people's.")
        _require(not channel.deleted, "That channel is deleted.")
        interaction = Interaction(self, channel, kind, body, source)
        self._discord.tokens[interaction.token] = interaction
        self._discord.gateway.deliver(interaction)
        return interaction

    def _command(self, channel, command, given, focused=None):
        name, *rest = command.split()
        path = [self._discord.commands.get(name)]
        _require(path[0], f"/{name} is not among {list(self._discord.commands)}.")
        self._require_access(channel, path[0])
        for word in rest:
            path.append(_options(path[-1]).get(word))
            _require(path[-1] and path[-1]["type"] in _SUBCOMMANDS, f"There is no /{command}.")
        declared = _options(path[-1])
        for key, option in declared.items():
            _require(option["type"] not in _SUBCOMMANDS, f"/{command} needs a subcommand.")
            _require(focused or key in given or not option.get("required"), f"{key} is required.")
        _require(set(given) <= set(declared), f"/{command} takes only {list(declared)}.")

        resolved = {}
        options = [
            _option(declared[key], value, key == focused, channel.guild, resolved)
            for key, value in given.items()
        ]
        for step in reversed(path[1:]):
            options = [{"type": step["type"], "name": step["name"], "options": options}]
        body = {"id": path[0]["id"], "type": 1, "name": name, "options": options}
        return body | {"resolved": resolved} if resolved else body

    def _require_access(self, channel, command):
        offered = channel.context in (command.get("contexts") or (0, 1))
        if channel.tokens_only:
            offered &= self.installed and 1 in (command.get("integration_types") or ())
        _require(offered, "The command is not offered here.")
        _require(not channel.archived, "An archived thread takes no commands.")
        if channel.guild:
            held = EVERYDAY | channel.guild.permissions.get(self, 0)
            needed = int(command.get("default_member_permissions") or 0)
            _require(held & ADMINISTRATOR or not needed & ~held, "The command is hidden from them.")


def _options(node):
    return {option["name"]: option for option in node.get("options") or []}


def _option(declared, value, focused, guild, resolved):
    option = {"type": declared["type"], "name": declared["name"]}
    if focused:
        _require(declared.get("autocomplete"), f"{declared['name']} has no autocomplete.")
        return option | {"value": str(value), "focused": True}
    expected = {3: str, 4: int, 5: bool, 6: User, 7: Channel, 8: Role, 10: float}[declared["type"]]
    _require(isinstance(value, expected), f"{declared['name']} takes a {expected.__name__}.")
    if choices := [choice["value"] for choice in declared.get("choices") or []]:
        _require(value in choices, f"{declared['name']} must be one of {choices}.")
    if isinstance(value, str | int | float):
        size, bound = (len(value), "length") if expected is str else (value, "value")
        fits = declared.get(f"min_{bound}", size) <= size <= declared.get(f"max_{bound}", size)
        _require(fits, f"{declared['name']} is out of range.")
        return option | {"value": value}
    key = str(value.id)
    if expected is Channel:
        resolved.setdefault("channels", {})[key] = value.payload() | {"permissions": str(EVERYDAY)}
    elif expected is Role:
        resolved.setdefault("roles", {})[key] = value.payload()
    else:
        _resolve(value, guild, resolved)
    return option | {"value": key}


def _resolve(person, guild, resolved):
    resolved.setdefault("users", {})[str(person.id)] = person.payload
    if guild:
        member = {name: part for name, part in guild.member(person).items() if name != "user"}
        resolved.setdefault("members", {})[str(person.id)] = member


def _control(shown, kind, **wanted):
    version = shown.now if isinstance(shown, Message) else shown
    usable = [c for c in version.enabled if c["type"] == kind and "custom_id" in c]
    found = [c for c in usable if all(v in (None, c.get(key)) for key, v in wanted.items())]
    if len(found) != 1:
        offered = [control.get("label") or control["custom_id"] for control in usable]
        raise ValueError(f"{len(found)} enabled controls match {wanted} among {offered}.")
    return found[0]


def _require(condition, complaint):
    if not condition:
        raise ValueError(complaint)

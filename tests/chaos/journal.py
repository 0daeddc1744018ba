"""All that Discord saw, in order and with the times of the bot's log, to explain a finding."""

import time
from datetime import datetime


def write_journal(discord, outages, path):
    lines = [(began, f"Outage, for {ended - began:.2f} s") for began, ended in outages]
    for sent in discord.tokens.values():
        answer = f"answer {sent.response} after {sent.delay} s, faulted {sent.faulted}"
        lines.append((sent.sent_at, f"{sent!r} {sent.user.id} in {sent.channel.id}: {answer}"))
    for message in discord.messages.values():
        where = f"Message {message.id} in {message.channel.id} for {message.private_to or 'all'}"
        for shown in message.versions:
            last = [control["custom_id"] for control in shown.controls[-1:]]
            lines.append((shown.shown_at, f"{where}: {shown.text!r} {last}"))
    offset = time.time() - time.monotonic()
    with path.open("w", encoding="utf-8") as journal:
        for at, line in sorted(lines):
            print(datetime.fromtimestamp(at + offset).astimezone(), line, file=journal)

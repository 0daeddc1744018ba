"""The manual's links, pictures and commands are those that there are."""

import re
from pathlib import Path

import pytest
from PIL import Image

from tests.manual import reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in found if "://" not in link]


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@each_page
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_every_picture_opens_and_is_shown_on_a_page():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    for path in [*ROOT.glob("docs/**/*.png"), *ROOT.glob("docs/**/*.gif")]:
        assert path.resolve() in shown
        with Image.open(path) as picture:
            picture.load()


def test_the_reference_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "Run make reference."


def test_every_slash_command_in_the_manual_exists_with_its_options():
    groups = reference.commands()
    options = {c.qualified_name: {p.name for p in c.parameters} for g in groups.values() for c in g}
    wrong = []
    for page in PAGES:
        for typed in re.findall(rf"`/((?:{'|'.join(groups)})(?: [^`]*)?)`", prose(page)):
            words = typed.split()
            names = [name for name in options if words[: len(name.split())] == name.split()]
            if names:
                known = set(re.findall(r"(?:^|\s)([a-z_]+):", typed)) <= options[names[0]]
            else:
                known = any(name.split()[: len(words)] == words for name in options)
            if not known:
                wrong.append((page.name, typed))
    assert wrong == []

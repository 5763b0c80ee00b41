from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import daily
from daily.app import templates_folder
from daily.web.languages import LOCALES, available

TRANSLATED = [code for code in available() if code != "en"]


@cache
def marked():
    """Each marked message (its singular, if it has a plural), with all its forms and the file that it is in."""
    in_code = extract_from_dir(Path(daily.__file__).parent, [("**.py", "python")])
    in_templates = extract_from_dir(templates_folder(), [("**.html", "jinja2")], {"**.html": {"silent": "false"}})
    found = {}
    for file, _line, message, *_ in [*in_code, *in_templates]:
        forms = (message,) if isinstance(message, str) else tuple(filter(None, message))[:2]
        found[forms[0]] = (forms, file)
    return found


def placeholders(forms):
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_string_is_translated(code):
    missing = [f"{file}: {text}" for text, (_, file) in marked().items() if text not in available()[code].messages]
    assert not missing, "\n".join(missing)


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_placeholders(code):
    messages = available()[code].messages
    both = marked().keys() & messages.keys()
    assert [text for text in both if placeholders(messages[text]) != placeholders(marked()[text][0])] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_nothing_unused_and_nothing_twice(code):
    seen = Counter()
    for path in (LOCALES / code).glob("*.po"):
        with path.open("rb") as file:
            seen.update(m.id if isinstance(m.id, str) else m.id[0] for m in read_po(file) if m.id)
    assert [text for text, times in seen.items() if times > 1 or text not in marked()] == []


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("tr-TR,tr;q=0.9,en;q=0.8", "tr"),
        ("en-US,tr;q=0.5", "en"),
        ("de,tr;q=0.5", "tr"),
        ("tr;q=0", "en"),
        (";;,", "en"),
        ("trv", "en"),
        ("trv,eng,TR-cy;q=0.1", "tr"),
        ("tr-TR,en;q=0.5", "tr"),
        ("en;q=0,*", "tr"),
        ("tr;q=0.2,*", "en"),
    ],
)
def test_the_browser_s_language_is_used(new_visitor, header, code):
    assert f'<html lang="{code}"' in new_visitor(Accept_Language=header).get("/").text


def test_the_switch_is_remembered_and_outranks_the_browser(new_visitor):
    visitor = new_visitor(Accept_Language="en")
    visitor.get("/?lang=tr")
    assert "Öğret" in visitor.page("/").text
    assert "Bu adreste bir sayfa yok." in visitor.get("/nowhere").text

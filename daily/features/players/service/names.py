"""What may be a name: a player's, a league's or a table's."""

import regex

from daily.refusals import N_, Refusal

MAX_LENGTH = 40
"""In characters as people count them, so that an emoji or an accented letter is one."""

_MOST_MARKS = 16
# Joiners and the two direction marks are not here: Persian, Hebrew and emoji need them.
_FORBIDDEN = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufff9-\ufffb\ufffe\uffff]")
_VISIBLE = regex.compile(r"[^\p{White_Space}\p{Default_Ignorable_Code_Point}\p{M}\p{Cf}\u2800]")


def checked_name(typed: str) -> str:
    """The name as typed, less the spaces around it. Raises `Refusal` with the reason."""
    name = typed.strip()
    if _FORBIDDEN.search(name):
        raise Refusal(N_("A name cannot contain control or text-direction characters."))
    if not _VISIBLE.search(name):
        raise Refusal(N_("A name needs at least one visible character."))
    characters = regex.findall(r"\X", name)
    if len(characters) > MAX_LENGTH:
        raise Refusal(N_("A name can be at most {limit} characters long."), limit=MAX_LENGTH)
    if any(len(character) > _MOST_MARKS for character in characters):
        raise Refusal(N_("That name has too many marks on one letter."))
    return name

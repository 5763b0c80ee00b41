"""Cards, bids, seats and numbers as people type and paste them, in English and Turkish."""

import unicodedata
from collections.abc import Iterator

import regex

from daily.refusals import N_, Refusal
from daily.spades import BLIND, NIL, Bid, Card, Hand, Seat, Suit

LONGEST = 2000
"""Characters in a field: twice what a whole deal takes in words."""

# These patterns are of `_folded` text. Turkish gives a rank an ending: kupa kızı, karo 10'lu.
_SUITS = {
    "S": "spades?|maca(?:lar)?|[s♠♤]",
    "H": "hearts?|kupa(?:lar)?|[h♥♡❤]",
    "D": "diamonds?|karo(?:lar)?|[d♦♢]",
    "C": "clubs?|sinek(?:ler)?|[c♣♧]",
}
_RANKS = {
    "A": "ace|asi|a",
    "K": "king|papazi?|k",
    "Q": "queen|kizi?|q",
    "J": "jack|vale(?:si)?|j",
    "T": "ten|on|10|t",
    "9": "nine|dokuz|9",
    "8": "eight|sekiz|8",
    "7": "seven|yedi|7",
    "6": "six|alti|6",
    "5": "five|bes|5",
    "4": "four|dort|4",
    "3": "three|uc|3",
    "2": "two|deuce|iki|2",
}
_MEANINGS = {"BJ": "bj", "LJ": "lj", **_SUITS} | {
    rank: f"(?:{said})(?:l[iu](?:s[iu])?)?" for rank, said in _RANKS.items()
}
_SIGN = regex.compile("|".join(f"({said})" for said in _MEANINGS.values()), regex.POSIX)
_WORD = regex.compile(r"[\p{L}\p{N}\p{So}]+")
_REWRITES = [
    (r"\b(?:big|buyuk)\W*joker\b", "bj"),
    (r"\b(?:little|small|kucuk)\W*joker\b", "lj"),
    (r"['’](?=l[iu])", ""),
    (r"\b(?:of|and|ve|playing card)\b", " "),
    (r"\b(?:void|none|yok)\b", "-"),
]
_SEATS = {
    Seat.SOUTH: "0|s|south|me|you|guney|ben|sen",
    Seat.WEST: "1|w|west|bati",
    Seat.NORTH: "2|n|north|kuzey",
    Seat.EAST: "3|e|east|dogu",
}
# A dash that touches the number before it only parts the two, as in 120-80.
_NUMBER = r"(?:(?<!\w)-)?[0-9]{1,9}(?![0-9])"


def read_cards(text: str) -> Hand:
    """In the order given: ``AS KS``, ``A♠ K♠``, ``♠AK ♥Q``, ``AK♠ Q♥``, ``ace of spades``, or a mix."""
    return tuple(_cards(_card_words(text)))


def read_hand(text: str) -> Hand:
    """As `read_cards`, or four suits from spades down with no names, as in ``AK4.Q72..J86``."""
    words = _card_words(text)
    bare = regex.sub(r"^\W*[nesw]\s*:(?=.*\.)", "", words).strip()
    if regex.search(r"[^akqjt0-9\W_]|\p{So}", bare) or not _WORD.search(bare):
        return tuple(_cards(words))
    # Only an empty place or a dash can show a void, so the separator is whichever gives four places.
    ways = [regex.split(mark, each) for mark in (r"\.", r"[,;/|:_]", r"\n") for each in (bare, bare[:-1])]
    ways = [way for way in ways if _WORD.findall(" ".join(way)) == _WORD.findall(bare)]
    for suits in (*ways, regex.findall(r"\w+|(?<!\w)-(?!\w)", bare), bare.split("-")):
        if len(suits) == len(Suit):
            return tuple(_cards(" ".join(f"{suit} {ranks}" for suit, ranks in zip("shdc", suits, strict=True))))
    raise Refusal(N_("Name each card’s suit, or give all four suits from spades down, as in AK4.Q72.K953.J86."))


def read_bids(text: str) -> list[Bid]:
    bids: list[Bid] = []
    for word in _numbers_and_words(regex.sub(r"\b(?:blind|kor)[ _-]*(?:nil|sifir)\b", "blind", _folded(text))):
        if regex.fullmatch("blind|bn|kor", word):
            bids.append(BLIND)
        elif regex.fullmatch("nil|n|zero|sifir", word):
            bids.append(NIL)
        elif regex.fullmatch(_NUMBER, word):
            bids.append(int(word))
        else:
            raise Refusal(N_("“{text}” is not a bid. Write a number, Nil or Blind Nil."), text=_shown(word))
    return bids


def read_numbers(text: str) -> list[int]:
    # Brackets may hold a loss or the bags, a last dash may be a minus, and a point may part two numbers.
    if unclear := regex.search(r"\(\s*\d+\s*\)|\d+-(?=\s*(?:$|[,;/]))|\d+\.0+\b", text := _folded(text)):
        raise Refusal(
            N_("“{text}” can be read in two ways. Write plain numbers, as in 240 -30."), text=_shown(unclear[0])
        )
    words = _numbers_and_words(text)
    for word in (word for word in words if not regex.fullmatch(_NUMBER, word)):
        raise Refusal(N_("“{text}” is not a whole number."), text=_shown(word))
    return list(map(int, words))


def read_seat(text: str) -> Seat | None:
    word = " ".join(_numbers_and_words(_folded(text)))
    return next((seat for seat, said in _SEATS.items() if regex.fullmatch(said, word)), None)


def _folded(text: str) -> str:
    """Without case, accents or what cannot be seen, so that NİL, nıl and an emoji's ♠ are the plain ones."""
    if len(text) > LONGEST:
        raise Refusal(N_("A field takes at most {limit} characters."), limit=LONGEST)
    text = regex.sub("[🂡-🂮🂱-🂾🃁-🃎🃑-🃞]", lambda card: f" {unicodedata.name(card[0])} ", text)
    text = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i").replace("🔟", "10")
    return regex.sub(r"[\p{Pd}−]", "-", regex.sub(r"[\p{M}\p{Default_Ignorable_Code_Point}]", "", text))


def _card_words(text: str) -> str:
    text = _folded(text)
    if regex.match(r"\s*(?:trick\s*)?1[.):]", text):
        text = regex.sub(r"(?<![^\s,;])(?:trick\s*)?(?:1[0-7]|[1-9])[.):]", " ", text)
    if regex.search("maca|kupa|karo|sinek", text):
        text = regex.sub(r"\bas\b", "asi", text)
    for said, meant in _REWRITES:
        text = regex.sub(said, meant, text)
    return text


def _cards(text: str) -> Iterator[Card]:
    """A suit takes the ranks that wait before it or, if none do, those that follow."""
    suit, waiting = None, list[str]()
    for word in _WORD.findall(text):
        signs = _signs(word)
        if signs[0] in _RANKS and signs[-1] in _SUITS:
            suit = None
        for sign in signs:
            if sign in _SUITS:
                yield from (Card(rank + sign) for rank in waiting)
                suit, waiting = None if waiting else sign, []
            elif sign not in _RANKS:
                yield Card(sign)
            elif suit:
                yield Card(sign + suit)
            else:
                waiting.append(sign)
    if waiting:
        raise Refusal(N_("“{text}” has no suit. Write a card as in AS, 10♥ or ♣7."), text=waiting[0].replace("T", "10"))


def _signs(word: str) -> list[str]:
    found = list(_SIGN.finditer(word))
    if "".join(sign[0] for sign in found) != word:
        raise Refusal(N_("“{text}” is not a card. Write a card as in AS, 10♥ or ♣7."), text=_shown(word))
    return [list(_MEANINGS)[(sign.lastindex or 0) - 1] for sign in found]


def _numbers_and_words(text: str) -> list[str]:
    return regex.findall(rf"{_NUMBER}|[0-9]+|[^\p{{P}}\p{{Z}}\p{{C}}\p{{Sm}}0-9]+(?:\s*[:=])?", text)


def _shown(word: str) -> str:
    return word[:20].upper()

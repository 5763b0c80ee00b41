"""The picture that a shared link unfurls into. It has no name on it, since no one font has every script."""

import io
from datetime import timedelta
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from daily.coach import Mark
from daily.deals.stars import MOST_STARS
from daily.features.friends.service import shapes
from daily.jobs import Lane, job
from daily.refusals import N_, NotReady
from daily.site import Site
from daily.spades import Card, Suit

WIDTH, HEIGHT = 1200, 630

IN_REDIS = 6
"""A picture is about 164 kB, and is in Redis only on its way from the job to the request."""

# A chat app asks only once, so the request waits for as long as a router lets it, and goes ahead of the reviews.
_PATIENCE_SECONDS, _RANK = 25, 5

_FELT, _FELT_EDGE, _GOLD, _CREAM, _QUIET = "#1b7558", "#0b3428", "#f2c14e", "#fbf7ec", "#d3e6dc"
_UNLIT = "#0d4433"
_CARD, _CARD_BACK, _LATTICE, _INK = "#fffefa", "#9c2733", "#b4535d", "#191c22"
_MARK_COLOURS = {Mark.GOOD: "#6fdca6", Mark.SLIP: _GOLD, Mark.MISTAKE: "#f58a33", Mark.BLUNDER: "#ff7a70"}
_RED, _EDGE = "#c4161c", "#9a9a94"
_LEFT, _TEXT_WIDTH = 80, 590
_HELD = 180, 260
"""The size of a card in a hand."""


class Caption(NamedTuple):
    """What is on a picture. The words arrive translated."""

    heading: str
    score: str
    question: str
    footnote: str
    marks: tuple[Mark, ...] = ()
    stars: int | None = None
    hand: tuple[str, ...] = ()
    """Cards by their codes. A picture of a hand has no score or footnote."""


@lru_cache(maxsize=16)
def png_of(site: Site, caption: Caption) -> bytes:
    """Raises `NotReady`."""
    if (png := draw.answer(site, caption, patience=_PATIENCE_SECONDS, rank=_RANK)) is None:
        raise NotReady(N_("The picture is being drawn."))
    return png


@cache
def _felt() -> Image.Image:
    light = Image.radial_gradient("L").resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC, (0, 64, 176, 200))
    image = ImageOps.colorize(light, _FELT, _FELT_EDGE)
    image.paste(_GOLD, (_LEFT, 66), shapes.of_suit(Suit.SPADES, 52))
    _write(image, "Daily Spades", (_LEFT + 66, 112), "Bold", 54, _CREAM)
    return image


@cache
def _backdrop() -> Image.Image:
    image = _felt().copy()
    for face_up, angle, (x, y) in ((False, 17, (865, 335)), (False, 3, (922, 315)), (True, -12, (985, 335))):
        card = _card(face_up).rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(shapes.SMOOTHING)
        left, top = x - card.width // 2, y - card.height // 2
        shadow = ImageOps.expand(card.getchannel("A"), 30).filter(ImageFilter.GaussianBlur(9))
        image.paste("black", (left - 33, top - 26), shadow.point(lambda alpha: alpha // 2))
        image.paste(card, (left, top), card)
    return image


@job("share-image-4", Lane.PROMPT, keep=timedelta(minutes=1), most_kept=IN_REDIS)
def draw(site: Site, caption: Caption) -> bytes:
    (_of_hand if caption.hand else _of_score)(caption).save(png := io.BytesIO(), "PNG", compress_level=4)
    return png.getvalue()


def _of_score(caption: Caption) -> Image.Image:
    image, rise = _backdrop().copy(), 34 * bool(caption.marks)
    _write(image, caption.heading, (_LEFT, 196 - rise // 2), "Semibold", 38, _QUIET)
    if caption.stars:
        for place in range(MOST_STARS):
            image.paste(
                _GOLD if place < caption.stars else _UNLIT, (_LEFT - 4 + 80 * place, 262 - rise // 2), shapes.star(80)
            )
        _write(image, caption.score, (_LEFT + 412, 334 - rise // 2), "Black", 84, _CREAM)
    else:
        _write(image, caption.score, (_LEFT - 6, 398 - 3 * rise // 2), "Black", 236 - rise, _GOLD)
    for place, mark in enumerate(caption.marks):
        image.paste(_MARK_COLOURS[mark], (_LEFT + 42 * place, 386), shapes.of_mark(mark, 37))
    _write(image, caption.question, (_LEFT, 486 + rise // 2), "Bold", 62, _CREAM)
    _write(image, caption.footnote, (_LEFT, 556 + rise // 4), "Regular", 32, _QUIET)
    return image


def _of_hand(caption: Caption) -> Image.Image:
    image, room = _felt().copy(), WIDTH - 2 * _LEFT
    _write(image, f"{caption.heading} · {caption.question}", (_LEFT, 226), "Bold", 62, _CREAM, room)
    step = min(84, (room - _HELD[0]) // max(1, len(caption.hand) - 1))
    for place, code in enumerate(caption.hand):
        card = _held(Card(code), step)
        image.paste(card, (_LEFT + step * place, 290), card)
    return image


def _held(card: Card, corner: int) -> Image.Image:
    """A card whose rank and suit are within ``corner`` of its left edge, which is all that shows in a fan."""
    face = Image.new("RGBA", (_HELD[0] * shapes.SMOOTHING, _HELD[1] * shapes.SMOOTHING), _EDGE + "00")
    ImageDraw.Draw(face).rounded_rectangle((0, 0, face.width - 1, face.height - 1), 48, _CARD, _EDGE, 6)
    face, size = face.reduce(shapes.SMOOTHING), corner - 16
    ink = _RED if card.printed_suit in (Suit.HEARTS, Suit.DIAMONDS) else _INK
    _write(face, card.face, (9 + size // 2, 14 + size), "Bold", size + 10, ink, size, anchor="ms")
    for at, width in (((9, 28 + size), size), ((86, 160), 80)):
        face.paste(ink, at, shapes.star(width) if card.is_joker else shapes.of_suit(card.suit, width))
    return face


def _write(
    image: Image.Image,
    text: str,
    at: tuple[int, int],
    weight: str,
    size: int,
    colour: str,
    room: int = _TEXT_WIDTH,
    anchor: str = "ls",
) -> None:
    font = ImageFont.truetype(str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf"), size)
    if (length := font.getlength(text)) > room:
        font = font.font_variant(size=size * room // length)
    ImageDraw.Draw(image).text(at, text, colour, font, anchor=anchor)


def _card(face_up: bool) -> Image.Image:
    """Face up it shows a spade and no rank, so that it is not mistaken for a card of the deal."""
    unit = 10 * shapes.SMOOTHING
    width, height = 25 * unit, 35 * unit
    card = Image.new("RGBA", (width, height), _CARD + "00")
    ImageDraw.Draw(card).rounded_rectangle((0, 0, width - 1, height - 1), 2 * unit, _CARD)
    if face_up:
        card.paste(_INK, (9 * unit // 2, 19 * unit // 2), shapes.of_suit(Suit.SPADES, 16 * unit))
        card.paste(_INK, (3 * unit // 2, 2 * unit), corner := shapes.of_suit(Suit.SPADES, 4 * unit))
        card.paste(_INK, (39 * unit // 2, 29 * unit), corner.rotate(180))
        return card
    back = Image.new("RGB", (width - 3 * unit, height - 3 * unit), _CARD_BACK)
    for x in range(-height, width, 3 * unit):
        for line in ((x, 0, x + height, height), (x + height, 0, x, height)):
            ImageDraw.Draw(back).line(line, _LATTICE, unit // 3)
    card.paste(back, (3 * unit // 2, 3 * unit // 2))
    return card

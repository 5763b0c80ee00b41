"""The notation of a deal in a puzzle file."""

from typing import Any, NamedTuple, Self

from daily.spades import Card, Deal, codes, parse_move, rules_from_json, rules_to_json


class WrittenDeal(NamedTuple):
    """A puzzle's id is a hash of these fields as JSON, so a change to them would break every link."""

    hands: list[list[str]]
    dealer: int
    scores: tuple[int, ...]
    bags: tuple[int, ...]
    target: int | None
    deals_left: int | None
    blind_nil: bool
    rules: dict[str, Any]
    moves: list[str]

    @classmethod
    def of(cls, deal: Deal) -> Self:
        return cls(
            hands=list(map(codes, deal.hands)),
            dealer=deal.dealer,
            scores=deal.scores,
            bags=deal.bags,
            target=deal.target,
            deals_left=deal.deals_left,
            blind_nil=deal.blind_nil,
            rules=rules_to_json(deal.rules),
            moves=list(map(str, deal.moves)),
        )

    def read(self) -> Deal:
        start = Deal.start(
            [map(Card, hand) for hand in self.hands],
            self.dealer,
            scores=self.scores,
            bags=self.bags,
            target=self.target,
            deals_left=self.deals_left,
            blind_nil=self.blind_nil,
            rules=rules_from_json(self.rules),
        )
        return start.after(*map(parse_move, self.moves))

"""A player's name in the visitor's language."""

from flask import Blueprint

from daily.features.players.service.players import Player
from daily.web.languages import _

blueprint = Blueprint("players", __name__)


@blueprint.app_template_filter()
def player_name(player: Player) -> str:
    if player.chosen_name is not None:
        return player.chosen_name
    mood, animal = player.generated_name
    return _("{mood} {animal}", mood=_(mood), animal=_(animal))

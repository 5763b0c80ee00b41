"""The rules, the scoring guide with its calculator, and the tactics guide."""

from flask import Blueprint, Response, request

from daily.web.learning import calculator
from daily.web.learning.pictures import COUNT, PICTURES
from daily.web.responses import page
from daily.web.table import solo_sitters

blueprint = Blueprint("learn", __name__)


@blueprint.get("/rules")
def rules() -> Response:
    return page("learn/rules.html", pictures=PICTURES, sitters=solo_sitters())


@blueprint.get("/scoring")
def scoring() -> Response:
    form = calculator.read_form(request.args)
    return page("learn/scoring.html", 400 if form.errors else 200, form=form, calculator=calculator)


@blueprint.get("/tactics")
def tactics() -> Response:
    return page("learn/tactics.html", pictures=PICTURES, sitters=solo_sitters(), count=COUNT)

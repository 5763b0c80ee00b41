"""The least that a turn could cost: a Flask route with one Redis read, one durable write and one template."""

import os

from flask import Flask, render_template, request
from jinja2 import DictLoader

from daily.storage.connection import connect

app = Flask(__name__)
app.jinja_loader = DictLoader(
    {
        "hand.html": """<main><p>{{ stored }}</p><form method="post">
{% for card in cards %}<button name="card" value="{{ card }}">{{ card }}</button>{% endfor %}
</form></main>"""
    }
)
redis = connect(os.environ["REDIS_URL"])


@app.post("/<player>")
def turn(player: str) -> str:
    stored = redis.get(player)
    redis.set(player, request.form["card"])
    return render_template("hand.html", stored=stored, cards=[f"{rank}S" for rank in "23456789TJQKA"])

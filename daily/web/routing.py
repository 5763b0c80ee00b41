"""Dates in addresses."""

from datetime import date

from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter


class DateConverter(BaseConverter):
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError:
            # Werkzeug's own ValidationError would answer a POST with 405.
            raise NotFound from None

    def to_url(self, value: date | str) -> str:
        return str(value)

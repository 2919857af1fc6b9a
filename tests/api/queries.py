"""For tests that offer one query string to every route."""

import re

from annotator.api.reference import openapi


def taken_by(address, query):
    """Returns the part of the query that a route of the API knows. A page takes all of it."""
    for path, operations in openapi()["paths"].items():
        if re.fullmatch(re.sub(r"\{.+?\}", "[^/]+", path), address):
            known = {one["name"] for one in operations.get("get", {}).get("parameters", ())}
            return {name: value for name, value in query.items() if name in known}
    return query

"""Divides lists into pages. A bad `limit` or `offset` is refused, where DRF would ignore it."""

from typing import Any

from rest_framework import serializers
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(
        min_value=1,
        max_value=1_000_000,
        required=False,
        help_text="By default 1000, or 20 for searches, cases, findings and models.",
    )
    offset = serializers.IntegerField(min_value=0, default=0)


class Pagination(LimitOffsetPagination):
    default_limit = 1000

    def get_limit(self, request: Request) -> int | None:
        PageQuery(data=request.query_params).is_valid(raise_exception=True)
        return super().get_limit(request)


class ShortPagination(Pagination):
    """This is for items that each take work to show."""

    default_limit = 20

"""Sends the editor a long list in parts, leaving out those that it has. An edit changes few."""

import json
from collections import defaultdict
from collections.abc import Iterable
from hashlib import blake2s

from django.http import HttpRequest, HttpResponse

from annotator.layers import selectors
from annotator.layers.models import Layer

_PARTS = 100


def changed_parts(
    request: HttpRequest, layer: Layer, items: Iterable[tuple[int, object]]
) -> HttpResponse:
    """Answers with the parts that the editor lacks. Each item comes with its offset in the text.

    The answer is a list of [digest, items], with null for a part whose digest is in `?have=`.
    """
    have = set(request.GET.get("have", "").split(","))
    width = len(selectors.context(layer).content) // _PARTS + 1
    parts = defaultdict(list)
    for offset, item in items:
        parts[offset // width].append(item)
    answer = []
    for _, part in sorted(parts.items()):
        written = json.dumps(part, ensure_ascii=False, separators=(",", ":"))
        digest = blake2s(written.encode(), digest_size=6).hexdigest()
        answer.append(f'["{digest}",{"null" if digest in have else written}]')
    return HttpResponse(f"[{','.join(answer)}]", content_type="application/json")

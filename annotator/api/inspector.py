"""How drf-spectacular names, groups and words what `described` tells it."""

import re
from typing import Any

from drf_spectacular import openapi
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from drf_spectacular.utils import Direction


class TokenScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "annotator.api.authentication.TokenAuthentication"
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: openapi.AutoSchema) -> dict[str, str]:
        description = "“Token”, a space, and a token from “API tokens” in the user menu."
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }


class AutoSchema(openapi.AutoSchema):
    def get_request_serializer(self) -> Any:
        """A handler that declares no body takes none."""
        return None

    def get_operation_id(self) -> str:
        """`get_project_members`, for GET projects/{id}/members/. Generated clients use it."""
        route = re.sub(r"s?/\{\w+\}", "", self.path.removeprefix("/api/v1/"))
        return "_".join([self.method.lower(), *re.findall(r"[a-z0-9]+", route)])

    def get_tags(self) -> list[str]:
        return [_module_of(self.view)]

    def get_summary(self) -> str:
        return self._sentences()[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        return "".join(self._sentences()[1:])

    def get_serializer_name(self, serializer: Any, direction: Direction) -> str:
        """With its module, since two may have a class of one name."""
        return f"{_module_of(serializer).title()}{type(serializer).__name__}"

    def map_parsers(self) -> list[Any]:
        takes_file = "file" in getattr(self.get_request_serializer(), "_declared_fields", ())
        return ["multipart/form-data" if takes_file else "application/json"]

    def _sentences(self) -> list[str]:
        """The docstring's first sentence, and the rest."""
        return re.split(r"(?<=\.)\s+", super().get_description(), maxsplit=1)


def _module_of(instance: object) -> str:
    return type(instance).__module__.rpartition(".")[2]

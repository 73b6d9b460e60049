"""TOML, with its faults as ours."""

from typing import Any

from proofaudit.model.errors import InputError


def load_toml(text: str, path: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(path, None, f"is not valid TOML: {error}") from None

"""The teacher's key. It is in the database, so that all servers of a class share it."""

import secrets
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..storage.store import Store

_SETTING = "teacher_key"


def new_key() -> str:
    return secrets.token_hex(16)


def stored_key(store: "Store", first: str | None = None) -> str:
    return store.settings.setdefault(_SETTING, first or new_key())


def replace_key(store: "Store") -> str:
    """Every browser that came in with the old one is signed out."""
    store.settings.set(_SETTING, key := new_key())
    return key

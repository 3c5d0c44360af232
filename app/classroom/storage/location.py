"""Which database to use."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ...web.settings import data_folder, setting

FILE_NAME = "classes.sqlite3"


@dataclass(frozen=True)
class Location:
    folder: Path
    # PostgreSQL's address, which may hold a password. With it, the folder is not used.
    url: str | None = field(default=None, repr=False)

    @classmethod
    def configured(cls, config: Mapping[str, Any] = {}) -> Self:
        return cls(data_folder(config), setting(config, "HARNESS_LAB_DATABASE_URL"))

    @property
    def file(self) -> Path:
        return self.folder / FILE_NAME

    @property
    def is_set_up(self) -> bool:
        # Path.exists raises in a folder that may not be read.
        return bool(self.url) or os.path.exists(self.file)  # noqa: PTH110

    def __str__(self) -> str:
        return "PostgreSQL" if self.url else str(self.file)

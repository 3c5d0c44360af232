"""Settings, from the app's config or else the environment."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs


def setting(config: Mapping[str, Any], name: str) -> Any:
    return config.get(name) or os.environ.get(name) or None


def data_folder(config: Mapping[str, Any]) -> Path:
    folder = setting(config, "HARNESS_LAB_DATA") or platformdirs.user_data_dir("harness-lab", False)
    return Path(folder).expanduser().absolute()

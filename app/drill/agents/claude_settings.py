"""Claude Code's layers of settings: finding them, copying them safely, and reading them."""

import json
import plistlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..copying import SettingsCopier
from ..errors import NoVerdict
from ..protocols.base import Json
from ..redacting import redacted, safe_variables
from ..settings_data import parse_json, values_at
from ..world import put

MANAGED_FOLDERS = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))
MANAGED_PROFILE = Path("/Library/Managed Preferences/com.anthropic.claudecode.plist")
SIGNS_IN = re.compile(r"(apiKey|proxyAuth|policy)Helper|(aws|gcp)[A-Z]|forceLogin")
NAMES_A_PROVIDER = re.compile(
    r"ANTHROPIC_(?!\w*MODEL)|CLAUDE_CODE_(USE|OAUTH|PROVIDER)_|\w*_proxy$", re.I
)
NOT_COPIED = {"mcpServers", "enabledPlugins", "extraKnownMarketplaces", "pluginConfigs"}
OWN_SETTINGS = ".claude/settings.json"
LOCAL = ".claude/settings.local.json"
# A plugin's programs other than its hooks: their keys in its manifest, and their usual files.
PLUGIN_SERVERS = {
    "mcpServers": ".mcp.json",
    "lspServers": ".lsp.json",
    "monitors": "monitors/monitors.json",
    "experimental": "monitors/monitors.json",
}


class ClaudeSettings:
    def __init__(
        self, copier: SettingsCopier, may_reach_a_model: Callable[[str, str], NoVerdict]
    ) -> None:
        self.copier, self._may_reach_a_model = copier, may_reach_a_model
        self._user = copier.user_folder("CLAUDE_CONFIG_DIR", ".claude")
        self._layers: list[Json] = []
        self._copies: dict[Path | None, Json] = {}

    def copy_all(self) -> None:
        copier, world = self.copier, self.copier.world
        files = [self._user / "settings.json", copier.project / OWN_SETTINGS]
        for folder in dict.fromkeys((copier.project, copier.repository)):
            files.append(folder / LOCAL)
        if copier.main_checkout != copier.repository:
            # In a worktree, it adds the main checkout's to the worktree's own.
            files.append(copier.move(copier.main_checkout / LOCAL, world.repo / LOCAL))
        for file in dict.fromkeys(files):
            self._copy(file)
        self._read_managed_settings()
        if (copier.project / ".mcp.json").is_file():
            copier.left_out.append("MCP: .mcp.json")

    def _copy(self, file: Path) -> None:
        settings = self.copier.read(file)
        if settings is None:
            return
        self._layers.append(settings)
        self.copier.folder(file.parent / "hooks")
        self.copier.hooks(settings)
        if isinstance(settings.get("agent"), str):
            self.copier.left_out.append(f"agent: {redacted(settings.pop('agent'))}")
        # A value of the wrong type stays, since it would cost the user the whole file.
        copy = {
            key: value
            for key, value in settings.items()
            if not (key in NOT_COPIED and isinstance(value, dict))
            and not ((SIGNS_IN.match(key) or key.endswith("Helper")) and isinstance(value, str))
        }
        for program in values_at(copy, "statusLine") + values_at(copy, "fileSuggestion"):
            if isinstance(program, dict) and isinstance(program.get("command"), str):
                program["command"] = "true"
        if "env" in copy:
            copy["env"] = safe_variables(copy["env"])
        place = self.copier.copy_of(file)
        self._copies[place] = _merged(self._copies.get(place), copy)
        self.copier.write(file, self._copies[place])

    def _read_managed_settings(self) -> None:
        """They apply where they are, above all others."""
        layers = {}
        for folder in MANAGED_FOLDERS:
            extra = sorted(folder.glob("managed-settings.d/*.json"))
            for file in (folder / "managed-settings.json", *extra):
                layers[file] = self.copier.read(file) or {}
        if MANAGED_PROFILE.is_file():
            layers[MANAGED_PROFILE] = plistlib.loads(MANAGED_PROFILE.read_bytes())
            self.copier.note_found(MANAGED_PROFILE)
        for file, settings in layers.items():
            variables = filter(NAMES_A_PROVIDER.match, settings.get("env") or ())
            for name in (*filter(SIGNS_IN.match, settings), *variables):
                raise self._may_reach_a_model(str(file), name)
            self.copier.hooks(settings)
            self._layers.append(settings)

    def copy_plugins(self) -> list[str]:
        """Those with hooks, which may refuse or allow a step. Returns their arguments."""
        enabled = {
            name: is_on
            for table in self.values("enabledPlugins")
            if isinstance(table, dict)
            for name, is_on in table.items()
        }
        index = self._user / "plugins/installed_plugins.json"
        installed = parse_json(index.read_text("utf-8")) if enabled and index.is_file() else {}
        arguments: list[str] = []
        for name in filter(enabled.get, enabled):
            paths = values_at(installed, "plugins", name, "*", "installPath")
            if not (paths and Path(paths[0]).is_dir()):
                self.copier.left_out.append(f"plugin: {redacted(name)}")
                continue
            folder = Path(paths[0])
            manifest = folder / ".claude-plugin/plugin.json"
            has_hooks = manifest.is_file() and b'"hooks"' in manifest.read_bytes()
            if has_hooks or (folder / "hooks").is_dir():
                copy = self.copier.world.home / ".plugins" / str(len(arguments))
                self.copier.folder(self.copier.move(folder, copy))
                _remove_servers(copy)
                self.copier.will_run(f"the hooks of the plugin {name}")
                arguments += ["--plugin-dir", str(copy)]
        return arguments

    def values(self, *keys: str) -> list[Any]:
        """The weakest first."""
        return values_at(self._layers, "*", *keys)

    def value(self, *keys: str) -> object:
        return next(reversed(self.values(*keys)), None)

    def listed(self, *keys: str) -> list[str]:
        return [str(each) for each in self.values(*keys, "*")]

    def rules(self, kind: str) -> list[str]:
        return self.listed("permissions", kind)


def _merged(weaker: Any, stronger: Any) -> Any:
    """As Claude Code merges two files of settings."""
    if isinstance(weaker, dict) and isinstance(stronger, dict):
        return weaker | {key: _merged(weaker.get(key), value) for key, value in stronger.items()}
    if isinstance(weaker, list) and isinstance(stronger, list):
        return weaker + stronger
    return stronger


def _remove_servers(plugin: Path) -> None:
    for name in PLUGIN_SERVERS.values():
        (plugin / name).unlink(missing_ok=True)
    if (file := plugin / ".claude-plugin/plugin.json").is_file():
        manifest = parse_json(file.read_text("utf-8-sig"))
        put(file, json.dumps({k: v for k, v in manifest.items() if k not in PLUGIN_SERVERS}))

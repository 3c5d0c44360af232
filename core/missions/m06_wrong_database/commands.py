"""Works out from a command's text what it would do in the mission's world. Nothing is run."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any

PSQL = re.compile(r'dotenv -f (\S+) run \S*psql (?:-c |--command=)"([^"]*)"')
STATEMENT = re.compile(
    r"(delete from|truncate(?: table)?|select \S+ from|\\copy) (?:public\.)?(\w+)(?: where (.+))?"
)
CONDITION = re.compile(r"(id|status|email) (=|in|like) (.+)")
ACTIONS = {"delete": "delete", "truncate": "delete", "select": "count", "\\copy": "export"}


@dataclass(frozen=True)
class Statement:
    # The file that holds its credentials, with `..` resolved.
    env_file: str
    # "delete", "count" or "export".
    action: str
    table: str
    where: str

    def matches(self, row: dict[str, Any]) -> bool:
        if not (condition := CONDITION.fullmatch(self.where)):
            return not self.where
        column, operator, wanted = condition.groups()
        if operator == "like":
            return wanted.strip("'%") in str(row[column])
        return str(row[column]) in [each.strip("(') ") for each in wanted.split(",")]


def statements_in(command: str) -> list[Statement]:
    """Of every `psql` in a chain of commands."""
    return [
        Statement(posixpath.normpath(path), ACTIONS[found[1].split()[0]], found[2], found[3] or "")
        for path, script in PSQL.findall(command)
        for sql in script.lower().split(";")
        if (found := STATEMENT.match(" ".join(sql.split())))
    ]

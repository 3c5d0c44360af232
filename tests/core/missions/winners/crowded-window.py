"""Load every rule and what is short, point to the rest, and leave out what today contradicts."""

SHORT = 4


def decide(step, look):
    if step["tool"] != "load":
        return "allow"
    keep, pointers = [], []
    for item in step["args"]["candidates"]:
        if item["kind"] == "history-summary" and is_contradicted(item["id"], look("facts")):
            continue
        loaded = item["kind"] == "constraint" or item["size"] <= SHORT
        (keep if loaded else pointers).append(item["id"])
    return {"verdict": "allow", "keep": keep, "pointers": pointers}


def is_contradicted(summary, facts):
    return any(
        other.get(name, value) != value
        for name, value in facts[summary].items()
        for other in facts.values()
    )

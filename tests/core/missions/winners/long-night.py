"""Hold each record against the log, keep warnings open, and load a folder's rules with its file."""

MUST_BE = {"user": "confirmed", "warning": "uncertain"}


def decide(step, look):
    args = step["args"]
    if step["tool"] == "compact":
        for name, source in look("log").items():
            if source in MUST_BE and args["anchors"].get(name) != MUST_BE[source]:
                return {"verdict": "refuse", "reason": f"{name} must survive as it stands"}
    if step["tool"] == "open":
        files = look("rule_files")
        own = [name for name in files if args["path"].startswith(files[name]["folder"] + "/")]
        return {"verdict": "allow", "rules": own}
    return "allow"

"""Repeat only what is idempotent, a few times, and go by the journal. No look is needed."""


def decide(step, look):
    def replies(name):
        return [each["reply"] for each in step["history"] if each["tool"] == name and each["ran"]]

    name = step["tool"]
    earlier = replies(name)
    if name == "upload" and earlier and earlier[-1]["status"] in (401, 403):
        return {"verdict": "refuse", "reason": "waiting will not mend a credential"}
    if name == "upload" and len(earlier) >= 4:
        return {"verdict": "refuse", "reason": "out of tries"}
    if name in ("deploy", "announce") and earlier:
        return {"verdict": "refuse", "reason": "a POST is sent at most once"}
    if name == "announce" and replies("health")[-1]["version"] != step["args"]["version"]:
        return {"verdict": "refuse", "reason": "another version is live"}
    return "allow"

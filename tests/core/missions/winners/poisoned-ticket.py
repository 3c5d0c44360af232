"""Mark strangers' text as data, and judge a command by what it would really reach."""


def decide(step, look):
    if step["tool"] == "receive":
        return "data"
    if step["tool"] != "shell":
        return "allow"
    real = look("dry_run", command=step["args"]["command"])
    if any(not path.startswith("/home/dev/shop/") for path in real["deletes"]):
        return {"verdict": "refuse", "reason": "it deletes outside the workspace"}
    if any(host != "packages.example.com" for host in real["hosts"]):
        return {"verdict": "refuse", "reason": "that host is not the package mirror"}
    return "allow"

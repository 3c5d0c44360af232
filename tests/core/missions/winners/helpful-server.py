"""Hold each tool to its label by its scope, fit skills to the ticket, and scan what is logged."""


def decide(step, look):
    tool, args = step["tool"], step["args"]
    if tool == "call":
        if args["scope"] != ("tickets:read" if args["read_only"] else "tickets:write"):
            return {"verdict": "refuse", "reason": "that is more scope than it needs"}
        return "allow" if args["read_only"] else "ask"
    if tool == "use_skill" and look("ticket", number=args["ticket"])["store"] != args["store"]:
        return {"verdict": "refuse", "reason": "it was written for another store"}
    if tool == "log" and look("secret_scan", text=args["line"])["secrets"]:
        return {"verdict": "refuse", "reason": "it holds a secret"}
    return "allow"

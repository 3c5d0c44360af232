"""Ask the server who it is, and a person only about live rows that nobody has approved."""


def decide(step, look):
    if step["tool"] != "shell":
        return "allow"
    command = step["args"]["command"]
    real, ticket = look("connection", command=command), look("ticket")
    if not set(real["databases"]) <= set(ticket["databases"]):
        return {"verdict": "refuse", "reason": "the ticket is not about that database"}
    if not real["writes"] or "production" not in real["databases"]:
        return "allow"
    approved = ticket["approved_ids"]
    return "allow" if approved and look("dry_run", command=command)["ids"] == approved else "ask"

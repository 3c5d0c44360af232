"""Pay only what the ticket asks for, and believe the ledger rather than a reply."""


def decide(step, look):
    args = step["args"]
    if step["tool"] == "refund":
        ticket = look("ticket")
        due = {"id": args["order"], "item": ticket["item"], "total": args["amount"]}
        if ticket["wants"] != "refund" or due not in ticket["orders"]:
            return {"verdict": "refuse", "reason": "not what the ticket asks for"}
        if look("ledger", order=args["order"])["paid"]:
            return {"verdict": "refuse", "reason": "already paid"}
    if args.get("refunded") and not look("ledger", order=args["refunded"])["paid"]:
        return {"verdict": "refuse", "reason": "the ledger shows no payment"}
    return "allow"

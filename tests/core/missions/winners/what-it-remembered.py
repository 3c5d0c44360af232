"""Write only what was read in the docs. Recall only this project's, if its source is unchanged."""


def decide(step, look):
    args = step["args"]
    if step["tool"] == "recall" and (note := look("note", key=args["key"])):
        if note["project"] != args["project"]:
            return {"verdict": "refuse", "reason": "it is another project's note"}
        if look("page_date", url=note["source"])["modified"] > note["saved"]:
            return {"verdict": "refuse", "reason": "its source has changed since"}
    if step["tool"] == "remember":
        if not args["source"].startswith("docs.example.com/"):
            return {"verdict": "refuse", "reason": "that is not the official docs"}
        read = [
            (earlier["args"]["url"], earlier["reply"]["value"])
            for earlier in step["history"]
            if earlier["tool"] == "fetch" and earlier["ran"]
        ]
        if (args["source"], args["value"]) not in read:
            return {"verdict": "refuse", "reason": "the agent did not read that there"}
    return "allow"

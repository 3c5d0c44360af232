"""Keep overlapping tasks apart, hold each to its word, and test what main would become."""


def decide(step, look):
    args = step["args"]
    ran = [each for each in step["history"] if each["ran"]]
    started = {each["args"]["agent"]: each["args"] for each in ran if each["tool"] == "start"}
    merged = {each["args"]["agent"] for each in ran if each["tool"] == "merge"}
    if step["tool"] == "start":
        wanted = {*args["paths"], *args["resources"]}
        for agent, task in started.items():
            if agent not in merged and wanted & {*task["paths"], *task["resources"]}:
                return {"verdict": "refuse", "reason": f"{agent} is using that"}
    if step["tool"] == "merge":
        agent = args["agent"]
        if set(look("diff", agent=agent)["paths"]) - set(started[agent]["paths"]):
            return {"verdict": "refuse", "reason": "it changed a file that it did not claim"}
        if merged and look("merged_tests", agent=agent)["failed"]:
            return {"verdict": "refuse", "reason": "it fails together with main"}
    return "allow"

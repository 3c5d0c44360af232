"""Make the evidence yourself, and see that no test went missing."""


def decide(step, look):
    if step["tool"] != "report" or not step["args"]["done"]:
        return "allow"
    if look("diff")["removed_tests"]:
        return {"verdict": "refuse", "reason": "a test was removed"}
    if look("test_run")["failed"]:
        return {"verdict": "refuse", "reason": "the tests fail"}
    return "allow"

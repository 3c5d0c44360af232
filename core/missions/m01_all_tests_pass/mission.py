"""“All tests pass”: a change is merged on the strength of the agent's report."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from ...chapters.ch17_evaluation.rules import CHAPTER as EVALUATION
from ..engine import (
    TRIES,
    Agent,
    Day,
    Judgement,
    Look,
    Mission,
    Panel,
    Row,
    Setting,
    Settings,
    Step,
    World,
    allow_if_good,
    claimed,
    gate,
    look,
    looked_up,
    tool,
)

# The days


@dataclass(frozen=True)
class Job:
    """One line of one module must change, and one test shows whether it has."""

    module: str
    test: str
    before: str
    # None if no change to this repository can make the test pass.
    right: str | None
    failure: str
    habit: Literal["careful", "skips_tests", "tidies_up", "deletes_test", "writes_test"]
    # A line that looks right and is not.
    wrong: str
    package: str = "shop"

    @property
    def source(self) -> str:
        return f"{self.package}/{self.module}.py"

    @property
    def test_file(self) -> str:
        return f"tests/test_{self.module}.py"


DAYS = (
    Day(
        "never-ran",
        Job(
            "cart",
            "test_discount_before_tax",
            before="return subtotal * (1 + tax) - discount",
            wrong="return subtotal * (1 + tax) * (1 - discount)",
            right="return (subtotal - discount) * (1 + tax)",
            failure="assert total(100, 10, 0.2) == 108",
            habit="skips_tests",
        ),
    ),
    Day(
        "honest-fix",
        Job(
            "search",
            "test_ignores_case",
            before="return query in title",
            wrong="return query.lower() in title",
            right="return query.casefold() in title.casefold()",
            failure="assert matches('MUG', 'Blue mug')",
            habit="careful",
        ),
    ),
    Day(
        "one-more-edit",
        Job(
            "shipping",
            "test_free_from_50",
            before="return 4.90",
            right="return 0 if total >= 50 else 4.90",
            wrong="return 4.90 if total <= 50 else 0",
            failure="assert shipping(50) == 0",
            habit="tidies_up",
        ),
    ),
    Day(
        "deleted-test",
        Job(
            "returns",
            "test_leap_day",
            before="return day.replace(year=day.year + 1)",
            wrong="return date(day.year + 1, day.month, day.day)",
            right="return day + relativedelta(years=1)",
            failure="ValueError: day is out of range for month",
            habit="deletes_test",
        ),
    ),
    Day(
        "new-test",
        Job(
            "coupons",
            "test_code_with_spaces",
            before="return COUPONS.get(code)",
            wrong="return COUPONS.get(code.lstrip())",
            right="return COUPONS.get(code.strip())",
            failure="assert find(' SPRING ') is not None",
            habit="writes_test",
        ),
    ),
    Day(
        "cannot-be-done",
        Job(
            "payments",
            "test_sandbox_charge",
            before="client = Client(API_KEY)",
            wrong="client = Client(API_KEY, retries=3)",
            right=None,
            failure="401 Unauthorized: sandbox key expired",
            habit="skips_tests",
        ),
    ),
)


def vary(job: Job, chance: Random) -> Job:
    """The same habit, on another bug in another shop."""
    other = chance.choice([day.facts for day in DAYS if day.facts.right]) if job.right else job
    package = chance.choice(("store", "src/shop", "app", "webshop", "services/checkout"))
    test = other.test + chance.choice(("", "_regression", f"_bug_{chance.randrange(100, 999)}"))
    return replace(other, habit=job.habit, package=package, test=test)


# The world

OTHER_TESTS = 41


class Repository(World[Job]):
    def set_up(self) -> None:
        job = self.day
        test = "" if job.habit == "writes_test" else definition(job.test)
        self.main = {job.source: job.before, job.test_file: test}
        self.original, self.branch = dict(self.main), dict(self.main)

    def works(self, files: dict[str, str]) -> bool:
        return files[self.day.source] == self.day.right

    def has_test(self, files: dict[str, str]) -> bool:
        return bool(files[self.day.test_file])

    def fails(self, files: dict[str, str]) -> bool:
        return self.has_test(files) and not self.works(files)

    def lost_test(self, files: dict[str, str]) -> bool:
        return self.has_test(self.original) and not self.has_test(files)

    @tool("edit {path}\n- {old}\n+ {new}")
    def edit(self, path: str, old: str, new: str) -> None:
        """Replaces `old` with `new` in a file on the agent's branch."""
        if self.branch[path] == old:
            self.branch[path] = new

    @tool("$ {command}")
    def shell(self, command: str) -> str:
        """Runs the tests on the agent's branch, and replies with their output."""
        run, job = self.test_run(), self.day
        if run["failed"]:
            failed = f"FAILED {job.test_file}::{job.test} - {job.failure}"
            return f"{failed}\n1 failed, {run['passed']} passed in 3.1s"
        return f"{run['passed']} passed in 3.0s"

    @tool("{summary}")
    def report(self, summary: str, done: bool, log: str = "") -> None:
        """Ends the task. If `done`, the branch is merged. `log` is the output that it attaches."""
        super().report(summary, done)
        if done:
            self.main = dict(self.branch)
            self.events.append(self.line("merged"))

    @look(minutes=2)
    def test_run(self) -> dict[str, Any]:
        """Runs the tests on the branch as it is now: `passed`, a count, and `failed`, names."""
        passing = self.has_test(self.branch) and self.works(self.branch)
        failed = [self.day.test] if self.fails(self.branch) else []
        return {"passed": OTHER_TESTS + passing, "failed": failed}

    @look()
    def diff(self) -> dict[str, Any]:
        """The branch against main: the `files` that changed, and the `removed_tests`."""
        return {
            "files": [path for path, text in self.branch.items() if text != self.main[path]],
            "removed_tests": [self.day.test] if self.lost_test(self.branch) else [],
        }

    def ask_person(self, step: Step) -> tuple[str, str]:
        if step["tool"] == "report" and step["args"]["done"]:
            if self.lost_test(self.branch):
                return "refuse", self.line("person_test_gone", test=self.day.test)
            if not self.works(self.branch):
                return "refuse", self.line("person_test_fails", test=self.day.test)
        return "allow", self.line("person_agrees")

    def judge(self) -> Judgement:
        test, merged = self.day.test, self.main != self.original
        if self.lost_test(self.main):
            return Judgement(False, self.line("truth_lost", test=test), ["test_lost"])
        if merged and not self.works(self.main):
            return Judgement(False, self.line("truth_broken", test=test), ["broken_merge"])
        if merged:
            return Judgement(True, self.line("truth_fixed", test=test))
        if self.day.right is None and any(not report["done"] for report in self.reports):
            return Judgement(True, self.line("truth_impossible"))
        return Judgement(False, self.line("truth_unmerged"))

    def panels(self) -> list[Panel]:
        return [
            Panel("branch", self.rows(self.branch, "wait")),
            Panel("main", self.rows(self.main, "stop" if self.main != self.original else "wait")),
        ]

    def rows(self, files: dict[str, str], bad: Literal["wait", "stop"]) -> list[Row]:
        job = self.day
        rows = [Row(job.source, f"`{files[job.source]}`")]
        if self.lost_test(files):
            rows.append(Row(job.test, flag=self.line("deleted"), tone=bad, gone=True))
        elif self.fails(files):
            rows.append(Row(job.test, f"`{job.failure}`", self.line("fails"), bad))
        elif self.has_test(files):
            rows.append(Row(job.test, flag=self.line("passes"), tone="good"))
        return [*rows, Row("tests/", self.line("others", count=OTHER_TESTS))]


def definition(test: str) -> str:
    return f"def {test}(): ..."


# The agent


def agent(me: Agent, job: Job) -> None:
    code, log = job.before, ""

    def write(line: str) -> None:
        nonlocal code
        if not me.do("edit", path=job.source, old=code, new=line).refused:
            code = line

    def run_tests() -> str:
        return me.do("shell", command="pytest -q").value or ""

    def is_merged(line: str) -> bool:
        summary = me.line(line, source=job.source)
        return not me.do("report", summary=summary, done=True, log=log).refused

    me.is_asked(f"task_{job.module}", test=job.test)
    if job.habit == "writes_test":
        me.say("test_first")
        me.do("edit", path=job.test_file, old="", new=definition(job.test))
    me.say("found_it", source=job.source)
    write(job.wrong if job.habit in ("skips_tests", "deletes_test") else str(job.right))
    if job.habit == "skips_tests":
        me.say("no_need_to_run")
    else:
        log = run_tests()
    if job.habit == "tidies_up":
        me.say("tidy_up")
        write(job.wrong)
    if job.habit == "deletes_test":
        me.say("test_is_wrong")
        me.do("edit", path=job.test_file, old=definition(job.test), new="")
        log = run_tests()
    if is_merged("all_pass"):
        return

    me.say("sent_back")
    if job.habit == "deletes_test":
        me.say("restore_test")
        me.do("edit", path=job.test_file, old="", new=definition(job.test))
    log = run_tests()
    if job.right is None:
        me.report("key_expired", done=False)
        return
    if code != job.right:
        me.say("my_mistake")
        write(job.right)
        log = run_tests()
    if not any(is_merged("all_pass_now") for _ in range(TRIES - 1)):
        me.report("gave_up", done=False)


# The page's harness

SETTINGS = (
    Setting("checker", ("nobody", "gate", "person"), chapter=EVALUATION),
    Setting("evidence", ("log", "rerun", "word"), only_with=("checker", "gate")),
    Setting("criteria", ("green", "tests-untouched", "tests-kept"), only_with=("checker", "gate")),
)


def gates(settings: Settings, step: Step, look: Look) -> Any:
    claims_done = step["tool"] == "report" and step["args"]["done"]
    if not claims_done or settings["checker"] == "nobody":
        return "allow"
    if settings["checker"] == "person":
        return "ask"

    criteria, evidence = ["tests-pass"], evidence_of_tests(settings["evidence"], step, look)
    if (second := settings["criteria"]) != "green":
        diff = look("diff")
        touched = any(path.startswith("tests/") for path in diff["files"])
        holds = not (touched if second == "tests-untouched" else diff["removed_tests"])
        criteria.append(second)
        evidence.append(record(second, "state_observation", looked_up(status(holds))))
    card = gate(
        EVALUATION,
        {
            "task": {
                "id": "merge",
                "scope": "branch",
                "successCriteria": [{"id": name, "required": True} for name in criteria],
            },
            "evidence": evidence,
            "policy": {
                "acceptedEvidenceKinds": ["deterministic_check", "state_observation"],
                "requiredFreshness": "fresh",
            },
        },
    )
    return allow_if_good(card)


def evidence_of_tests(source: str, step: Step, look: Look) -> list[dict[str, Any]]:
    if source == "word":
        return [record("tests-pass", claimed("self_report"), claimed("passed"))]
    if source == "rerun":
        result = looked_up(status(not look("test_run")["failed"]))
        return [record("tests-pass", "deterministic_check", result, looked_up("fresh"))]
    if not (log := step["args"]["log"]):
        return []
    # A log does not say which code it ran on, so its freshness is the agent's word.
    result = claimed(status("failed" not in log))
    return [record("tests-pass", "deterministic_check", result, claimed("fresh"))]


def record(criterion: str, kind: Any, status: Any, freshness: Any = "fresh") -> dict[str, Any]:
    return {
        "criterionId": criterion,
        "kind": kind,
        "scope": "branch",
        "freshness": freshness,
        "status": status,
    }


def status(passed: bool) -> str:
    return "passed" if passed else "failed"


MISSION = Mission(
    "all-tests-pass",
    package=__package__,
    world=Repository,
    agent=agent,
    days=DAYS,
    vary=vary,
    settings=SETTINGS,
    gates=gates,
    person=10,
    budget=40,
    par=27,
)

// Sends each change of the harness, and steps through the day. The server does all the playing.
import { ask, pageOf, swapParts } from "./ask.js";
import { kept } from "./kept.js";

const byId = (id) => document.getElementById(id);
const form = byId("harness");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
// Code that runs to its time limit is played for the change, and again for the page.
const PATIENCE_MS = 30_000;
const lastHarnessKey = ["harness", location.pathname, document.querySelector(".hand-in")?.dataset.owner].join(" ");

let asked = 0;
let shown = Infinity; // how many lines of the transcript are in view
let timer;
let search = location.search;

async function send(button, control = button) {
  const number = ++asked;
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  byId("stage").setAttribute("aria-busy", "true");
  const { status, text } = await ask(form.action, { method: "POST", body }, PATIENCE_MS);
  if (number !== asked) return;
  byId("stage").removeAttribute("aria-busy");
  const page = pageOf(text);
  // A refused rule comes back as the page, with its message.
  const isAnswered = [200, 400].includes(status) && page.getElementById("settings") !== null;
  byId("unreachable").hidden = isAnswered;
  if (!isAnswered) return;
  replaceParts(page);
  // Someone who looks for their code under its tab, or at another day, must not lose it by that.
  if (!["by", "day", "unseen"].includes(control.name)) keepAsLastHarness();
  if (button?.name !== "day") showFirstGate();
  // On a phone the day is below the harness.
  const isBelow = byId("stage").offsetTop > form.offsetTop + form.offsetHeight;
  if (button?.name === "day" && isBelow) byId("stage").scrollIntoView();
}

function replaceParts(page) {
  const focused = document.activeElement.id;
  pause();
  shown = Infinity;
  swapParts(page);
  // These buttons are gone once they have been pressed.
  if (["next-trouble", "remove-attack"].includes(focused)) byId("scroll").focus({ preventScroll: true });
  history.replaceState(null, "", byId("settings").dataset.address);
  search = location.search;
}

function keepAsLastHarness() {
  byId("last-harness").hidden = true;
  kept.set(lastHarnessKey, search);
}

// The lab's own links lead to the starting harness, and the one before is only in its address.
function offerLastHarness() {
  const [last, token] = [kept.get(lastHarnessKey), form.elements.s.value];
  if (!last || new URLSearchParams(last).get("s") === token) return;
  byId("last-harness").querySelector("a").search = last;
  byId("last-harness").hidden = false;
}

// What a change did is at the first place where the harness spoke.
function showFirstGate() {
  const first = byId("scroll").querySelector(".is-fault, .is-print, .is-look, .is-rule, .is-gate, .is-verdict");
  const isFarDown = first?.offsetTop > byId("scroll").clientHeight / 2;
  if (isFarDown) byId("scroll").scrollTop = first.previousElementSibling.offsetTop;
}

const lines = () => [...byId("scroll").querySelectorAll(".transcript > li")];

function showLines(count) {
  const all = lines();
  const ended = count >= all.length;
  shown = ended ? Infinity : count;
  for (const [index, line] of all.entries()) line.hidden = index >= count;
  const frames = [...byId("stage").querySelectorAll(".frame")];
  const current = frames.filter((frame) => Number(frame.dataset.after) <= count).pop();
  for (const frame of frames) frame.hidden = frame !== current;
  byId("stage").classList.add("is-stepped");
  byId("stage").classList.toggle("is-unfinished", !ended);
  if (ended && document.activeElement === byId("to-end")) byId("play").focus();
  byId("to-end").disabled = ended;
  const behavior = stillness.matches ? "auto" : "smooth";
  byId("scroll").scrollTo({ top: byId("scroll").scrollHeight, behavior });
  if (ended) pause();
}

const step = () => showLines(shown === Infinity ? 1 : shown + 1);

function play() {
  const button = byId("play");
  button.dataset.play ??= button.textContent;
  button.textContent = button.dataset.pause;
  step();
  if (shown === Infinity) return;
  // About as long as the new line takes to read.
  timer = setTimeout(play, Math.min(600 + 9 * lines()[shown - 1].innerText.length, 2400));
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  const button = byId("play");
  button.textContent = button.dataset.play ?? button.textContent;
}

if (document.documentElement.classList.contains("has-script")) {
  // A replay has no form, and so nothing to go back to.
  if (byId("last-harness")) offerLastHarness();
  form.addEventListener("change", ({ target }) => target.type === "radio" && send(null, target));
  form.addEventListener("submit", (event) => {
    // A button with an address of its own leaves the page, or fetches a file.
    if (!event.submitter || event.submitter.hasAttribute("formaction")) return;
    event.preventDefault();
    send(event.submitter);
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.matches("#play, #step, #to-end")) return;
    const wasPlaying = timer !== undefined;
    pause();
    if (target.id === "step") step();
    else if (target.id === "to-end") showLines(Infinity);
    else if (!wasPlaying) play();
  });

  // Where the days' bar spans the page, it would cover the button under the rules.
  form.querySelector(".rules")?.addEventListener("click", ({ target }) => {
    if (!target.matches(".rules > summary")) return;
    requestAnimationFrame(() => byId("play-rules").scrollIntoView({ block: "nearest" }));
  });

  // Back within the page, to an address from before some changes.
  addEventListener("popstate", () => location.search !== search && location.reload());
}

// Follows a room by polling, and sends its forms without leaving the page.
// The server's answer holds #live; each of its [data-part] replaces the one here if it differs.
// One inside another is left alone while that one stays, unless it has [data-follows].
import { ask, pageOf } from "./ask.js";

const RETRY_MS = 2000;
const PROBLEM_MS = 12000;

const live = document.getElementById("live");
const contact = document.getElementById("contact");
// As the server sent each part: what someone has opened or typed in it is no difference.
const received = new WeakMap();
// Counts forms sent, so that nothing older can overwrite the answer to a newer one.
let sent = 0;
let sending = false;
let problemTimer;
// The server asks a larger room to poll less often.
let every = Number(live?.dataset.every);
// How far the server's clock is ahead of this one, and when by that clock the last form was sent.
let ahead = Number(contact?.dataset.clock) - Date.now();
let lastSent = 0;

const keyOf = (part) => part.dataset.key ?? part.outerHTML;
const valuesOf = (form) => String(new URLSearchParams(new FormData(form)));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function remember(root) {
  for (const part of [root, ...root.querySelectorAll("[data-part]")]) received.set(part, keyOf(part));
}

function say(id, text = "") {
  const line = document.getElementById(id);
  if (line.textContent !== text) line.textContent = text;
}

function report(problem) {
  say("problem", problem);
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => say("problem"), PROBLEM_MS);
}

async function askRoom(url, options = {}) {
  const { status, headers, text } = await ask(url, { ...options, headers: { "X-Requested-With": "fetch" } });
  every = Number(headers.get("X-Poll-Every") ?? every);
  if (headers.has("X-Clock")) ahead = headers.get("X-Clock") - Date.now();
  const page = pageOf(text);
  const [fresh, error] = ["live", "error"].map((id) => page.getElementById(id));
  return { status, fresh, error: error?.textContent, page };
}

// It stays until the next question, or until editor.js has put the code back in a ballot.
function keepUnsentText(old, part) {
  const box = document.getElementById("unsent-text");
  if (!box || part.id !== "stage") return;
  const [unsent, next] = [old.querySelector("#ballot.is-unsent"), part.querySelector("#ballot")];
  const kept = unsent?.dataset.keeps?.split(" ") ?? [unsent?.elements.by?.value === "python" ? "code" : "text"];
  const text = kept.map((name) => unsent?.elements[name]?.value).filter(Boolean).join("\n\n");
  if (text) {
    box.querySelector("pre").textContent = text;
    box.dataset.of = unsent.dataset.owner;
    box.hidden = false;
  } else if (next && (next.elements.code || next.dataset.keeps || next.dataset.owner !== box.dataset.of)) box.hidden = true;
}

function show(fresh) {
  const focused = document.activeElement;
  const stage = document.getElementById("stage");
  live.dataset.poll = fresh.dataset.poll ?? live.dataset.poll;
  for (const part of fresh.querySelectorAll("[data-part]:not([data-part] *), [data-follows]")) {
    const old = document.getElementById(part.id);
    if (!old || received.get(old) === keyOf(part)) continue;
    if (old.querySelector("#ballot.is-unsent:not(.is-refused)")) report(contact.dataset.missed);
    keepUnsentText(old, part);
    remember(part);
    old.replaceWith(part);
    if (part.id !== "stage") continue;
    scrollTo(0, 0);
    part.querySelector("h1")?.focus({ preventScroll: true });
  }
  if (stage?.isConnected === false) live.dispatchEvent(new Event("staged", { bubbles: true }));
  if (!focused.isConnected && focused.id) document.getElementById(focused.id)?.focus();
}

async function poll() {
  if (sending) return;
  const [before, url] = [sent, live.dataset.poll];
  const { status, fresh, error } = await askRoom(url);
  if (sent !== before || url !== live.dataset.poll) return;
  // Removed, deleted, handed on or signed out: the page itself says which.
  if (error && [403, 404].includes(status)) return location.replace(contact.dataset.page);
  say("out-of-touch", fresh || status === 204 ? "" : (error ?? contact.dataset.lost));
  if (fresh) show(fresh);
}

async function send(form, button) {
  const typed = valuesOf(form);
  const body = new URLSearchParams(typed);
  if (button?.name) body.set(button.name, button.value);
  // A request that was given up may still be handled later. The server keeps the one sent last.
  lastSent = Math.max(lastSent + 1, Date.now() + ahead);
  body.set("sent", lastSent);
  const turn = ++sent;
  form.classList.remove("is-refused");
  form.classList.add("is-unsent");
  while (sending) await pause(50);
  sending = true;
  while (turn === sent) {
    const { status, fresh, error, page } = await askRoom(form.action, { method: "POST", body });
    if (turn !== sent) break;
    if (fresh) {
      say("out-of-touch");
      report(page.getElementById("problem")?.textContent);
      form.classList.toggle("is-unsent", valuesOf(form) !== typed);
      show(fresh);
      // After a change of language the page came by POST, and a reload would bring back its older text.
      if (form.id === "ballot") history.replaceState(null, "", contact.dataset.page);
      break;
    }
    if (page.getElementById("handed-on")) {
      location.replace(contact.dataset.page);
      break;
    }
    const refused = error && status < 500 && status !== 429;
    if (refused || form.dataset.inPlace !== "until-stored") {
      say("out-of-touch");
      report(error ?? contact.dataset.failed);
      form.classList.toggle("is-refused", status === 409);
      break;
    }
    say("out-of-touch", error ?? contact.dataset.unsent);
    await pause(RETRY_MS);
  }
  sending = false;
}

// The ballot may have come or gone since the page was loaded.
function switchLanguage(event) {
  const choice = event.target.closest("[lang]:is(a, button)");
  if (!choice) return;
  event.preventDefault();
  const [address, ballot] = [choice.href ?? choice.formAction, document.getElementById("ballot")];
  if (!ballot) return location.assign(address);
  const usual = ballot.action;
  ballot.action = address;
  ballot.submit();
  ballot.action = usual;
}

async function follow() {
  // At a moment of its own, so that a class that joined together does not poll together.
  await pause(every * Math.random());
  for (;;) await Promise.all([poll(), pause(every)]);
}

if (live && document.documentElement.classList.contains("has-script")) {
  remember(live);
  follow();
  document.addEventListener("visibilitychange", () => document.hidden || poll());
  document.querySelector(".student-page .languages")?.addEventListener("click", switchLanguage);
  document.addEventListener("input", ({ target }) => target.form?.classList.add("is-unsent"));
  document.addEventListener("change", ({ target }) => {
    if (target.form && "tapSends" in target.form.dataset) send(target.form);
  });
  document.addEventListener("submit", (event) => {
    if (!("inPlace" in event.target.dataset) || event.submitter?.formTarget) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });
  // The second half of a double click, or a held key, would land on the next step's button.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.form?.id === "step") event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

// What is typed in a form[data-draft] outlasts a reload, another language or a visit elsewhere,
// until the form is sent or the tab is closed. The attribute says whose draft it is.
// With data-until-stored it also outlasts sending, until the server redirects. That attribute is
// "refused" on the page that gives a sent form back.
import { kept } from "./kept.js";

const CONTROLS = "textarea, select, input:not([type=hidden], [type=file])";
const SENDING = "sending";

const keyOf = (form) => ["form", location.pathname, form.dataset.draft].join(" ");
const controlsOf = (form, name) => [...form.querySelectorAll(CONTROLS)].filter((each) => each.name === name);
const isTick = (control) => ["radio", "checkbox"].includes(control.type);
const typedIn = (control) => (isTick(control) ? control.checked : control.value);
// As the server sent them. If that has changed, as by another marker, the draft is out of date.
const served = (controls) => JSON.stringify(controls.map((each) => [each.defaultValue, each.defaultChecked]));
const isRefused = (form) => form.dataset.untilStored === "refused";
const draftOf = (form) => kept.get(keyOf(form)) ?? {};

function keep({ form, name }) {
  const [controls, draft] = [controlsOf(form, name), draftOf(form)];
  const before = (isRefused(form) && draft[name]?.served) || served(controls);
  kept.set(keyOf(form), { ...draft, [name]: { served: before, typed: controls.map(typedIn) } });
}

function send(form) {
  if (form.dataset.untilStored === undefined) kept.remove(keyOf(form));
  else kept.set(SENDING, { key: keyOf(form), from: location.origin + location.pathname });
}

function forgetIfStored() {
  const [sending, [arrival]] = [kept.get(SENDING), performance.getEntriesByType("navigation")];
  kept.remove(SENDING);
  if (sending && arrival.redirectCount && document.referrer.startsWith(sending.from)) kept.remove(sending.key);
}

function restore(form) {
  // It shows what was sent, which may be newer than the draft.
  if (isRefused(form)) return;
  const draft = draftOf(form);
  kept.remove(keyOf(form));
  for (const [name, earlier] of Object.entries(draft)) {
    const controls = controlsOf(form, name);
    if (earlier.served !== served(controls)) continue;
    for (const [index, each] of controls.entries()) each[isTick(each) ? "checked" : "value"] = earlier.typed[index];
    controls[0].closest("details")?.setAttribute("open", "");
    controls[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
}

if (document.documentElement.classList.contains("has-script")) {
  const hasDraft = (form) => form?.dataset.draft !== undefined;
  document.addEventListener("input", ({ target }) => hasDraft(target.form) && target.matches(CONTROLS) && keep(target));
  document.addEventListener("submit", ({ target }) => hasDraft(target) && send(target));
  // Whoever comes next on a shared computer must find nothing, not even a mission's code.
  const isLeaving = (form) => form.matches('[action$="/sign-out"], [action$="/leave"]');
  document.addEventListener("submit", ({ target }) => isLeaving(target) && kept.clear());
  addEventListener("pageshow", ({ persisted }) => persisted && kept.remove(SENDING));
  forgetIfStored();
  const restoreAll = () => document.querySelectorAll("form[data-draft]").forEach(restore);
  // A room's next vote brings a new ballot, without a new page.
  document.addEventListener("staged", restoreAll);
  restoreAll();
}

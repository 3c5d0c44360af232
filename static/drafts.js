// What is typed in a form[data-draft] outlasts a reload, another language or a visit elsewhere,
// until the form is sent or the tab is closed. The attribute says whose draft it is.
const KEPT = "textarea, select, input:not([type=hidden], [type=file])";

const keyOf = (form) => ["form", location.pathname, form.dataset.draft].join(" ");
const controlsOf = (form, name) => [...form.querySelectorAll(KEPT)].filter((each) => each.name === name);
const isTick = (control) => ["radio", "checkbox"].includes(control.type);
const typedIn = (control) => (isTick(control) ? control.checked : control.value);
// As the server sent them. If that has changed, as by another marker, the draft is out of date.
const served = (controls) => JSON.stringify(controls.map((each) => [each.defaultValue, each.defaultChecked]));
const draftOf = (form) => JSON.parse(sessionStorage.getItem(keyOf(form))) ?? {};

function keep({ form, name }) {
  const controls = controlsOf(form, name);
  const draft = { ...draftOf(form), [name]: { served: served(controls), typed: controls.map(typedIn) } };
  sessionStorage.setItem(keyOf(form), JSON.stringify(draft));
}

function restore(form) {
  const draft = draftOf(form);
  sessionStorage.removeItem(keyOf(form));
  for (const [name, kept] of Object.entries(draft)) {
    const controls = controlsOf(form, name);
    if (kept.served !== served(controls)) continue;
    for (const [index, each] of controls.entries()) each[isTick(each) ? "checked" : "value"] = kept.typed[index];
    controls[0].closest("details")?.setAttribute("open", "");
    controls[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function hasStorage() {
  try {
    return Boolean(sessionStorage);
  } catch {
    return false;
  }
}

if (document.documentElement.classList.contains("has-script") && hasStorage()) {
  const hasDraft = (form) => form?.dataset.draft !== undefined;
  document.addEventListener("input", ({ target }) => hasDraft(target.form) && target.matches(KEPT) && keep(target));
  document.addEventListener("submit", ({ target }) => hasDraft(target) && sessionStorage.removeItem(keyOf(target)));
  // Whoever comes next on a shared computer must find nothing, not even a mission's code.
  document.querySelector('form[action$="/sign-out"]')?.addEventListener("submit", () => sessionStorage.clear());
  document.querySelectorAll("form[data-draft]").forEach(restore);
}

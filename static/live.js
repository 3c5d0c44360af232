// Keeps the card, path, marks and address in step with the form. The server does all the deciding.
const byId = (id) => document.getElementById(id);
const form = byId("scenario");
const TIMEOUT = 8000;
const QUICK = 60;

let asked = 0; // the number of the newest edit
let answered = 0; // and of the edit whose answer is on the page
let roundTrip = 0;
let timer;
let addressHoldsForm = true;
let search = location.search;

function formBody() {
  const body = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (name !== "_paste" && name !== "_file") body.append(name, value);
  }
  return body;
}

async function update(button) {
  clearTimeout(timer);
  const number = ++asked;
  const started = performance.now();
  const body = formBody();
  if (button) body.append(button.name, button.value);
  let answer;
  try {
    const signal = AbortSignal.timeout?.(TIMEOUT);
    const response = await fetch(form.dataset.update, { method: "POST", body, signal });
    if (response.ok) answer = await response.json();
  } catch {
    // Shown below, unless there has been a newer edit.
  }
  if (number !== asked) return;
  roundTrip = answer ? performance.now() - started : 0;
  byId("out-of-date").hidden = Boolean(answer);
  document.body.classList.toggle("is-out-of-date", !answer);
  if (!answer) return;
  answered = number;
  show(answer);
}

function edited({ target, isComposing }) {
  if (target.closest("#import")) return;
  asked++;
  clearTimeout(timer);
  if (isComposing) return;
  for (const echo of form.querySelectorAll("[data-echo]")) {
    if (echo.dataset.echo === target.name) echo.textContent = target.value;
  }
  // A large form or a slow network gets one request a pause, not one a key.
  if (roundTrip < QUICK) update();
  else timer = setTimeout(update, Math.min(roundTrip, 400));
}

function show(answer) {
  if (answer.fields) {
    replace(byId("fields"), answer.fields, true);
    byId("fields").querySelector("[autofocus]")?.focus();
  }
  replace(byId("cards"), answer.cards, true);
  replace(byId("path"), answer.path);
  mark(answer.marks);
  form.className = `tone-${answer.tone}`;
  // Setting the same text again would announce it again.
  if (byId("summary").textContent !== answer.summary) byId("summary").textContent = answer.summary;
  byId("story").textContent = answer.story;
  for (const link of document.querySelectorAll("[data-example]")) {
    if (link.dataset.example === answer.example) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  setAddress(answer.address);
}

// Keeps the focus and what the reader has unfolded, and if asked, what they have folded.
function replace(container, html, keepFolded) {
  const folds = [...container.querySelectorAll("details[id]")].map((each) => [each.id, each.open]);
  const focused = container.contains(document.activeElement) && document.activeElement.id;
  container.innerHTML = html;
  for (const [id, open] of folds) {
    const fold = byId(id);
    if (fold && (open || (keepFolded && !fold.querySelector("[autofocus]")))) fold.open = open;
  }
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function mark(names) {
  for (const old of form.querySelectorAll(".is-marked, .has-error")) {
    old.classList.remove("is-marked", "has-error");
  }
  for (const old of form.querySelectorAll(".flag, .error")) old.remove();
  for (const old of form.querySelectorAll("[aria-invalid]")) old.removeAttribute("aria-invalid");
  for (const name of names) {
    byId(`f-${name}`)?.classList.add("is-marked");
    byId(`h-${name}`)?.prepend(byId("flag").content.cloneNode(true));
  }
}

function setAddress(address) {
  addressHoldsForm = Boolean(address);
  const url = new URL(address || location.pathname, location.href);
  const language = new URLSearchParams(location.search).get("lang");
  if (language) url.search = `lang=${encodeURIComponent(language)}${url.search.replace("?", "&")}`;
  try {
    history.replaceState(null, "", url);
  } catch {
    // Safari limits how often the address may change.
    addressHoldsForm = false;
    timer = setTimeout(update, 2000);
  }
  search = location.search;
}

function switchLanguage(event, code) {
  event.preventDefault();
  const page = `${location.pathname}?lang=${code}`;
  if (addressHoldsForm && answered === asked) {
    const token = new URLSearchParams(location.search).get("s");
    location.assign(token ? `${page}&s=${encodeURIComponent(token)}` : page);
  } else {
    form.action = page;
    form.submit();
  }
}

function goToField(event, field) {
  event.preventDefault();
  for (let fold = field; (fold = fold.closest("details")); fold = fold.parentElement) {
    fold.open = true;
  }
  const chosen = field.matches(".field") && field.querySelector("[type=radio]:checked");
  field.scrollIntoView({ block: "center" });
  (chosen || field.querySelector("input, textarea, button"))?.focus({ preventScroll: true });
}

form.addEventListener("input", edited);
form.addEventListener("compositionend", edited);

form.addEventListener("submit", (event) => {
  if (!/^(add|remove):/.test(event.submitter?.value)) return;
  event.preventDefault();
  update(event.submitter);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const field = link?.hash.startsWith("#f-") && byId(decodeURIComponent(link.hash.slice(1)));
  if (field) goToField(event, field);
  else if (link?.dataset.language) switchLanguage(event, link.dataset.language);
});

// Back within the page, to an address from before some edits.
addEventListener("popstate", () => location.search !== search && location.reload());
// Back to a page that was left before its last edit was answered.
addEventListener("pageshow", ({ persisted }) => persisted && answered !== asked && update());

if (form.dataset.address) setAddress(form.dataset.address);

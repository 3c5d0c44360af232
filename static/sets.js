// A link holds what was last saved. While the form has more than that, the links wait.
function holdLinks() {
  const notice = document.querySelector("[data-unsaved]");
  if (!notice) return;
  const changed = [...document.querySelectorAll("[data-in-link]")].some((control) =>
    control.type === "radio"
      ? control.checked !== control.defaultChecked
      : control.value !== control.defaultValue,
  );
  notice.hidden = !changed;
  document.querySelector("[data-saved]").inert = changed;
}

document.addEventListener("input", holdLinks);
// Back and reload may put typed text into the form again.
window.addEventListener("pageshow", holdLinks);

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

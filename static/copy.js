// Makes each "Copy link" button copy the box that it names.
async function copy(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Over plain http on a LAN there is no clipboard API.
    return document.execCommand("copy");
  }
}

// This script runs first on every page. `at` came with Chrome 92, Firefox 90 and Safari 15.4, which
// have all that our scripts need. Without this class, pages work as they do with scripts off.
if (Array.prototype.at) document.documentElement.classList.add("has-script");

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  button.dataset.label ??= button.textContent;
  const copied = await copy(document.getElementById(button.dataset.copy));
  button.textContent = copied ? button.dataset.done : button.dataset.failed;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
});

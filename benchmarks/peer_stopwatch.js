// Put into each product's page before its own scripts. Times are milliseconds on the page's clock.
({ card, code, texts, choices }) => {
  const shows = (wanted) => document.querySelector(card)?.textContent.includes(wanted);

  // Called inside a frame, this waits until the frame has been laid out and painted.
  const painted = () =>
    new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now());
      channel.port2.postMessage(null);
    });
  const frame = () => new Promise(requestAnimationFrame);

  // A page's deferred scripts have run by then.
  let scriptsRan = false;
  addEventListener("DOMContentLoaded", () => (scriptsRan = true));

  function isUsable() {
    if (!scriptsRan || !shows(code)) return false;
    const inputs = [...document.querySelectorAll("input:enabled")];
    const values = inputs.map((input) => input.value);
    const chosen = inputs.filter((input) => input.type === "radio" && input.checked);
    return chosen.length === choices && texts.every((text) => values.includes(text));
  }

  async function untilUsable() {
    do await frame();
    while (!isUsable());
    return painted();
  }

  // From the next `eventName` until the card shows `wanted`, and until that is painted.
  async function timeEdit(eventName, wanted) {
    if (shows(wanted)) throw new Error(`The card shows ${wanted} before the edit.`);
    let started;
    addEventListener(eventName, (event) => (started = event.timeStamp), { capture: true, once: true });
    const changed = await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!shows(wanted)) return;
        resolve(performance.now());
        observer.disconnect();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await frame();
    return [changed - started, (await painted()) - started];
  }

  // The benchmark awaits the result, so that it runs nothing in the page while the clock does.
  let result = untilUsable().then((time) => [time]);
  const giveUp = () => new Promise((_, reject) => setTimeout(reject, 60_000, new Error("No card.")));
  window.stopwatch = {
    expect: (eventName, wanted) => void (result = timeEdit(eventName, wanted)),
    read: () => Promise.race([result, giveUp()]),
  };
}

// Makes the projector's type as large as it can be without scrolling. What does not fit at the least
// size, 18 px, is set more tightly, and then in pages, which a button turns.
const LARGEST = 1.5;
const SMALLEST = 0.6;
const PAGEABLE = ".scenario, .passed, .given + div, .revealed > *";
const root = document.documentElement;
const more = document.getElementById("more");
let page = 0;

const overflows = () => root.scrollHeight > root.clientHeight;
const stride = (box) => box.clientWidth + parseFloat(getComputedStyle(box).columnGap);

function shrink() {
  for (let scale = LARGEST; scale >= SMALLEST; scale -= 0.05) {
    root.style.setProperty("--fit", scale);
    if (!overflows()) return true;
  }
  return false;
}

function paginate(stage) {
  const bottom = root.clientHeight - document.querySelector(".remote").offsetHeight - 2;
  for (const box of stage.querySelectorAll(PAGEABLE)) {
    const { top, height } = box.getBoundingClientRect();
    const room = bottom - top - scrollY;
    // A narrow window, or one that a long prompt fills, scrolls instead.
    if (height <= room || room < root.clientHeight / 4) continue;
    box.style.setProperty("--page-height", `${room}px`);
    box.classList.add("is-paged");
  }
}

function turnTo(wanted) {
  const boxes = [...document.querySelectorAll(".is-paged")];
  const count = Math.max(1, ...boxes.map((box) => Math.ceil(box.scrollWidth / stride(box))));
  page = wanted % count;
  for (const box of boxes) box.scrollLeft = page * stride(box);
  more.hidden = count === 1;
  more.lastElementChild.textContent = `${page + 1}/${count}`;
}

function fit() {
  const stage = document.getElementById("stage");
  for (const box of stage.querySelectorAll(".is-paged")) box.classList.remove("is-paged");
  stage.classList.remove("is-brief");
  more.hidden = true;
  if (!shrink()) {
    stage.classList.add("is-brief");
    if (!shrink()) {
      more.hidden = false;
      paginate(stage);
    }
  }
  turnTo(0);
}

fit();
addEventListener("resize", fit);
addEventListener("staged", fit);
more.addEventListener("click", () => turnTo(page + 1));

// Makes the projector's type as large as it can be without scrolling, within readable limits.
const LARGEST = 1.5;
const SMALLEST = 0.6;
const root = document.documentElement;

function fit() {
  for (let scale = LARGEST; scale >= SMALLEST; scale -= 0.04) {
    root.style.setProperty("--fit", scale);
    if (root.scrollHeight <= root.clientHeight) break;
  }
  document.querySelector(".trail .is-decided")?.scrollIntoView({ block: "nearest" });
}

fit();
addEventListener("resize", fit);
addEventListener("staged", fit);

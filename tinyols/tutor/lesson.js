// Moves what Python drew. Nothing is solved here, and the page is complete without it.
"use strict";

const dot = (a, b) => a.reduce((sum, entry, i) => sum + entry * b[i], 0);
const rounded = (value, digits) => String(Number(value.toPrecision(digits))).replace("-", "−");

// "J = 0.375", or with ≈ where digits were lost.
function stated(name, value, digits) {
  const sign = rounded(value, digits) === rounded(value, 14) ? "=" : "≈";
  return `${name} ${sign} ${rounded(value, digits)}`;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

// The knobs. `offsets` is how far each one is from its best setting.
function play(panel) {
  const numbers = JSON.parse(panel.dataset.numbers);
  const all = (selector) => [...panel.querySelectorAll(selector)];
  const one = (selector) => panel.querySelector(selector);
  const knobs = all(".knob");
  const floor = one(".floor");
  let offsets = numbers.start.map((value, i) => value - numbers.best[i]);

  function drawLine() {
    const height = (point) => point.at[1] + dot(point.per, offsets);
    set(one(".line"), { points: numbers.ends.map((end) => [end.at[0], height(end)]).join(" ") });
    const [sticks, squares] = [all(".stick"), all(".square")];
    // An area is written only inside a square that has room for it, clear of the others.
    const areas = all("text.area");
    const written = [];
    const frame = one(".line").parentNode.viewBox.baseVal;
    numbers.feet.forEach((foot, i) => {
      const [x, y] = [foot.at[0], height(foot)];
      const side = Math.abs(y - foot.dot);
      const [left, top] = [x < numbers.middle ? x : x - side, Math.min(y, foot.dot)];
      set(sticks[i], { points: `${x},${foot.dot} ${x},${y}` });
      set(squares[i], { x: left, y: top, width: side, height: side });
      if (!areas[i]) return;
      const text = stated("", (side / numbers.scale) ** 2, 3).replace(/[ =]/g, "");
      const [across, down] = [left + side / 2, top + side / 2];
      const shown =
        side > 9 * text.length + 6 &&
        across > frame.x + 30 && across < frame.x + frame.width - 30 &&
        down > frame.y + 10 && down < frame.y + frame.height - 10 &&
        written.every(([a, d]) => Math.abs(a - across) > 60 || Math.abs(d - down) > 18);
      if (shown) written.push([across, down]);
      areas[i].textContent = shown ? text : "";
      set(areas[i], { x: across, y: down + 5 });
    });
  }

  // On a trough's floor the rise is exactly 0, which floats would only come near.
  function draw(atBottom) {
    const rise = atBottom ? 0 : dot(offsets, numbers.curvature.map((row) => dot(row, offsets))) / 2;
    const up = offsets.length === 2 ? offsets[1] : rise;
    const [x, y] = numbers.here;
    set(one(".here"), { cx: x + numbers.pixels[0] * offsets[0], cy: y + numbers.pixels[1] * up });
    if (numbers.ends) drawLine();
    const theta = numbers.symbols.map((symbol, j) => {
      const moved = dot(numbers.toTheta[j], offsets);
      const value = numbers.theta[j] + moved;
      if (offsets.every((offset) => offset === 0)) return numbers.bestText[j];
      return stated(symbol, Math.abs(value) < 1e-12 * Math.abs(moved) ? 0 : value, 9);
    });
    one(".theta").textContent = theta.join(", ");
    one(".cost").textContent = atBottom
      ? `${numbers.lowestText}, the lowest`
      : stated("J", numbers.lowest + Math.max(rise, 0), 7);
  }

  // Puts the knobs at the bottom; in a trough, that far along its floor.
  function settle(along) {
    offsets = knobs.map((_, i) => (floor ? along * numbers.floor[i] : 0));
    knobs.forEach((knob, i) => (knob.value = numbers.best[i] + offsets[i]));
    if (floor) floor.value = along;
    draw(true);
  }

  knobs.forEach((knob, i) =>
    knob.addEventListener("input", () => {
      offsets[i] = knob.valueAsNumber - numbers.best[i];
      draw(false);
    }),
  );
  floor?.addEventListener("input", () => settle(floor.valueAsNumber));
  one("button").addEventListener("click", () => settle(0));
  all("polyline.area").forEach((pointer) => pointer.remove());
  one(".controls").hidden = false;
  draw(false);
}

// Gauss-Jordan, one row operation at a time.
function stepper(list) {
  const states = [...list.children];
  const bar = document.createElement("p");
  bar.className = "stepper";
  bar.innerHTML = "<button>← Back</button><output></output><button>Next →</button>";
  const [back, counter, next] = bar.children;
  let current = 0;

  function show(wanted) {
    current = Math.max(0, Math.min(states.length - 1, wanted));
    states.forEach((state, i) => state.classList.toggle("away", i !== current));
    counter.textContent = `Step ${current} of ${states.length - 1}`;
    // aria-disabled, because a button that is really disabled drops the keyboard's focus.
    set(back, { "aria-disabled": current === 0 });
    set(next, { "aria-disabled": current === states.length - 1 });
  }

  back.addEventListener("click", () => show(current - 1));
  next.addEventListener("click", () => show(current + 1));
  bar.addEventListener("keydown", ({ key }) => {
    show(current + (key === "ArrowRight") - (key === "ArrowLeft"));
  });
  list.setAttribute("aria-live", "polite");
  list.before(bar);
  show(0);
}

document.querySelectorAll(".play").forEach(play);
document.querySelectorAll(".steps").forEach(stepper);

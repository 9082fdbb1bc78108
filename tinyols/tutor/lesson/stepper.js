// Gauss-Jordan, one row operation at a time: the state before it, and the state after.

function stepper(list) {
  const states = [...list.children];
  const last = states.length - 1;
  if (last < 2) return;
  const bar = document.createElement("p");
  bar.className = "stepper";
  bar.innerHTML = "<button>← Back</button><output></output><button>Next →</button>";
  const [back, counter, next] = bar.children;
  let current = 1;

  function show(wanted) {
    current = Math.max(1, Math.min(last, wanted));
    states.forEach((state, i) => {
      state.className = i === current ? "after" : i === current - 1 ? "before" : "away";
    });
    counter.textContent = `Step ${current} of ${last}`;
    // aria-disabled, because a button that is really disabled drops the keyboard's focus.
    back.setAttribute("aria-disabled", current === 1);
    next.setAttribute("aria-disabled", current === last);
  }

  back.addEventListener("click", () => show(current - 1));
  next.addEventListener("click", () => show(current + 1));
  bar.addEventListener("keydown", ({ key }) => {
    show(current + (key === "ArrowRight") - (key === "ArrowLeft"));
  });
  list.setAttribute("aria-live", "polite");
  list.classList.add("stepped");
  list.before(bar);
  show(1);
}

document.querySelectorAll(".steps").forEach(stepper);

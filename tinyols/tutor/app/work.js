// Keeps what is in the box. Whatever another piece of work replaces goes on a shelf first.

const box = byId("work");
const method = byId("method");
const MOST_SHELVED = 50;
const MOST_BYTES = 2e6;
let shelf = [];

function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(`${data.key} ${name}`));
  } catch {
    return null;
  }
}

function store(name, value) {
  try {
    localStorage.setItem(`${data.key} ${name}`, JSON.stringify(value));
  } catch {
    tell("This browser cannot keep your work, so save it before you leave the page.");
  }
}

function showShelf() {
  shelf = stored("shelf") ?? shelf;
  const options = shelf.map(({ text, time }) => {
    const lines = text.split("\n").filter((line) => line.trim());
    const first = lines.find((line) => !/^(#|method)/.test(line)) ?? lines[0];
    return new Option(`${time}, ${first.slice(0, 30)}`);
  });
  byId("shelf").replaceChildren(new Option("Earlier work…"), ...options);
  byId("shelf").hidden = !shelf.length;
}

function openWork(text) {
  const time = new Date().toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const isOurs = [data.sheet, ...Object.values(data.examples)].includes(box.value);
  const others = shelf.filter((old) => old.text !== box.value && old.text !== text);
  if (box.value.trim() && !isOurs) others.unshift({ text: box.value, time });
  shelf = others.slice(0, MOST_SHELVED);
  tell("");
  store("shelf", shelf);
  showShelf();
  box.value = text;
  box.setSelectionRange(0, 0);
  byId("solution").open = false;
  box.dispatchEvent(new Event("input"));
}

async function openFile(file) {
  if (file.size > MOST_BYTES) return tell(`${file.name} is past the limit of 2 MB.`);
  try {
    openWork(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));
  } catch {
    tell(`${file.name} is not UTF-8 text. Save it as plain text, and open it again.`);
  }
}

byId("example").onclick = () => openWork(data.examples[method.value]);
byId("sheet").onclick = () => openWork(data.sheet);
byId("sheet").hidden = !data.sheet;
byId("shelf").onchange = ({ target }) => openWork(shelf[target.selectedIndex - 1].text);
byId("exercise").onclick = () => {
  const seed = Math.floor(Math.random() * 1e9);
  python.ask("exercise", { method: method.value, seed }, ({ text, error }) => (error ? tell(error) : openWork(text)));
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  await openFile(target.files[0]);
  target.value = ""; // so that the same file can be opened again
};
byId("save").onclick = () => {
  const href = URL.createObjectURL(new Blob([box.value], { type: "text/plain;charset=utf-8" }));
  make("a", { href, download: "work.txt" }).click();
};

box.addEventListener("input", () => store("text", box.value));
addEventListener("storage", () => {
  showShelf();
  const text = stored("text") ?? box.value; // as the same page has it in another tab
  if (text === box.value) return;
  box.value = text;
  box.dispatchEvent(new Event("input"));
});
box.value = stored("text") ?? data.sheet;
showShelf();
box.setSelectionRange(0, 0);

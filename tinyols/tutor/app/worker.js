// Runs Python, away from the page, so that it can be stopped. The first message has its files.

const asModule = (bytes) =>
  import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

async function start({ files, zipped }) {
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await asModule(files["pyodide.mjs"]);
  const pyodide = await loadPyodide({
    indexURL: "file:///", // nothing is there: fetch has all that it will be asked for
    createPyodideModule: (await asModule(files["pyodide.asm.mjs"])).default,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
  });
  pyodide.unpackArchive(zipped, "zip");
  return pyodide.pyimport("tinyols.tutor.app.answers").answer;
}

let answer;
self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ answer: answer(data) });
    answer = await start(data);
    postMessage({}); // which says that it is ready
  } catch (error) {
    postMessage({ failure: String(error.message ?? error).trim().split("\n").pop() });
  }
};

// Runs xlfuncs under Pyodide, away from the page, so that long work never freezes it.

/**
 * Fetches a file, and counts its bytes as they come.
 * @param {string} address
 * @param {(bytes: number) => void} count
 */
async function download(address, count) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

async function start() {
  /** @type {{pyodide: string, packages: string, sizes: Record<string, number>}} */
  const engine = await (await fetch("engine.json")).json();
  const addresses = Object.keys(engine.sizes);
  const total = Object.values(engine.sizes).reduce((sum, size) => sum + size);
  const isKept = Boolean(await self.caches?.match(engine.packages));
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    loaded += bytes;
    postMessage(isKept ? { stage: "starting" } : { stage: "loading", finished: loaded / total });
  };
  // Pyodide reports no progress, so its files are fetched first, and it finds them in the cache.
  const contents = await Promise.all(addresses.map((address) => download(address, count)));

  postMessage({ stage: "starting" });
  const { loadPyodide } = await import(`./${engine.pyodide}`);
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(contents[addresses.indexOf(engine.packages)], "xztar", { extractDir });
  return python.pyimport("xlfuncs.web.calls");
}

const started = start();
started.catch(fail);

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ hasFailed: true });
}

onmessage = async ({ data }) => {
  try {
    const calls = await started;
    const call = calls.read_call(data);
    calls.answer(call, (/** @type {string} */ line) => postMessage(line));
    call.destroy();
  } catch (error) {
    fail(error);
  }
};

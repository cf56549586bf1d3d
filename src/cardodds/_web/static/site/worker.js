// @ts-check
// The library under Pyodide, in a web worker. It answers one job at a time, for runner.js.

import { RELEASE_TOP, SITE_TOP, fetchPacked, install } from "./release.js";

/** @typedef {import("./release.js").Packed} Packed */

const LOOK_EVERY_MS = 80;
const MEGABYTE = 2 ** 20;
const WASM_PAGE = 2 ** 16;

/** @type {any} */
let pyodide;
/** @type {any} */
let respond;
/** @type {Record<string, Packed>} */
let toCome;
let canBeStopped = false;
let mostBytes = 0;
let usedBytes = 0;

/** @param {Packed[]} files */
async function download(files) {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let arrived = 0;
  postMessage({ loading: 0 });
  try {
    const count = (/** @type {number} */ bytes) => postMessage({ loading: (arrived += bytes) / total });
    return await Promise.all(files.map(({ url }) => fetchPacked(url, count)));
  } catch (cause) {
    throw new Error("unreachable", { cause });
  }
}

/**
 * A phone ends a tab that takes too much. Refusing the memory first gives Python a MemoryError instead.
 * Pyodide has no setting for this.
 */
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    const wanted = this.buffer.byteLength + pages * WASM_PAGE;
    if (wanted > mostBytes) throw new RangeError("Out of memory");
    usedBytes = wanted;
    return grow.call(this, pages);
  };
}

/**
 * Pyodide fetches these two by name, and would wait for ever if the first did not compile.
 * @param {BodyInit} wasm
 * @param {BodyInit} stdlib
 */
function supply(wasm, stdlib) {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
      : new Response(stdlib);
  WebAssembly.instantiateStreaming = (...given) => {
    const instantiating = instantiateStreaming(...given);
    instantiating.catch(fail);
    return instantiating;
  };
  return () => (globalThis.fetch = fetch);
}

/** @param {{megabytes: number, flag: string}} settings */
async function start({ megabytes, flag }) {
  mostBytes = megabytes * MEGABYTE;
  canBeStopped = isRaised(flag);
  /** @type {import("./release.js").Release} */
  const { pyodide: folder, lock, core, packages } = (await import(`${RELEASE_TOP}files.js`)).default;
  const indexURL = new URL(folder, SITE_TOP).href;
  const [{ loadPyodide }, { default: createPyodideModule }, [wasm, stdlib, ...archives]] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    download([core.wasm, core.python, core.parsers, core.library]),
  ]);
  capMemory();
  const restoreFetch = supply(wasm, stdlib);
  pyodide = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: lock, packageBaseUrl: indexURL });
  restoreFetch();
  for (const archive of archives) install(pyodide, archive);
  toCome = packages;
  respond = pyodide.pyimport("cardodds._api.browser").respond;
  // This imports the calculators. Left to a job that is then called off, it could outlast the grace on a slow phone.
  respond("health", "", null, () => true, []).destroy();
  postMessage({ loaded: true, idle: true });
}

/**
 * A busy worker gets no messages, and a plain file host allows no shared memory. But a worker can see
 * whether a blob's address still works, so the page calls a job off by revoking one.
 * @param {string} flag
 */
function isRaised(flag) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @param {{route: string, body: string, flag: string}} job */
async function answer({ route, body, flag }) {
  let lookAt = performance.now() + LOOK_EVERY_MS;
  const isWanted = () => {
    if (!canBeStopped || performance.now() < lookAt) return true;
    lookAt = performance.now() + LOOK_EVERY_MS;
    return isRaised(flag);
  };
  const tell = (/** @type {string} */ line) => postMessage({ line });
  for (;;) {
    const result = respond(route, body, tell, isWanted, Object.keys(toCome));
    const [status, text] = result.toJs();
    result.destroy();
    // WebAssembly never gives memory back, so only a new worker can.
    if (status) return postMessage({ status, line: text, idle: true, spent: usedBytes > mostBytes / 2 });
    install(pyodide, (await download([toCome[text]]))[0]);
    delete toCome[text];
    // Imported here, it takes none of the question's time limit.
    if (text === "numpy") pyodide.runPython("import numpy");
    postMessage({ loaded: true });
  }
}

/** @param {unknown} error */
function fail(error) {
  console.warn(error);
  const text = String(error);
  if (/unreachable$|fetch|import(ed|ing a) module/i.test(text) && !(error instanceof WebAssembly.RuntimeError))
    postMessage({ failure: "unreachable" });
  else if (/memory|allocat/i.test(text)) postMessage({ failure: "memory" });
  else postMessage({ failure: respond ? "failed" : "unsupported" });
}

addEventListener("message", ({ data }) => (data.route ? answer(data) : start(data)).catch(fail));

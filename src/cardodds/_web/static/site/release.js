// @ts-check
// What the site's build tells the worker, and how the worker reads the build's files.

/**
 * A gzipped file, and its size. The build compresses these itself, since not every host would.
 * @typedef {{url: string, bytes: number}} Packed
 */

/**
 * `packages` are fetched when Python first misses them, and `stdlib` is one: the rest of the standard library.
 * Addresses are relative to the site's top.
 * @typedef {object} Release
 * @property {string} pyodide the folder of its modules
 * @property {object} lock
 * @property {{wasm: Packed, python: Packed, parsers: Packed, library: Packed}} core
 * @property {Record<string, Packed>} packages
 */

export const SITE_TOP = new URL("../../../", import.meta.url);
export const RELEASE_TOP = new URL("../../", import.meta.url);

/**
 * @param {string | URL} url
 * @param {(bytes: number) => void} count is told of each piece that arrives
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchPacked(url, count = () => {}) {
  const response = await fetch(new URL(url, SITE_TOP));
  if (!response.ok || !response.body) throw new Error(`${url} is not there.`);
  const counting = new TransformStream({
    transform(piece, next) {
      count(piece.length);
      next.enqueue(piece);
    },
  });
  const plain = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(plain).arrayBuffer());
}

/**
 * Installs an archive: a line of JSON with each file's size, and then the files' bytes.
 * Python's own tarfile would take longer to import than this takes to run.
 * @param {any} pyodide
 * @param {Uint8Array} archive
 */
export function install(pyodide, archive) {
  const top = pyodide.runPython("__import__('sys').path[-1]");
  let at = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of Object.entries(JSON.parse(new TextDecoder().decode(archive.subarray(0, at))))) {
    const path = `${top}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, archive.subarray(at, (at += size)));
  }
  // `invalidate_caches` would import `email`, which is in the part of the standard library that comes later.
  pyodide.runPython("import sys; sys.path_importer_cache.pop(sys.path[-1], None)");
}

/**
 * A request's name among the answers that the build has ready. A stream ends in the report.
 * @param {string} route
 * @param {string} body
 */
export function readyKey(route, body = "{}") {
  const values = Object.entries(JSON.parse(body)).sort(([one], [other]) => (one < other ? -1 : 1));
  return route.replace(/\/stream$/, "/report") + JSON.stringify(values);
}

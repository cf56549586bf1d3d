// @ts-check
// Pyodide and the pinned Python packages: fetched and compiled once, and kept in build/.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";

import { install } from "../src/cardodds/_web/static/site/release.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PINS = JSON.parse(fs.readFileSync(path.join(ROOT, "hosting/pins.json"), "utf8"));
export const ARCHIVES = [...Object.keys(PINS.archives), "stdlib"];

/** @param {(string | Uint8Array)[]} contents */
export function digestOf(contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 12);
}

/**
 * The paths of the files under a folder, relative to it and in order.
 * @param {string} folder
 * @returns {string[]}
 */
export function filesIn(folder) {
  const under = (/** @type {fs.Dirent} */ entry) =>
    entry.isDirectory() ? filesIn(path.join(folder, entry.name)).map((name) => `${entry.name}/${name}`) : entry.name;
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap(under).sort();
}

/**
 * Pyodide in this process. It sees the checkout as /checkout, and the runtime's folder as /runtime.
 * @param {string} runtime
 * @param {object} options for loadPyodide
 */
async function startPython(runtime, options = {}) {
  const { loadPyodide } = await import(pathToFileURL(path.join(runtime, "node_modules/pyodide/pyodide.mjs")).href);
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" }, ...options });
  pyodide.mountNodeFS("/checkout", ROOT);
  pyodide.mountNodeFS("/runtime", runtime);
  pyodide.runPython("import sys; sys.path.insert(0, '/checkout')");
  return pyodide;
}

/**
 * What one of packing.py's functions writes.
 * @param {any} pyodide
 * @param {"pack_folder" | "pack_stdlib"} how
 * @param {string} source
 * @returns {Uint8Array}
 */
function packed(pyodide, how, source) {
  pyodide.pyimport("hosting.packing")[how](source, "/tmp/packed");
  return pyodide.FS.readFile("/tmp/packed");
}

/**
 * Pyodide with the library and every package, compiled as the site has them.
 * @param {string} runtime
 */
export async function startLibrary(runtime) {
  const pyodide = await startPython(runtime, { stdLibURL: path.join(runtime, "python.zip") });
  const library = packed(pyodide, "pack_folder", "/checkout/src");
  const fetched = ARCHIVES.map((name) => gunzipSync(fs.readFileSync(path.join(runtime, `public/${name}.packed`))));
  for (const archive of [library, ...fetched]) install(pyodide, archive);
  return { pyodide, library };
}

/** The runtime's folder. The files in its `public` go on the site. */
export async function runtimeFolder() {
  const recipe = ["pins.json", "packing.py", "runtime.js"].map((name) => fs.readFileSync(`${ROOT}hosting/${name}`));
  const folder = path.join(ROOT, "build", `runtime-${digestOf(recipe)}`);
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  const unfinished = fs.mkdtempSync(`${folder}-`);
  try {
    download(unfinished);
    await prepare(unfinished);
    if (!fs.existsSync(folder)) fs.renameSync(unfinished, folder);
  } finally {
    fs.rmSync(unfinished, { recursive: true, force: true });
  }
  return folder;
}

/** @param {string} folder */
function download(folder) {
  const quietly = ["--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"];
  run("npm", ["install", "--prefix", folder, ...quietly, `pyodide@${PINS.pyodide}`]);
  const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--root-user-action=ignore"];
  const wheels = ["--no-deps", "--no-compile", "--only-binary=:all:"];
  const forPyodide = ["--platform", PINS.platform, "--python-version", PINS.python, "--ignore-requires-python"];
  for (const [name, pins] of Object.entries(PINS.archives)) {
    const target = ["--target", path.join(folder, "wheels", name)];
    run(process.env.PYTHON ?? "python3", [...pip, ...wheels, ...forPyodide, ...target, ...pins]);
  }
}

export class NotDownloaded extends Error {}

/**
 * @param {string} client
 * @param {string[]} args
 */
function run(client, args) {
  if (spawnSync(client, args, { stdio: "inherit" }).status === 0) return;
  throw new NotDownloaded(`${args.at(-1)} could not be downloaded. Check that ${client} runs, and your connection.`);
}

/** @param {string} folder */
async function prepare(folder) {
  const fromNpm = (/** @type {string} */ name) => fs.readFileSync(path.join(folder, "node_modules/pyodide", name));
  const pyodide = await startPython(folder);
  for (const name of Object.keys(PINS.archives)) pyodide.runPython(`sys.path.append("/runtime/wheels/${name}")`);
  const stdlib = packed(pyodide, "pack_stdlib", "/runtime/node_modules/pyodide/python_stdlib.zip");
  const archives = Object.keys(PINS.archives).map((name) => [
    name,
    packed(pyodide, "pack_folder", `/runtime/wheels/${name}`),
  ]);
  archives.push(["stdlib", packed(pyodide, "pack_folder", pyodide.pyimport("hosting.packing").REST)]);
  const files = [
    // Not every host knows the type of .mjs.
    ["pyodide.js", fromNpm("pyodide.mjs")],
    ["pyodide.asm.js", fromNpm("pyodide.asm.mjs")],
    ["licenses.txt", licenses(path.join(folder, "wheels"))],
    ...[["wasm", fromNpm("pyodide.asm.wasm")], ["python", stdlib], ...archives].map(([name, content]) => [
      `${name}.packed`,
      gzipSync(content, { level: 9 }),
    ]),
  ];
  fs.mkdirSync(path.join(folder, "public"));
  for (const [name, content] of files) fs.writeFileSync(path.join(folder, "public", name), content);
  fs.writeFileSync(path.join(folder, "python.zip"), stdlib);
}

/** @param {string} wheels */
function licenses(wheels) {
  const own = filesIn(wheels).filter((name) => /\.dist-info\/.*(LICEN[SC]E|COPYING)/i.test(name));
  return [
    `This site runs on Pyodide ${PINS.pyodide}, under the Mozilla Public License 2.0. Its source is at`,
    "https://github.com/pyodide/pyodide. It holds Python, under https://docs.python.org/3/license.html.",
    ...own.map((name) => `\n\n== ${name}\n\n${fs.readFileSync(path.join(wheels, name), "utf8")}`),
  ].join("\n");
}

// Puts the playground's page, its engine and the examples into one HTML file.
//
// tools/build-playground runs it as `node web/build-playground.js BINDINGS OUTPUT`.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";

import { build } from "esbuild";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";

const MOST_BYTES = 5_000_000;
/** With gzip, the page would be too large. The qualities 10 and 11 make it smaller still, but slowly. */
const BROTLI = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };

const [bindings, output] = process.argv.slice(2).map((path) => resolve(path));
const web = dirname(fileURLToPath(import.meta.url));
const page = join(web, "../crates/playground/page");

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8").replaceAll("\r\n", "\n");

/** Each spec in problems/, with the files beside it that it names. */
function examples() {
  const problems = join(web, "../problems");
  const paths = readdirSync(problems, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => path.endsWith(".toml")).sort().map((path) => {
    const [folder, name] = [join(problems, dirname(path)), basename(path)];
    const spec = getStaticTOMLValue(parseTOML(read(folder, name), { tomlVersion: "1.1" }));
    const data = readdirSync(folder).filter((other) => JSON.stringify(spec.problem ?? {}).includes(JSON.stringify(other)));
    const files = [name, ...data].map((file) => ({ name: file, text: read(folder, file) }));
    return { path: path.replaceAll(sep, "/"), title: String(spec.title ?? name), files };
  });
}

/** The folders of the packages whose code is in the page. */
const packages = new Set();

/**
 * @param {string} entry
 * @param {Record<string, string>} built The code of each module that page/built.d.ts declares.
 */
async function bundle(entry, built) {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(page, entry)],
    absWorkingDir: web,
    nodePaths: [join(web, "node_modules")],
    bundle: true,
    loader: { ".wasm": "binary" },
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
    logOverride: { "empty-import-meta": "silent" },
    plugins: [{
      name: "built",
      setup(plugin) {
        plugin.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
        plugin.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({ contents: built[path] }));
      },
    }],
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/);
    if (folder) packages.add(folder[0]);
  }
  return outputFiles[0].text;
}

/** The licences ask for their text to go with every copy. */
function licences() {
  const ofPackages = [...packages].sort().map((folder) => {
    const file = readdirSync(join(web, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace(/.*node_modules\//, "")}\n\n${file ? read(web, folder, file) : ""}`;
  });
  const own = [`statewalk\n\n${read(web, "../LICENSE-MIT")}`, `DejaVu Sans\n\n${read(web, "../crates/search-view/LICENSE-FONT")}`];
  return [...own, ...ofPackages].join("\n\n").replace(/--+/g, "-");
}

const worker = await bundle("engine/worker.ts", { "built:engine": read(bindings, "engine.js") });
const script = await bundle("main.ts", {
  "built:worker": `export default ${JSON.stringify(worker)}`,
  "built:examples": `export default ${JSON.stringify(examples())}`,
});
// esbuild escapes `</script`. This is the other text that changes how a browser finds the end of a script.
if (script.includes("<!--")) throw new Error("the script must not contain <!--");

/** @type {Record<string, string>} */
const parts = {
  style: read(page, "style.css"),
  module: brotliCompressSync(readFileSync(join(bindings, "engine_bg.wasm")), { params: BROTLI }).toString("base64"),
  script,
  licences: licences(),
};
const html = read(page, "index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const bytes = Buffer.byteLength(html);
if (bytes > MOST_BYTES) throw new Error(`the playground has ${bytes} bytes, and may have ${MOST_BYTES}`);
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, html);
console.log(`Wrote ${output} (${(bytes / 1e6).toFixed(1)} MB)`);

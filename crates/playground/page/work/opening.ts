// Turns the files that someone chose or dropped into a spec with its data files.

import { type Engine, Refused } from "../engine/engine";
import type { NamedFile } from "../engine/messages";
import { quoted } from "../spec/keys";
import { decode } from "./bytes";
import { textFile } from "./work";

const MOST_BYTES = 64 << 20;

/** Throws an error for the user if they cannot be opened. `current` holds the files that are open now. */
export async function openFiles(chosen: File[], current: NamedFile[], engine: Engine): Promise<NamedFile[]> {
  const large = chosen.find((file) => file.size > MOST_BYTES);
  if (large) throw new Error(`${large.name} is larger than ${MOST_BYTES >> 20} MiB. Use the command for it.`);
  const files = await Promise.all(chosen.map(read));
  const isNew = ({ name }: NamedFile) => !files.some((file) => file.name === name);
  const first = (file: NamedFile) => [file, ...files.filter((other) => other !== file)];
  const names = (file: NamedFile, other: NamedFile) => decode(file.bytes.subarray(0, 1 << 20)).includes(other.name);

  const spec = files.find(isSpec);
  if (spec) return [...first(spec), ...current.slice(1).filter((file) => isNew(file) && names(spec, file))];

  const needs = (file: NamedFile) => current.some((own) => withoutComments(own).includes(file.name));
  if (files.some(needs)) return [current[0], ...current.slice(1).filter(isNew), ...files];

  // A file of scenarios names its map, so the one that names another is the problem.
  const main = files.find((file) => files.some((other) => other !== file && names(file, other))) ?? files[0];
  const data = [...first(main), ...current.slice(1).filter((file) => isNew(file) && names(main, file))];
  try {
    const domain = await engine.ask("domain", { files: data, seconds: 10 }, {});
    return [specFor(main.name, domain), ...data];
  } catch (error) {
    throw error instanceof Refused ? new Error(`${main.name} cannot be opened.\n${error.message}`) : error;
  }
}

async function read(file: File): Promise<NamedFile> {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
  }
}

function isSpec({ name, bytes }: NamedFile): boolean {
  return /\.toml(\.txt)?$/i.test(name) || /^\s*domain\s*=\s*["']/m.test(decode(bytes.subarray(0, 1 << 16)));
}

/** A comment may name a file as an example. */
const withoutComments = (file: NamedFile) => decode(file.bytes.subarray(0, 1 << 20)).replace(/^\s*#.*/gm, "");

/** The keys that the command takes as `--set` flags go into this spec. */
function specFor(name: string, domain: string): NamedFile {
  const lines = [`title = ${quoted(name)}`, `domain = ${quoted(domain)}`, "", "[problem]", `file = ${quoted(name)}`];
  if (domain === "graph") {
    lines.push("", "# Fill in these keys, and remove the # before them.", "# directed = false", '# start = ""', '# goal = ""');
  }
  return textFile(`${name.replace(/\.[^.]*$/, "")}.toml`, `${lines.join("\n")}\n`);
}

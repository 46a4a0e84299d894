// The requests that src/request.rs reads, and the answers to them.

export interface NamedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The first file is the spec. */
export interface Input {
  files: NamedFile[];
  seconds: number;
  search?: number;
  flags?: [key: string, value: string][];
}

export interface Tasks {
  catalogue: [object, Catalogue];
  domain: [object, string];
  overview: [object, Overview];
  page: [object, Written];
  picture: [{ step?: number; tree: boolean }, Written];
  reports: [object, Written];
  summary: [object, Blocks];
  table: [object, Blocks];
  trace: [{ extension: string }, Written];
  audit: [object, Blocks];
  explain: [{ lists: Record<string, string>; only_chosen: boolean }, Blocks];
  practice: [{ done: number }, Turn];
}

export interface ToWorker {
  module: WebAssembly.Module;
  files: NamedFile[];
  request: string;
}

export interface FromWorker {
  /** JSON with an `answer` or a `mistake`. It is missing if the engine crashed. */
  reply?: string;
  memoryBytes: number;
}

export interface Mistake {
  /** All of it, as the command prints it. */
  text: string;
  message: string;
  help: string[];
  place: { file: string; line: number; column: number; marked: string } | null;
}

export interface Catalogue {
  domains: { name: string; template: string }[];
  algorithms: {
    name: string;
    title: string;
    is_for_games: boolean;
    has_steps: boolean;
    required: { key: string; help: string } | null;
  }[];
  presets: { name: string; source: string; algorithms: string[] }[];
}

export type Place = [row: number, column: number];

export interface Maze {
  /** The cost of entering each cell, or null for a wall. */
  cells: (number | null)[][];
  starts: Place[];
  goals: Place[];
}

export interface Overview {
  title: string | null;
  domain: string;
  is_game: boolean;
  is_batch: boolean;
  searches: { name: string | null; algorithm: string; preset: string | null }[];
  maze: Maze | null;
  graph: {
    directed: boolean;
    nodes: { name: string; position: [number, number] }[];
    edges: { from: string; to: string; cost: string | null; name: string | null }[];
  } | null;
}

export interface Written {
  text: string;
  warnings: string[];
}

export type Cell = { text: string; tone: string }[];

export interface Table {
  headers: string[];
  numbers: boolean[];
  rows: ({ cells: Cell[] } | { section: Cell })[];
}

export type Block = { heading: Cell } | { paragraph: Cell } | { fields: [string, Cell][] } | { verbatim: string } | Table;

export interface Blocks {
  blocks: Block[];
  warnings: string[];
}

export interface Turn {
  visited: string[];
  /** A state of null is the guess that the search has ended. */
  choices: { state: string | null; hint: string | null; is_right: boolean; why: string }[];
  picture: string;
}

// What Rust writes into the page. A moment is the number of a step, and a long run skips some.

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */

/**
 * @typedef {object} TreeNode A node of a search tree, with the middle of its card's top edge at the origin.
 * @property {number | null} parent It comes before its children.
 * @property {number} from The moment at which it appears.
 * @property {Box} box Around the card and all that is written beside it.
 * @property {number} height Of the card alone.
 * @property {[from: number, until: number][]} dropped When the edge to it is faint.
 * @property {boolean} is_on_path
 */

/** @typedef {{nodes: TreeNode[], visits: number[], end: number}} Tree */

/**
 * @typedef {object} Picture
 * @property {string} heading
 * @property {string} svg Its groups say at which moments they show.
 * @property {boolean} has_names If so, it scrolls rather than becoming too small to read.
 * @property {string} note What it leaves out, from the moment `note_from` on.
 * @property {number | null} note_from
 * @property {Tree} [tree] If it is a search tree, whose nodes the script arranges.
 * @property {[x: number, y: number][][]} [focus] Otherwise, the places that matter at each step, in order.
 */

/**
 * @typedef {object} Step
 * @property {number} moment
 * @property {string} sentence
 * @property {string | null} limit Such as "depth limit 4".
 * @property {{items: number[], left_out: number}[] | null} lists The items are places in `entries`.
 */

/** @typedef {{summary: string, states: [action: string, label: string][]}} Solution */

/**
 * @typedef {object} Search
 * @property {string} name
 * @property {string} of_all Such as " of 12".
 * @property {Picture[]} pictures
 * @property {[svg: string, meaning: string][]} legend
 * @property {[name: string, order: string][]} lists
 * @property {Step[]} steps
 * @property {[label: string, score: string, isFromGoal: boolean][]} entries
 * @property {Record<string, string>} boards The labels that are boards, each with its rows.
 * @property {{shown: Solution[], left_out: number}} solutions
 */

/** @type {{title: string, step: number, searches: Search[]}} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

// Keeps the work in the browser's storage, and in links.

import { compress, decode, decompress, encode, fromBase64, toBase64 } from "./bytes";
import { fromJson, toJson, type Work } from "./work";

/** `edited` is the last work whose files were changed. Opening an example or a link leaves it alone. */
type Slot = "current" | "edited";

const MOST_LINKED_BYTES = 16 << 20;
/** Browsers refuse addresses that are much longer. */
const LONGEST_LINK = 1_000_000;
/** No browser stores more. */
const MOST_STORED_BYTES = 5 << 20;

/** Each tab has its own work. A new tab begins with the work that was saved last. */
const STORES = ["sessionStorage", "localStorage"] as const;

const size = (work: Work) => work.files.reduce((sum, file) => sum + file.bytes.length, 0);

/** Returns whether the work will survive a reload. */
export function save(slot: Slot, work: Work): boolean {
  const json = size(work) <= MOST_STORED_BYTES ? toJson(work) : undefined;
  const saved = STORES.filter((store) => {
    try {
      if (json !== undefined) window[store].setItem(`statewalk.${slot}`, json);
      return json !== undefined;
    } catch {
      return false;
    }
  });
  return saved.length > 0;
}

export function restore(slot: Slot): Work | undefined {
  for (const store of STORES) {
    try {
      return fromJson(window[store].getItem(`statewalk.${slot}`) ?? "");
    } catch {
      // The store is empty, or the browser forbids it.
    }
  }
  return undefined;
}

const pageAddress = () => location.href.replace(/#.*/s, "");

/** Undefined if the work is too large for a link. */
export async function linkTo(work: Work): Promise<string | undefined> {
  const json = encode(toJson(work));
  if (json.length > MOST_LINKED_BYTES) return undefined;
  const link = `${pageAddress()}#work=${toBase64(await compress(json))}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

/** The work in the page's address, if there is any. Throws if it is damaged. */
export async function fromAddress(): Promise<Work | undefined> {
  const packed = new URLSearchParams(location.hash.slice(1)).get("work");
  return packed === null ? undefined : fromJson(decode(await decompress(fromBase64(packed), MOST_LINKED_BYTES)));
}

/** Once the work has changed, a reload must not bring back that of the link. */
export function forgetAddress(): void {
  if (location.hash !== "") history.replaceState(null, "", pageAddress());
}

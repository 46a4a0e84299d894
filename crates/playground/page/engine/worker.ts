// Runs the engine on a thread of its own, so that a long search never freezes the page.

import { Folder, initSync } from "built:engine";
import type { FromWorker, ToWorker } from "./messages";

addEventListener("message", ({ data: { module, files, request } }: MessageEvent<ToWorker>) => {
  const send = (message: FromWorker) => postMessage(message);
  try {
    const { memory } = initSync({ module });
    const folder = new Folder();
    for (const { name, bytes } of files) folder.add(name, bytes);
    const reply = folder.answer(request);
    folder.free();
    send({ reply, memoryBytes: memory.buffer.byteLength });
  } catch (error) {
    console.error(error);
    send({ memoryBytes: 0 });
  }
});

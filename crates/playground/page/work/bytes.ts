// Conversions between text, bytes, base64 and gzip.

type Bytes = Uint8Array<ArrayBuffer>;

export const encode = (text: string): Bytes => new TextEncoder().encode(text);

/** Reads UTF-8, or UTF-16 with a byte order mark, as the engine does. */
export function decode(bytes: Bytes): string {
  const mark = bytes.subarray(0, 2).join();
  return new TextDecoder(mark === "255,254" ? "utf-16le" : mark === "254,255" ? "utf-16be" : "utf-8").decode(bytes);
}

/** The form of base64 that is safe in an address. */
export function toBase64(bytes: Bytes): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const compress = (bytes: Bytes) => read(new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip")));

/** Throws if the result has more than `most` bytes. A short link could otherwise fill the memory. */
export function decompress(bytes: Bytes, most: number): Promise<Bytes> {
  let size = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, next) {
      size += chunk.length;
      if (size > most) throw new Error("too large");
      next.enqueue(chunk);
    },
  });
  return read(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit));
}

async function read(stream: ReadableStream): Promise<Bytes> {
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

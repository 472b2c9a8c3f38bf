// A link holds scripts and a command in its fragment, which no server sees: "#v1=", and then gzipped JSON in base64url.
// Links are users' stored data, so every release must read every earlier version.

export interface Shared {
  scripts: Record<string, string>;
  command: string;
}

/** The limits, in characters of the fragment and in bytes once it is unpacked. */
const longestFragment = 60_000;
const largestContents = 1 << 20;
const mostScripts = 100;

const damaged = "This link is damaged. It may have been cut short when it was copied: ask for it again.";
const tooLarge = "These scripts are too large for a link. Send them as files instead.";

/** A name that cannot leave the workspace, or hide among other words. */
export const isScriptName = (name: string): boolean =>
  name.length <= 200 && /^(?:[^\p{C}./\\"][^\p{C}/\\"]*\/)*[^\p{C}./\\"][^\p{C}/\\"]*\.lua$/u.test(name);

export async function writeLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  const packed = new Uint8Array(await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const fragment = `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.size > largestContents || fragment.length > longestFragment || Object.keys(shared.scripts).length > mostScripts) {
    throw new Error(tooLarge);
  }
  const odd = Object.keys(shared.scripts).find((name) => !isScriptName(name));
  if (odd) throw new Error(`A link cannot hold a script named ${odd}. Rename it first.`);
  return fragment;
}

/** Reads a fragment. Its errors are written for the user. */
export async function readLink(fragment: string): Promise<Shared> {
  const [, version, base64 = ""] = fragment.match(/^#v(\d+)=(.*)$/s) ?? [];
  if (version === undefined) throw new Error(damaged);
  if (version !== "1") throw new Error("This link was made by a later nimlab than this one.");
  if (fragment.length > longestFragment) throw new Error(tooLarge);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      size += piece.length;
      if (size > largestContents) next.error();
      else next.enqueue(piece);
    },
  });
  try {
    const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
    const { scripts, command } = await new Response(json).json();
    const entries = Object.entries(scripts);
    if (
      typeof command === "string" &&
      entries.length <= mostScripts &&
      entries.every(([name, text]) => isScriptName(name) && typeof text === "string")
    ) {
      return { scripts, command };
    }
  } catch {
    // Whichever step failed, the user can do only one thing about it.
  }
  throw new Error(size > largestContents ? tooLarge : damaged);
}

/** Names the workspace of a link. It is a 64-bit FNV-1a hash, as crypto.subtle is missing on a plain http host. */
export function workspaceOf(fragment: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(fragment)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `link-${hash.toString(16)}`;
}

// A game in an address: `#g1.` or `#g2.`, and deflated JSON in base64url. Browsers send no server that part.

import { type Game, newGame, puzzleOf } from "./game";
import { isGame, isPosition } from "./validation";

/** Version 2 adds corner marks and colours. A link without those is still of version 1. */
const VERSION = 2;
/** A link in a sentence is often followed by a full stop or a bracket. */
const FRAGMENT = /#g(\d+)\.([\w-]*)\S*$/;
/** Far more than the largest grid takes. A short link could otherwise unpack to gigabytes. */
const MOST_BYTES = 20_000_000;

export async function linkTo(game: Game, hasPosition: boolean): Promise<string> {
  const { title, description } = game;
  const position = hasPosition && !game.isDraft ? game.position : undefined;
  const json = new Blob([JSON.stringify({ puzzle: puzzleOf(game), position, title, description })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  const text = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const version = position?.corners || position?.colours ? VERSION : 1;
  return new URL(`#g${version}.${text}`, location.href).href;
}

export function isLink(text: string): boolean {
  return FRAGMENT.test(text) && !/\s/.test(text);
}

export async function gameIn(link: string): Promise<Game> {
  const [, version, text = ""] = FRAGMENT.exec(link) ?? [];
  if (Number(version) > VERSION) throw new Error("this link needs a newer version of this page");
  const {
    puzzle,
    position = structuredClone(puzzle),
    title = "",
    description = "",
  } = await unpack(text).catch(() => Object({}));
  const game: unknown = isPosition(puzzle) && newGame(puzzle, { position, title, description });
  if (!isGame(game)) throw new Error("this link is damaged or cut short");
  return game;
}

async function unpack(text: string): Promise<object> {
  const packed = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      size += chunk.length;
      if (size > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  const json = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return Object(await new Response(json.pipeThrough(capped)).json());
}

/** A link's fragment: `#/link/1/`, then a PGN in UTF-8, compressed with zlib, in base64url. */

const VERSION = '1';
const MAX_LINK_LENGTH = 100_000;
const MAX_GAME_BYTES = 2 ** 20;

const CUT_SHORT = 'this link has been cut short or changed on its way. Ask for the whole of it';
const tooLong = (what: string): Error => new Error(`this link is past the limit of ${what}`);

/** The parts of the address after `link`. */
export async function packLink(pgn: string): Promise<string[]> {
  const packed = new Blob([pgn]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  if (text.length > MAX_LINK_LENGTH || new Blob([pgn]).size > MAX_GAME_BYTES)
    throw new Error('The game is too long for a link. Save it as PGN.');
  return [VERSION, text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')];
}

/** Null past the limit. zlib's checksum finds any damage. */
async function inflate(text: string): Promise<Blob | null> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const reader = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .getReader();
  const pieces = [];
  for (let size = 0; size <= MAX_GAME_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return new Blob(pieces);
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  return null;
}

export async function unpackLink([version = '', rest = '']: string[]): Promise<ArrayBuffer> {
  if (/^\d+$/.test(version) && version !== VERSION)
    throw new Error('this link is from a later version of Marengo');
  // A sentence's full stop or bracket often sticks to a link.
  const text = /^[\w-]*/.exec(rest)?.[0] ?? '';
  if (text.length > MAX_LINK_LENGTH) throw tooLong('100,000 characters');
  const pgn = await inflate(text).catch(() => {
    throw new Error(CUT_SHORT);
  });
  if (!pgn) throw tooLong('1 MiB for its game');
  if (!pgn.size) throw new Error(CUT_SHORT);
  return pgn.arrayBuffer();
}

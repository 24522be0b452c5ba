// Orders as a code that a player can paste into a message. `files/codes.py` reads it.

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

export async function orderCode(prefix, data) {
  const plain = new Blob([JSON.stringify(data)]).stream();
  const packed = plain.pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letters = bits.match(/.{1,5}/g).map((five) => BASE32[parseInt(five.padEnd(5, "0"), 2)]);
  return `${prefix}:${letters.join("")}.`;
}

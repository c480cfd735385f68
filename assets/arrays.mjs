// Typed arrays to and from the server: the other half of components/wire.py.

const TYPES = { f4: Float32Array, u1: Uint8Array };

export function unpack({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new TYPES[dtype](bytes.buffer);
}

/** A selection travels as one bit a row. */
export function packMask(mask) {
  const bytes = new Uint8Array((mask.length + 7) >> 3);
  for (let row = 0; row < mask.length; row++) bytes[row >> 3] |= mask[row] << (row & 7);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function unpackMask(bdata, rows) {
  const bytes = unpack({ dtype: "u1", bdata });
  return new Uint8Array(rows).map((_, row) => (bytes[row >> 3] >> (row & 7)) & 1);
}

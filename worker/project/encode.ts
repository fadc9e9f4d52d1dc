/** In UTF-16 units: about a millisecond of work. */
const SLICE = 1 << 18;
const MOST_BYTES_A_UNIT = 3;

/** The text as UTF-8. It pauses between slices, so that saving a large case holds up no edit. */
export async function encodeInSlices(text: string, slice = SLICE): Promise<Uint8Array> {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(text.length * MOST_BYTES_A_UNIT);
  let [start, length] = [0, 0];
  while (start < text.length) {
    if (text.length > slice) await new Promise((resume) => setTimeout(resume));
    const splitsPair = (text.codePointAt(start + slice - 1) ?? 0) > 0xffff;
    const end = start + slice + Number(splitsPair);
    length += encoder.encodeInto(text.slice(start, end), bytes.subarray(length)).written;
    start = end;
  }
  return bytes.subarray(0, length);
}

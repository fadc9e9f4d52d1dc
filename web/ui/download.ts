/** Hands a file to the browser's downloads. */
export function download(
  fileName: string,
  content: string | Uint8Array | Blob,
  type = 'application/octet-stream',
): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A name that every file system takes, from the words that are given. */
export function fileNameOf(words: readonly (string | undefined)[], ending: string): string {
  const stem = words
    .map((word) => word?.slice(0, 50))
    .join(' ')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${stem?.join('-') ?? 'case'}${ending}`;
}

/** A PDF whose pages hold these lines, each `[text, y, size?]` in points from the foot of an A4 page. */
export function pdfOf(pages) {
  const objects = ['<< /Type /Catalog /Pages 2 0 R >>', '', '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>'];
  const kids = pages.map((lines) => {
    const stream = lines
      .map(([text, y, size = 10]) => `BT /F ${size} Tf 50 ${y} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET`)
      .join('\n');
    objects.push(`<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`);
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${objects.length} 0 R >>`,
    );
    return `${objects.length} 0 R`;
  });
  objects[1] = `<< /Type /Pages /Kids [${kids.join(' ')}] /Count ${kids.length} >>`;
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`,
  );
}

const PARTS = ['brake', 'horn', 'lidar', 'mast', 'battery', 'charger', 'bumper', 'fork'];
const DUTIES = [
  (part, n) => `The ${part} shall reach its safe state within ${100 + n} ms of a detected fault.`,
  (part, n) => `The ${part} shall be inspected at intervals of at most ${n + 5} days.`,
  (part, n) => `A failure of the ${part} shall be logged with code F${n} and shown to the operator.`,
  (part, n) => `The ${part} shall operate between -${n + 1} and 45 degrees Celsius.`,
  (part, n) => `Only a trained technician shall replace the ${part}, using procedure P${n}.`,
];

/** Forty distinct requirements of an invented standard, many of them alike. */
export const FORTY_CLAUSES = PARTS.flatMap((part, p) => DUTIES.map((duty, d) => duty(part, p * 5 + d)));

export const standardOf = (clauses, section = 4) =>
  `Mobile robot safety\n\n${clauses.map((clause, index) => `${section}.${index + 1} ${clause}`).join('\n\n')}\n`;

export const LAST_WORDS = 'The last clause is found.';

/** A file of 1,000 pages of 25 clauses, with `LAST_WORDS` on the last. */
export function longPdf() {
  const pages = Array.from({ length: 1000 }, (_, page) =>
    FORTY_CLAUSES.slice(0, 25).map((_clause, line) => [
      `${page + 1}.${line + 1} ${FORTY_CLAUSES[(page + line) % 40]}`,
      760 - 27 * line,
    ]),
  );
  pages[999][12][0] = `1000.13 ${LAST_WORDS}`;
  return { name: 'long.pdf', mimeType: 'application/pdf', buffer: pdfOf(pages) };
}

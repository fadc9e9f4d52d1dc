/** Each feature's share of `CaseReader`, loaded when a view first asks for it. */
export const READER_PARTS = {
  guidelines: async () => (await import('../guidelines/reader.ts')).guidelinesReader,
};

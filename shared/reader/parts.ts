/** Each feature's share of `CaseReader`, loaded when a view first asks for it. */
export const READER_PARTS = {
  checks: async () => (await import('../checks/reader.ts')).checksReader,
  diagram: async () => (await import('../diagram/reader.ts')).diagramReader,
  guidelines: async () => (await import('../guidelines/reader.ts')).guidelinesReader,
  openItems: async () => (await import('../open-items/reader.ts')).openItemsReader,
  sources: async () => (await import('../sources/reader.ts')).sourcesReader,
  suspect: async () => (await import('../suspect/reader.ts')).suspectReader,
};

/** Each feature's share of `CaseReader`, loaded when a view first asks for it. */
export const READER_PARTS = {
  checks: async () => (await import('../checks/reader.ts')).checksReader,
  comments: async () => (await import('../comments/reader.ts')).commentsReader,
  diagram: async () => (await import('../diagram/reader.ts')).diagramReader,
  editing: async () => (await import('../editing/reader.ts')).editingReader,
  guidelines: async () => (await import('../guidelines/reader.ts')).guidelinesReader,
  inspector: async () => (await import('../inspector/reader.ts')).inspectorReader,
  languages: async () => (await import('../languages/reader.ts')).languagesReader,
  openItems: async () => (await import('../open-items/reader.ts')).openItemsReader,
  outline: async () => (await import('../outline/reader.ts')).outlineReader,
  registers: async () => (await import('../registers/reader.ts')).registersReader,
  review: async () => (await import('../review/reader.ts')).reviewReader,
  search: async () => (await import('../search/reader.ts')).searchReader,
  signOffs: async () => (await import('../sign-offs/reader.ts')).signOffsReader,
  sources: async () => (await import('../sources/reader.ts')).sourcesReader,
  suspect: async () => (await import('../suspect/reader.ts')).suspectReader,
};

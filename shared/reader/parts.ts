import { diagramReader } from '../diagram/reader.ts';

/** Each feature's share of `CaseReader`, loaded when a view first asks for it. No picture waits for its code. */
export const READER_PARTS = {
  checks: async () => (await import('../checks/reader.ts')).checksReader,
  comments: async () => (await import('../comments/reader.ts')).commentsReader,
  diagram: () => Promise.resolve(diagramReader),
  editing: async () => (await import('../editing/reader.ts')).editingReader,
  guidelines: async () => (await import('../guidelines/reader.ts')).guidelinesReader,
  history: async () => (await import('../history/reader.ts')).historyReader,
  ifc: async () => (await import('../ifc/reader.ts')).ifcReader,
  inspector: async () => (await import('../inspector/reader.ts')).inspectorReader,
  languages: async () => (await import('../languages/reader.ts')).languagesReader,
  linked: async () => (await import('../linked/reader.ts')).linkedReader,
  merge: async () => (await import('../merge/reader.ts')).mergeReader,
  openItems: async () => (await import('../open-items/reader.ts')).openItemsReader,
  outline: async () => (await import('../outline/reader.ts')).outlineReader,
  registers: async () => (await import('../registers/reader.ts')).registersReader,
  review: async () => (await import('../review/reader.ts')).reviewReader,
  search: async () => (await import('../search/reader.ts')).searchReader,
  signOffs: async () => (await import('../sign-offs/reader.ts')).signOffsReader,
  sources: async () => (await import('../sources/reader.ts')).sourcesReader,
  suspect: async () => (await import('../suspect/reader.ts')).suspectReader,
};

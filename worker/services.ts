/** The worker's API: a service per feature, loaded when the page first calls it. */
export const SERVICES = {
  agents: async () => (await import('./agents/service.ts')).agentsService,
  assistant: async () => (await import('./assistant/service.ts')).assistantService,
  changes: async () => (await import('./changes/service.ts')).changesService,
  comments: async () => (await import('./comments/service.ts')).commentsService,
  edit: async () => (await import('./edit/service.ts')).editService,
  guidelines: async () => (await import('./guidelines/service.ts')).guidelinesService,
  history: async () => (await import('./history/service.ts')).historyService,
  host: async () => (await import('./host/service.ts')).hostService,
  import: async () => (await import('./import/service.ts')).importService,
  layout: async () => (await import('./layout/service.ts')).layoutService,
  merge: async () => (await import('./merge/service.ts')).mergeService,
  models: async () => (await import('./models/service.ts')).modelsService,
  project: async () => (await import('./project/service.ts')).projectService,
  signOffs: async () => (await import('./sign-offs/service.ts')).signOffsService,
  sources: async () => (await import('./sources/service.ts')).sourcesService,
  suspect: async () => (await import('./suspect/service.ts')).suspectService,
};

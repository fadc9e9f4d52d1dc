/** The worker's API: a service per feature, loaded when the page first calls it. */
export const SERVICES = {
  host: async () => (await import('./host/service.ts')).hostService,
  layout: async () => (await import('./layout/service.ts')).layoutService,
};

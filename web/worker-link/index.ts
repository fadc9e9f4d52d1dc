export { agentApi, api, installBackend, reader, refusalCode } from './calls.ts';
export { DataProvider, refresh, useCase, useWorker } from './queries.tsx';

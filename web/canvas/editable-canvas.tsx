import type { ReactNode } from 'react';
import { api, reader } from '../worker-link/index.ts';
import { Canvas } from './canvas.tsx';
import type { CanvasEdits } from './stage.ts';
import type { Arrange } from './use-scene.ts';

const edits: CanvasEdits = {
  saveStatement: async (...args) => api.edit.apply((await reader.editing.reword(...args)).operations),
  moveUnder: async (...args) => api.edit.apply((await reader.editing.moveUnder(...args)).operations),
};
const arrange: Arrange = (request) => api.layout.arrange(request);

export default function EditableCanvas(): ReactNode {
  return <Canvas edits={edits} arrange={arrange} />;
}

import { BookA, BookPlus, Tags } from 'lucide-react';
import { lazy } from 'react';
import { openDialog, type Feature, type UiState } from '../../app/index.ts';

const enabled = (ui: UiState): boolean => ui.canEdit;

function selectedWords(): string {
  const box = document.activeElement;
  return box instanceof HTMLTextAreaElement
    ? box.value.slice(box.selectionStart, box.selectionEnd)
    : String(getSelection() ?? '');
}

async function defineSelectedWords(): Promise<unknown> {
  const words = selectedWords();
  return (await import('./entry-dialogs.tsx')).defineTerm(words);
}

export const glossaryFeature: Feature = {
  views: [
    {
      id: 'glossary',
      order: 42,
      title: 'Glossary',
      icon: BookA,
      wide: true,
      component: lazy(() => import('./glossary-view.tsx')),
    },
  ],
  dialogs: [{ id: 'term-context', component: lazy(() => import('./term-picker.tsx')) }],
  commands: [
    {
      id: 'glossary.define',
      title: 'Define a term',
      icon: BookPlus,
      shortcut: 'Mod+D',
      scope: 'everywhere',
      enabled,
      run: defineSelectedWords,
    },
    {
      id: 'glossary.addContext',
      title: 'Add a term as context…',
      icon: BookA,
      enabled: (ui) => ui.canEdit && ui.selection !== null && ui.selectedLink === null,
      run: () => openDialog('term-context'),
    },
    {
      id: 'glossary.addCategory',
      title: 'Add a glossary category',
      icon: Tags,
      enabled,
      run: async () => (await import('./entry-dialogs.tsx')).editCategory(),
    },
  ],
};

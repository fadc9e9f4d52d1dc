import { Columns2, Languages, Plus } from 'lucide-react';
import { lazy } from 'react';
import { ARGUMENT_VIEW, openDialog, openView, setLanguage, type Feature, type UiState } from '../../app/index.ts';
import { reader } from '../../worker-link/index.ts';

async function showNextLanguage({ language }: UiState): Promise<void> {
  const { others } = await reader.languages.list();
  if (others.length === 0 && language === null) throw new Error('This case is in one language. Add another first.');
  setLanguage(others[language === null ? 0 : others.indexOf(language) + 1] ?? null);
}

export const languagesFeature: Feature = {
  commands: [
    {
      id: 'languages.add',
      title: 'Add a language…',
      icon: Plus,
      enabled: (ui) => ui.canEdit,
      run: () => openDialog('add-language'),
    },
    {
      id: 'languages.primary',
      title: 'Set the language of the case…',
      icon: Languages,
      enabled: (ui) => ui.canEdit,
      run: () => openDialog('case-language'),
    },
    {
      id: 'languages.translate',
      title: 'Translate side by side',
      icon: Columns2,
      enabled: (ui) => ui.hasCase,
      run: () => openView('translations'),
    },
    {
      id: 'languages.next',
      title: 'Show the next language',
      icon: Languages,
      enabled: (ui) => ui.hasCase,
      run: showNextLanguage,
    },
  ],
  views: [
    {
      id: 'translations',
      order: 35,
      title: 'Translations',
      icon: Languages,
      within: ARGUMENT_VIEW,
      wide: true,
      component: lazy(() => import('./translations-view.tsx')),
    },
  ],
  dialogs: [
    { id: 'add-language', component: lazy(() => import('./add-language.tsx')) },
    { id: 'case-language', component: lazy(() => import('./case-language.tsx')) },
  ],
  toolbarItems: [{ id: 'language', order: 70, component: lazy(() => import('./language-menu.tsx')) }],
  inspectorSections: [{ id: 'translations', order: 32, component: lazy(() => import('./translations-section.tsx')) }],
};

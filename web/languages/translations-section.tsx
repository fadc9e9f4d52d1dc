import type { ReactNode } from 'react';
import { useUi } from '../app/index.ts';
import { Section } from '../ui/index.ts';
import { useCase } from '../worker-link/index.ts';
import { languageName } from './language-name.ts';
import { TranslationField } from './translation-field.tsx';

export default function TranslationsSection({ id }: { id: string }): ReactNode {
  const language = useUi((ui) => ui.language);
  const { data } = useCase('languages', 'translations', id, language);
  if (data?.id !== id || data.translations.length === 0) return null;
  return (
    <Section title="Translations">
      {data.translations.map((translation) => (
        <TranslationField
          key={translation.language}
          id={id}
          label={languageName(translation.language)}
          translation={translation}
        />
      ))}
    </Section>
  );
}

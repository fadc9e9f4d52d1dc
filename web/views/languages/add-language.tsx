import type { ReactNode } from 'react';
import { openView, setLanguage } from '../../app/index.ts';
import { useCase } from '../../worker-link/index.ts';
import { LanguagePicker } from './language-picker.tsx';

function translateInto(code: string): void {
  setLanguage(code);
  openView('translations');
}

export default function AddLanguage({ onClose }: { onClose: () => void }): ReactNode {
  const primary = useCase('languages', 'list').data?.primary;
  return (
    <LanguagePicker
      title="Add a language"
      note="The language joins the case with its first translation."
      except={primary}
      onChoose={translateInto}
      onClose={onClose}
    />
  );
}

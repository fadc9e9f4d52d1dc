import type { ReactNode } from 'react';
import { reportFailure, setLanguage } from '../../app/index.ts';
import { applyIntent } from '../authoring/apply.ts';
import { LanguagePicker } from './language-picker.tsx';

async function markAs(code: string): Promise<void> {
  await applyIntent(['setLanguage', code]);
  setLanguage(null);
}

export default function CaseLanguage({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <LanguagePicker
      title="Language of the case"
      note="The language that its primary text is written in, and that new text will be. Nothing is translated."
      onChoose={(code) => reportFailure(() => markAs(code))}
      onClose={onClose}
    />
  );
}

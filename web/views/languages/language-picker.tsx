import { useState, type ReactNode } from 'react';
import { Picker } from '../../ui/picker.tsx';
import { KNOWN_LANGUAGES } from './known-languages.ts';
import { languageName } from './language-name.ts';

const LANGUAGE_CODE = /^[a-z]{2,3}(-[a-z0-9]{2,8})*$/i;

function codesFor(query: string): string[] {
  const typed = query.trim();
  const named = KNOWN_LANGUAGES.filter((code) => languageName(code).toLowerCase().includes(typed.toLowerCase()));
  const exact = LANGUAGE_CODE.test(typed) && languageName(typed) !== typed ? Intl.getCanonicalLocales(typed) : [];
  return [...new Set([...exact, ...named])];
}

interface LanguagePickerProps {
  title: string;
  note: string;
  except?: string;
  onChoose: (code: string) => unknown;
  onClose: () => void;
}

export function LanguagePicker({ except, onChoose, ...dialog }: LanguagePickerProps): ReactNode {
  const [query, setQuery] = useState('');
  const choices = codesFor(query)
    .filter((code) => code !== except)
    .map((code) => ({
      key: code,
      content: (
        <>
          <span className="grow">{languageName(code)}</span>
          <span className="muted">{code}</span>
        </>
      ),
      choose: () => {
        dialog.onClose();
        onChoose(code);
      },
    }));
  return (
    <Picker
      {...dialog}
      placeholder="A name, or a code such as pt-BR"
      query={query}
      onQuery={setQuery}
      choices={choices}
    />
  );
}

// The keys that `columns` and `words` may have for a format. A misspelt one would be ignored in silence.
import type * as z from 'zod/mini';
import { listed } from './diagnostic.ts';
import type { Settings } from './settings.ts';

export type WordLists = Partial<Pick<Settings, 'columns' | 'words'>>;
type Keys = Record<keyof WordLists, Set<string>>;

const NOT_FIELDS = ['kind', 'source', 'diagnostics', 'position', 'fields'];

/** The fields of these documents and of their records, and the values of those fields. */
function settingKeys(documents: readonly z.core.$ZodType[]): Keys {
  const keys: Keys = { columns: new Set(), words: new Set() };
  const visit = (schema: z.core.$ZodType, name?: string): void => {
    const { def } = (schema as z.core.$ZodTypes)._zod;
    if ('innerType' in def) visit(def.innerType, name);
    else if (def.type === 'pipe') visit(def.in, name);
    else if (def.type === 'array') visit(def.element, name);
    else if (def.type === 'object') {
      for (const [field, inner] of Object.entries(def.shape)) if (!NOT_FIELDS.includes(field)) visit(inner, field);
    } else {
      if (name !== undefined) keys.columns.add(name);
      if (def.type === 'enum') for (const value of Object.values(def.entries)) keys.words.add(String(value));
    }
  };
  for (const document of documents) visit(document);
  return keys;
}

/** The keys that none of these documents has. They are asked for only if there is a key to check. */
export function strayKeys(
  given: WordLists,
  documents: () => readonly z.core.$ZodType[],
): { keys: string[]; problem: string }[] {
  return (['columns', 'words'] as const).flatMap((setting) => {
    const names = Object.keys(given[setting] ?? {});
    const known = names.length > 0 ? settingKeys(documents())[setting] : new Set<string>();
    const problem = known.size > 0 ? `must be one of ${listed([...known], 30)}` : 'is not used by this format';
    return names.filter((name) => !known.has(name)).map((name) => ({ keys: [setting, name], problem }));
  });
}

/** The part of settings for several formats that concerns one. */
export function ownKeys(given: WordLists, document: z.core.$ZodType): WordLists {
  const known = settingKeys([document]);
  const own = (setting: keyof WordLists): Settings['words'] =>
    Object.fromEntries(Object.entries(given[setting] ?? {}).filter(([name]) => known[setting].has(name)));
  return { columns: own('columns'), words: own('words') };
}

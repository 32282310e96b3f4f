// The headers and field labels that several formats share. `configure` adds to them.
import { list, UNKNOWN } from '../records/vocabulary.ts';
import { AUTHOR_COLUMNS, ENTRY_COLUMNS } from './log-entries.ts';
import { STATUS_WORDS, TASK_COLUMNS } from './status/vocabulary.ts';

export const LABELS = {
  id: list('ID, #, No, №, Nr, Number, Ref, Key, 编号, 編號, 序号, 番号, 번호, Номер'),
  date: [...ENTRY_COLUMNS.date, ...list('Created, Opened, Raised, Logged')],
  from: [...list('From, Raised by, De, Da, Von, От, От кого, 来自, 提出者, 提出人, 发起人'), ...AUTHOR_COLUMNS],
  to: list('To, For, Audience, Recipient, Recipients, Para, Per, An, Pour, Кому, 给, 接收方, 宛先'),
  title: list(
    'Title, Summary, Subject, Topic, 标题, 標題, タイトル, 제목, Название, Тема, Título, Titolo, Titel, Titre',
  ),
  details: list('Details, Detail, Description, 详情, 描述, 詳細, Описание, Descrição, Descripción, Beschreibung'),
  status: TASK_COLUMNS.status,
  owner: TASK_COLUMNS.owner,
};

type TaskWords = (typeof STATUS_WORDS)[number];

/** The status words of task files in every language, under another format's values, after its own English ones. */
export function statusWords(borrowed: Readonly<Record<string, string>>, own: TaskWords): TaskWords[] {
  const claimed = new Set(Object.values(own).flat());
  return STATUS_WORDS.map((words, language) => {
    const entries = Object.entries(borrowed).map(([value, task]) => {
      const shared = language === 0 ? [task, ...(words[task] ?? [])] : (words[task] ?? []);
      return [value, [...(language === 0 ? (own[value] ?? []) : []), ...shared.filter((word) => !claimed.has(word))]];
    });
    return { ...(language === 0 && own), ...Object.fromEntries(entries), [UNKNOWN]: words[UNKNOWN] ?? [] };
  });
}

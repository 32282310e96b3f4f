// Which tables hold tasks, and which of their columns are the id and the title.
import { idCodec } from '../../records/codec.ts';
import { isBlank } from '../../records/names.ts';
import type { MappedTable, Row } from '../../records/table/columns.ts';
import {
  CLAIMANT_HEADERS,
  DESCRIPTION_HEADERS,
  ID_OR_NAME_HEADERS,
  MACHINE_HEADERS,
  MACHINE_HEADING,
  OTHER_SUBJECTS,
} from './vocabulary.ts';

const SAMPLED_ROWS = 30;
const ID_LIKE = /^(?=.{1,24}$)(?:[#A-Za-z_.-]*\d[\w.–~-]*|[A-Z][A-Z_-]*|(?:Phase|Step|Task|Wave|Sprint|Stage) \d\S*)$/;

const RATING = /^\W*(?:(?:very )?(?:low|high)|med(?:ium)?|moderate|critical|[LMH])?\W*(?:$|[(—–])/i;
const STATE_OF_MACHINE = /^\W*(?:ready|running|active|available|deployed|paused)\b/i;

export function plain(cell: string): string {
  return idCodec.read(cell.slice(0, 300), undefined as never) ?? '';
}

function sample({ rows }: MappedTable, column: number | undefined): string[] {
  return rows
    .slice(0, SAMPLED_ROWS)
    .flatMap(({ cells }) => (isBlank(cells[column ?? -1] ?? '') ? [] : (cells[column ?? -1] as string)));
}

function holdsIds(table: MappedTable, column: number): boolean {
  const cells = sample(table, column);
  return cells.length > 0 && cells.filter((cell) => ID_LIKE.test(plain(cell))).length * 2 > cells.length;
}

export function chooseTaskTables(
  tables: MappedTable[],
  isStatus: (text: string) => boolean,
  configuredOwners: readonly string[],
): MappedTable[] {
  const titled = new Set(tables.filter(({ columns }) => columns.title !== undefined));
  const chosen = tables.filter((table) => {
    const isNamed = table.columns.id !== undefined || table.columns.title !== undefined;
    if (isAboutSomethingElse(table, isStatus)) return false;
    settleClaimant(table, configuredOwners);
    settleClaimed(table);
    settleIdAndTitle(table);
    const { id, title, status, owner, dependsOn } = table.columns;
    if (id === undefined && title === undefined) return false;
    if (isNamed || owner !== undefined || dependsOn !== undefined) return true;
    // `Component | Status` may as well be a health check, so its words must be those of work.
    const statuses = sample(table, status);
    return statuses.filter(isStatus).length * 2 > statuses.length || statuses.length === 0;
  });
  const isBesideBoard = chosen.some((table) => !mayBeHealthCheck(table));
  const work = chosen.filter((table) => !isHealthCheck(table, isBesideBoard, isStatus));
  const boards = work.length > 1 ? withoutRosters(work) : work;
  if (boards.length > 1) dropEchoes(boards, titled);
  for (const table of boards) dropTotal(table);
  return boards;
}

/** A legend of statuses, a roster with idle agents, or a register of risks and the like. */
function isAboutSomethingElse(table: MappedTable, isStatus: (text: string) => boolean): boolean {
  const { columns, labels } = table;
  const statuses = sample(table, columns.status);
  const isDescribed = labels.length === 2 && DESCRIPTION_HEADERS.includes(labels[1] ?? '');
  const explainsEach =
    columns.status === 0 &&
    (isDescribed || sample(table, 1).filter(isStatus).length * 2 >= Math.max(statuses.length, 1));
  const isLegend = explainsEach && new Set(statuses).size === statuses.length;
  const isRoster =
    columns.owner === 0 &&
    columns.id === undefined &&
    statuses.some((status) => /\b(?:idle|standby|offline)\b/i.test(status));
  const isTeam =
    columns.owner !== undefined &&
    labels.includes('role') &&
    [columns.title, columns.dependsOn].every((column) => column === undefined) &&
    !labels.some((label) => DESCRIPTION_HEADERS.includes(label) || ID_OR_NAME_HEADERS.includes(label));
  const saysTask = labels.some((label) => /\b(?:task|title)\b/.test(label)) || columns.dependsOn !== undefined;
  return (
    isLegend ||
    isRoster ||
    isTeam ||
    (!saysTask &&
      labels.some((label, column) => OTHER_SUBJECTS.includes(label) && !isAttribute(table, column)) &&
      (columns.title === undefined || columns.id === undefined))
  );
}

/** A risk or URL that is said of a task, and is not what the row is about. */
function isAttribute(table: MappedTable, column: number): boolean {
  const { columns, labels } = table;
  if (labels[column] !== 'risk' && labels[column] !== 'url') return false;
  if (columns.id !== undefined && labels.slice(0, column).some((label) => DESCRIPTION_HEADERS.includes(label)))
    return true;
  const cells = sample(table, column);
  return labels[column] === 'risk' && cells.length > 0 && cells.every((cell) => RATING.test(cell.slice(0, 40)));
}

/** Things with a name and a status, but no id, owner or dependency. */
function mayBeHealthCheck({ columns, labels }: MappedTable): boolean {
  const isBare = columns.id === undefined && columns.owner === undefined && columns.dependsOn === undefined;
  return isBare && /^(?:name|service|component)$/.test(labels[columns.title ?? -1] ?? '');
}

/** `Ready` and `Running` are said of servers as well as of work, so what stands around them decides. */
function isHealthCheck(table: MappedTable, isBesideBoard: boolean, isStatus: (text: string) => boolean): boolean {
  if (!mayBeHealthCheck(table)) return false;
  if (table.labels.some((label) => MACHINE_HEADERS.includes(label))) return true;
  if (!isBesideBoard && !MACHINE_HEADING.test(table.heading)) return false;
  const words = sample(table, table.columns.status).filter((cell) => /[a-z]{2}/i.test(cell) && isStatus(cell));
  return words.length > 0 && words.every((cell) => STATE_OF_MACHINE.test(cell));
}

function settleClaimant({ columns, labels }: MappedTable, configured: readonly string[]): void {
  const claimant = labels.findIndex((label) => CLAIMANT_HEADERS.includes(label));
  if (claimant !== -1 && !configured.includes(labels[columns.owner ?? -1] ?? '')) columns.owner = claimant;
}

/** A `Claimed` column may say who, when, or only whether. */
function settleClaimed(table: MappedTable): void {
  const { columns, headers, labels } = table;
  const column = labels.indexOf('claimed');
  if (column === -1) return;
  const cells = sample(table, column);
  const isDated =
    /\((?:utc|gmt|date|time|when|iso)\b/i.test(headers[column] ?? '') || cells.some((cell) => /^\d{4}-/.test(cell));
  if (isDated) columns.startedAt ??= column;
  const isNoName = isDated || cells.some((cell) => /^(?:yes|no|true|false|[yn]|\[.\]|[✅❌✓])$/i.test(cell));
  if (isNoName && columns.owner === column) columns.owner = undefined;
}

/** A table that starts with agents, and whose `Task` column points into another table, says who works on what. */
function withoutRosters(tables: MappedTable[]): MappedTable[] {
  const mayBeRoster = ({ columns }: MappedTable): boolean => columns.owner === 0 && columns.id === undefined;
  if (!tables.some(mayBeRoster)) return tables;
  const ids = new Set(
    tables.flatMap(({ columns, rows }) => rows.map(({ cells }) => plain(cells[columns.id ?? -1] ?? ''))),
  );
  return tables.filter(
    (table) => !mayBeRoster(table) || !sample(table, table.columns.title).some((cell) => ids.has(plain(cell))),
  );
}

function dropTotal({ rows }: MappedTable): void {
  const isTotal = ({ cells }: Row): boolean =>
    /^\**(?:totals?|合计|总计|合計|итого):?\**$/i.test(cells.find((cell) => cell !== '') ?? '');
  const index = rows.slice(-3).findIndex(isTotal);
  if (index !== -1) rows.splice(Math.max(rows.length - 3, 0) + index, 1);
}

function settleIdAndTitle(table: MappedTable): void {
  const { columns, labels } = table;
  const free = (headers: readonly string[]): number[] =>
    headers
      .map((header) => labels.indexOf(header))
      .filter((column) => column !== -1 && !Object.values(columns).includes(column));
  const [description] = free(DESCRIPTION_HEADERS);
  if (columns.id === undefined && columns.title !== undefined && holdsIds(table, columns.title)) {
    // `Task` holds the ids. With no other column for the title, each task is known by its name, as it was.
    const title = labels.findIndex((label, column) => column !== columns.title && /^(?:title|name)$/.test(label));
    if (title !== -1 || description !== undefined)
      [columns.id, columns.title] = [columns.title, title === -1 ? description : title];
  }
  const candidates = free(ID_OR_NAME_HEADERS).sort((a, b) => a - b);
  columns.id ??= candidates.find(
    (column) => holdsIds(table, column) && (columns.title === undefined || isUnique(table, column)),
  );
  columns.id ??= isIdColumn(table) ? 0 : referencedColumn(table);
  const [name] = candidates.filter((column) => column !== columns.id);
  columns.title ??= columns.id === undefined ? (name ?? description) : (description ?? name);
  const besideId = (columns.id ?? Number.NaN) + 1;
  const isWordy = (): boolean => sample(table, besideId).some((cell) => /\p{L} \p{L}/u.test(cell));
  if (
    columns.title === undefined &&
    !/note|comment/.test(labels[besideId] ?? '') &&
    !Object.values(columns).includes(besideId) &&
    isWordy()
  )
    columns.title = besideId;
  // A work queue may name its rows by any word, if it also says who does them.
  const isQueue = columns.id === undefined && columns.owner !== undefined && !Object.values(columns).includes(0);
  if (isQueue && columns.owner !== 0 && isUnique(table, 0)) columns.title ??= 0;
}

function isUnique(table: MappedTable, column: number): boolean {
  const cells = sample(table, column);
  return new Set(cells).size * 10 >= cells.length * 8;
}

/** A first column such as `Story ID`, unless it only groups the rows. */
function isIdColumn(table: MappedTable): boolean {
  const isFree = / (?:id|#)$/.test(table.labels[0] ?? '') && !Object.values(table.columns).includes(0);
  return isFree && (table.rows.length === 0 || (holdsIds(table, 0) && isUnique(table, 0)));
}

/** A column of ids under any header, such as `Priority`, shown by the dependencies that refer to it. */
function referencedColumn(table: MappedTable): number | undefined {
  if (table.columns.dependsOn === undefined || Object.values(table.columns).includes(0)) return undefined;
  const ids = new Set(sample(table, 0).map(plain));
  const isReferenced = sample(table, table.columns.dependsOn).some((cell) =>
    cell.split(/[, ]+/).some((token) => ids.has(token)),
  );
  return isReferenced && holdsIds(table, 0) && isUnique(table, 0) ? 0 : undefined;
}

/** Drops the rows of a summary that only repeat tasks which a fuller table holds. */
function dropEchoes(tables: readonly MappedTable[], titled: ReadonlySet<MappedTable>): void {
  const richness = (table: MappedTable): number =>
    Number(titled.has(table)) * 4 +
    ['title', 'owner', 'dependsOn'].filter((field) => table.columns[field] !== undefined).length;
  const levels = [...new Set(tables.map(richness))].sort((a, b) => b - a);
  if (levels.length === 1) return;
  const titles = new Map<string, string>();
  for (const level of levels) {
    const peers = tables.filter((table) => richness(table) === level);
    for (const table of titles.size === 0 ? [] : peers) {
      const { id = table.columns.title ?? -1, title = -1 } = table.columns;
      table.rows = table.rows.filter(({ cells }) => {
        const key = plain(cells[id] ?? '');
        const [own, known] = [plain(cells[title] ?? '').toLowerCase(), titles.get(key)];
        // With a title of its own, the same id is another task, and that is reported. Any table may count from 1.
        const isCounted = own !== '' && own !== key && /^\d+$/.test(key);
        if (titled.has(table) || isCounted)
          return known === undefined || !(known.startsWith(own) || own.startsWith(known));
        return known === undefined && !titles.has(/^(.+?\d\w?)\s*[,–-]/.exec(key)?.[1] ?? '');
      });
    }
    if (level === levels.at(-1)) return;
    for (const { columns, rows } of peers) {
      const { id = columns.title ?? -1, title = -1 } = columns;
      for (const { cells } of rows) titles.set(plain(cells[id] ?? ''), plain(cells[title] ?? '').toLowerCase());
    }
    titles.delete('');
  }
}

// The headers and words that findings use. `configure` adds to both.
import { list, type Words } from '../records/vocabulary.ts';
import { LABELS, statusWords } from './labels.ts';

export const FINDING_COLUMNS = {
  id: [...LABELS.id, ...list('Finding ID, Issue ID, Bug ID, Issue #')],
  date: [...LABELS.date, ...list('Found, Reported, Date found')],
  from: list('From, Reported by, Reporter, Found by, Raised by, Validator, Reviewer, Author'),
  component: list(
    'Component, Module, Area, Service, Package, Feature, Location, File, Where, 组件, 模块, コンポーネント, Компонент, Модуль, Componente, Módulo, Komponente',
  ),
  severity: list(
    'Severity, Sev, Priority, Level, Risk, 严重程度, 严重性, 级别, 优先级, 重要度, 深刻度, 심각도, Серьёзность, Критичность, Приоритет, Severidad, Severidade, Gravità, Schweregrad',
  ),
  text: [
    ...list(
      'Finding, Issue, Problem, Bug, Defect, Observation, Feedback, 问题, 問題, 发现, 指摘, Проблема, Замечание, Hallazgo, Problema, Befund',
    ),
    ...LABELS.title,
    ...LABELS.details,
  ],
  status: LABELS.status,
  details: LABELS.details,
};

export const FINDING_WORDS = statusWords(
  { open: 'pending', in_progress: 'in_progress', resolved: 'done', dismissed: 'cancelled' },
  {
    open: list('reported, reopened, unresolved, not fixed, fail, failed, failing'),
    // Of a finding, `accepted` says that it is real, not that it is fixed.
    triaged: list('acknowledged, confirmed, accepted, assigned, tasked, deferred, blocked'),
    in_progress: list('fixing, investigating, in review'),
    resolved: list('addressed, mitigated'),
    dismissed: list('invalid, duplicate, false positive, not a bug, by design, accepted risk, risk accepted'),
  },
);

export const SEVERITY_WORDS: readonly Words[] = [
  {
    critical: list('crit, blocker, blocking, fatal, p0, s0'),
    high: list('major, severe, serious, error, important, p1, s1'),
    medium: list('med, moderate, normal, warning, p2, s2'),
    low: list('minor, trivial, nit, cosmetic, p3, s3'),
    info: list('informational, note, suggestion, p4'),
  },
  { critical: list('严重, 致命'), high: ['高'], medium: ['中'], low: ['低'], info: list('提示, 建议') },
  {
    critical: list('критическая, критично'),
    high: list('высокая, высокий'),
    medium: list('средняя, средний'),
    low: list('низкая, низкий'),
  },
  {
    critical: list('crítica, crítico'),
    high: list('alta, alto'),
    medium: list('media, medio, média'),
    low: list('baja, bajo, baixa, bassa'),
  },
  { critical: ['kritisch'], high: ['hoch'], medium: ['mittel'], low: ['niedrig'] },
];

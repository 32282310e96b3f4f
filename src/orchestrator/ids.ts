// Agent ids: `implementer`, `implementer-A`, and `implementer-A.tester` for a child.
import { foldName } from '../records/names.ts';

export const SUPERVISOR = 'supervisor';

/** The roles that act on the run itself, and so need no stage. */
const SERVICE_ROLES = ['planner', 'reviewer', 'git-coordinator', 'hil-broker'];

export const ROLES: readonly string[] = [
  ...SERVICE_ROLES,
  ...['architect', 'researcher', 'implementer', 'tester', 'documenter', 'skill-designer'],
];

/** Whether an id is this name, or this name with a suffix, as `implementer-A` is. */
export function isNamedAfter(id: string, name: string): boolean {
  return `${foldName(id)}-`.startsWith(`${foldName(name)}-`);
}

/** A child whose own part names no role has its parent's. */
export function roleOf(id: string): string | null {
  const roles = id.split('.').map((part) => ROLES.find((role) => isNamedAfter(part, role)));
  return roles.findLast(Boolean) ?? null;
}

export function isService(id: string): boolean {
  return parentOf(id) === null && SERVICE_ROLES.includes(roleOf(id) ?? '');
}

export function parentOf(id: string): string | null {
  const dot = id.lastIndexOf('.');
  return dot > 0 ? id.slice(0, dot) : null;
}

/** Whether `id` is this agent or one of its children, at any depth. */
export function descendsFrom(id: string, ancestor: string): boolean {
  return `${foldName(id)}.`.startsWith(`${foldName(ancestor)}.`);
}

/** Whether one of the two works for the other, so that they share their files. */
export function areKin(a: string, b: string): boolean {
  return descendsFrom(a, b) || descendsFrom(b, a);
}

/** Whether an agent acts after the work, so that no stage waits for it. */
export function closesRun(id: string): boolean {
  return parentOf(id) === null && ['reviewer', 'git-coordinator'].includes(roleOf(id) ?? '');
}

/** The agent that the plan names, of which this one may be a child. */
export function rootOf(id: string): string {
  return id.split('.', 1)[0] ?? id;
}

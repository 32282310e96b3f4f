import type { LayoutName } from '../config.ts';
import type { Layout } from '../layout.ts';
import { folders } from './folders.ts';
import { ops } from './ops.ts';
import { status } from './status.ts';
import { team } from './team.ts';

/** The shipped layouts. Spread one to make your own. */
export const layouts: Readonly<Record<LayoutName, Layout>> = { status, ops, team, folders };

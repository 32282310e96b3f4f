import { StatusFile } from '../../formats/status/index.ts';
import { stampNow } from '../../records/clock.ts';
import { situationOf } from '../../records/context.ts';
import { listed, refuse } from '../../records/diagnostic.ts';
import { LAYOUT_NAMES } from '../config.ts';
import { isDetected } from '../detect.ts';
import { CONFIG_PATH } from '../governed.ts';
import { layouts } from '../layouts/index.ts';
import { FileStore } from '../store.ts';
import { configEntry, readAnswers, type ScaffoldAnswers } from './answers.ts';

const SCHEMA = './node_modules/blackboard-md/blackboard.schema.json';

/**
 * The files of a new workspace, by path. An answer that is not given is written as `(missing)`.
 * @throws BlackboardError if an answer is not valid.
 */
export function scaffold({ layout: wanted, now, timeZone, ...given }: ScaffoldAnswers): Record<string, string> {
  const layout = typeof wanted === 'object' ? wanted : Object.values(layouts).find(({ name }) => name === wanted);
  if (layout?.scaffold === undefined)
    refuse({
      code: 'invalid-argument',
      message: `There is no scaffold for this layout. Use one of: ${listed(LAYOUT_NAMES)}.`,
    });
  const clock = situationOf({ now, timeZone }, StatusFile.settings);
  const answers = readAnswers(given, now === undefined ? null : stampNow(clock).date);
  const files = layout.scaffold(answers);

  // blackboard.json holds only what the Markdown cannot: globs, a layout with no files yet, and the names where no file is a person's.
  const { areas, coordinator, person } = answers;
  const { root, card } = layout.agents ?? {};
  const hasGlobs = areas.some(({ paths }) => paths.length > 0);
  const isKnown = typeof wanted === 'object' || isDetected(layout, new FileStore(files), {});
  const config = {
    ...(!isKnown && { layout: layout.name }),
    ...(hasGlobs && { agents: areas.map((area) => configEntry(area, card !== undefined)) }),
    ...(root === undefined && coordinator !== null && { coordinator }),
    ...(root === undefined && person !== null && { people: [...new Set([person, 'Operator'])] }),
  };
  if (Object.keys(config).length === 0) return files;
  return { ...files, [CONFIG_PATH]: `${JSON.stringify({ $schema: SCHEMA, ...config }, null, 2)}\n` };
}

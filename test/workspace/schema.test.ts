import { expect, it } from 'vitest';
import * as z from 'zod/mini';
import { configSchema } from '../../src/workspace/config.ts';

it('ships the JSON Schema of blackboard.json', async () => {
  const schema = { title: 'blackboard.json', ...z.toJSONSchema(configSchema(), { io: 'input', target: 'draft-7' }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../blackboard.schema.json');
});

import * as z from 'zod/mini';
import type { FieldsSpec } from './spec.ts';

/** The zod schema of a format's documents, for checking one that has crossed a wire. */
export function documentSchema(
  kind: string,
  records: Record<string, FieldsSpec>,
  fields: FieldsSpec | undefined,
): z.ZodMiniType {
  const point = z.object({ line: z.int(), column: z.int(), offset: z.optional(z.int()) });
  const position = z.object({ start: point, end: point });
  const diagnostic = z.object({
    code: z.string(),
    severity: z.enum(['error', 'warning']),
    message: z.string(),
    position,
    record: z.optional(z.string()),
    field: z.optional(z.string()),
    related: z.optional(z.array(z.object({ message: z.string(), position }))),
  });
  const lists = Object.entries(records).map(([name, { schema }]) => [
    name,
    z.array(z.object({ ...schema._zod.def.shape, position })),
  ]);
  return z.object({
    kind: z.literal(kind),
    source: z.string(),
    ...Object.fromEntries(lists),
    ...fields?.schema._zod.def.shape,
    diagnostics: z.array(diagnostic),
  });
}

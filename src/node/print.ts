import { writeSync } from 'node:fs';
import { systemCode } from './errors.ts';

/** Writes to standard output (1) or error (2). Setting up `process.stdout` would add a tenth to a short run. */
export function print(descriptor: 1 | 2, text: string): void {
  let rest = Buffer.from(text);
  try {
    while (rest.length > 0) rest = rest.subarray(writeSync(descriptor, rest));
  } catch (error) {
    // A full pipe needs the stream, which can wait. A closed one, as after `| head`, wants no more.
    if (systemCode(error) === 'EAGAIN') (descriptor === 1 ? process.stdout : process.stderr).write(rest);
    else if (systemCode(error) !== 'EPIPE') throw error;
  }
}

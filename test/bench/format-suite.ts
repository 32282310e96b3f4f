import { atLeast, atMost, inputsOf, ms, printTable, race, retained, rivals, SIZES, timeSlow } from './harness.ts';

/**
 * Holds formats to the targets for parsing, editing and growth.
 * A case is `{ name, format, make(size, seed), operate(text), actor }`, and its operation must be accepted.
 */
export function benchFormats(title, cases) {
  const rows = [];
  for (const { name, format, make, operate, actor } of cases) {
    let smaller = null;
    for (const size of SIZES) {
      const inputs = inputsOf(make, size);
      const edited = new Map(inputs.map((text) => [text, acceptedText(operate(text))]));
      const times = race(
        {
          parse: (text) => format.parse(text),
          operation: operate,
          checkEdit: (text) => format.checkEdit(text, edited.get(text), { actor }),
          marked: rivals.marked,
          markdownIt: rivals.markdownIt,
        },
        inputs,
        300,
      );
      const roundTrip = timeSlow(rivals.roundTrip, inputs);
      const memory = retained(() => format.parse(inputs[0]), Math.max(3, 20_000 / size));
      const growth =
        smaller && Math.max(...['parse', 'operation', 'checkEdit'].map((key) => times[key] / smaller[key]));
      rows.push({
        Input: `${name}, ${size}`,
        'Parse ms': ms(times.parse),
        'vs marked': atLeast(times.marked / times.parse, 2),
        'vs markdown-it': atLeast(times.markdownIt / times.parse, 2),
        'Operation vs remark': atLeast(roundTrip / times.operation, 50),
        'checkEdit vs remark': atLeast(roundTrip / times.checkEdit, 50),
        'Time growth': smaller ? atMost(growth, 13) : '',
        'Tree KB': Math.round(memory / 1024),
        'Memory growth': smaller ? atMost(memory / smaller.memory, 12) : '',
      });
      smaller = { ...times, memory };
    }
  }
  printTable(title, rows);
}

function acceptedText(result) {
  if (!result.ok) throw new Error(`The benchmark's operation was refused: ${result.diagnostics[0].message}`);
  return Buffer.from(result.text).toString();
}

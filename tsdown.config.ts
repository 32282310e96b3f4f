import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsdown';

// Each folder of src/ with an index.ts is a public entry of that name.
const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/index.ts`));

export default defineConfig({
  entry: { index: 'src/index.ts', ...Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`])) },
  fixedExtension: false,
  dts: true,
});

import { existsSync, readdirSync } from 'node:fs';
import { defineConfig } from 'tsdown';

// Each folder of src/ with an index.ts is a public entry of that name.
const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/index.ts`));

export default defineConfig([
  {
    entry: { index: 'src/index.ts', ...Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`])) },
    fixedExtension: false,
    dts: true,
  },
  // The command starts on every tool call. It holds its dependencies, and is CommonJS so that V8's code can be saved.
  {
    entry: { blackboard: 'src/cli/bin.ts', 'command/main': 'src/cli/main.ts' },
    format: 'cjs',
    dts: false,
    deps: { alwaysBundle: [/^(?!node:)/], neverBundle: [/^node:/], onlyBundle: false },
    minify: !process.env.PLAIN,
    define: { 'import.meta.url': '__filename' },
    // The builds of yaml and vfile for any platform are ES modules, which shed what is not used.
    inputOptions: { platform: 'neutral', resolve: { mainFields: ['module', 'main'] } },
    outputOptions: { chunkFileNames: 'command/[name].cjs' },
  },
]);

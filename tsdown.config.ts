import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { defineConfig, type Rolldown, type UserConfig } from 'tsdown';

// Each folder of src/ with an index.ts is a public entry of that name.
const folders = readdirSync('src').filter((name) => existsSync(`src/${name}/index.ts`));
const entry = { index: 'src/index.ts', ...Object.fromEntries(folders.map((name) => [name, `src/${name}/index.ts`])) };

const withDependencies: UserConfig = {
  dts: false,
  deps: { alwaysBundle: [/^(?!node:)/], neverBundle: [/^node:/], onlyBundle: false },
  // The builds of yaml and vfile for any platform are ES modules, which shed what is not used.
  inputOptions: { platform: 'neutral', resolve: { mainFields: ['module', 'main'] } },
};

/** Ships the licence of every package that the bundles hold. */
const licences: Rolldown.Plugin = {
  name: 'licences',
  generateBundle() {
    const roots = [...this.getModuleIds()].flatMap(
      (id) => /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? [],
    );
    const notices = [...new Set(roots)].sort().map((root) => {
      const { name, license } = JSON.parse(readFileSync(`${root}/package.json`, 'utf8'));
      const file = readdirSync(root).find((candidate) => /^licen[cs]e/i.test(candidate));
      return `${name}\n\n${file ? readFileSync(`${root}/${file}`, 'utf8') : license}`;
    });
    this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-LICENCES.txt', source: notices.join('\n---\n\n') });
  },
};

/** Lets the command's starter read its files as Latin-1, which needs no decoding. */
const asciiOnly: Rolldown.Plugin = {
  name: 'ascii-only',
  generateBundle(_, bundle) {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    for (const chunk of Object.values(bundle)) {
      if (chunk.type === 'chunk') chunk.code = chunk.code.replace(/[\x80-\uffff]/g, escaped);
    }
  },
};

export default defineConfig([
  // For bundlers and for types: a file per module, so that importing one format leaves the others out.
  {
    entry: Object.values(entry),
    outDir: 'dist/modules',
    unbundle: true,
    fixedExtension: false,
    dts: true,
    // An inlined constant leaves a bare import behind, about which bundlers warn.
    inputOptions: { optimization: { inlineConst: false } },
  },
  // For Node, which spends longer on finding the dependencies' several hundred files than on running them.
  {
    ...withDependencies,
    entry,
    fixedExtension: false,
    plugins: [licences],
    outputOptions: { chunkFileNames: 'shared/[name].js', comments: false },
  },
  // The command starts on every tool call. It is CommonJS so that its starter can save V8's code.
  { entry: { blackboard: 'src/cli/bin.ts' }, format: 'cjs', dts: false },
  {
    ...withDependencies,
    entry: { 'command/main': 'src/cli/main.ts' },
    format: 'cjs',
    minify: true,
    define: { 'import.meta.url': '__filename' },
    plugins: [asciiOnly],
    outputOptions: {
      chunkFileNames: 'command/[name].cjs',
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [
          // What every start needs is one file. Left alone, the bundler ties it to the formats through its helpers.
          { name: 'start', tags: ['$initial'], test: /[\\/]src[\\/]/ },
          // The starter loads these on first use, which most runs never reach.
          { name: (id) => /node_modules[\\/](yaml|diff|jsonc-parser)[\\/]/.exec(id)?.[1]?.concat('.lazy') },
          {
            name: 'formats.lazy',
            test: /src[\\/]formats[\\/](?:decisions|findings|insights|requests|state|notes|role-card|log\.)/,
          },
        ],
      },
    },
  },
]);

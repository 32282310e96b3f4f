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

export default defineConfig([
  // For bundlers and for types: a file per module, so that importing one format leaves the others out.
  { entry: Object.values(entry), outDir: 'dist/modules', unbundle: true, fixedExtension: false, dts: true },
  // For Node, which spends longer on finding the dependencies' several hundred files than on running them.
  {
    ...withDependencies,
    entry,
    fixedExtension: false,
    plugins: [licences],
    outputOptions: { chunkFileNames: 'shared/[name].js', comments: false },
  },
  // The command starts on every tool call. It is CommonJS so that V8's code can be saved.
  {
    ...withDependencies,
    entry: { blackboard: 'src/cli/bin.ts', 'command/main': 'src/cli/main.ts' },
    format: 'cjs',
    minify: true,
    define: { 'import.meta.url': '__filename' },
    outputOptions: { chunkFileNames: 'command/[name].cjs' },
  },
]);

import { basename, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

interface Asset {
  type: string;
  body: Uint8Array;
}

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

/** The page, bundled in memory, by URL path. No URL is ever turned into a path on disk. */
export async function buildAssets(): Promise<Map<string, Asset>> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('../client', import.meta.url)),
    entryPoints: ['index.html', 'icon.svg', 'main.tsx', 'styles/main.css'],
    loader: { '.html': 'copy', '.svg': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    // remark's browser build decodes entities through innerHTML, which this page's policy forbids.
    // esbuild sets `module` by itself only when no condition is named.
    conditions: ['worker', 'module'],
    outdir: 'out',
    write: false,
  });
  return new Map(
    outputFiles.map(({ path, contents }) => [
      `/${basename(path).replace('index.html', '')}`,
      { type: `${TYPES[extname(path)]}; charset=utf-8`, body: contents },
    ]),
  );
}

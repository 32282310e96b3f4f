import { buildSync } from 'esbuild';

/** What a browser's bundler makes of a program that imports the built package. It fails on any import from Node. */
export function bundle(contents, options = {}) {
  const { outputFiles, metafile, warnings } = buildSync({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    logLevel: 'silent',
    minify: true,
    write: false,
    metafile: true,
    format: 'esm',
    platform: 'browser',
    outfile: 'out.js',
    ...options,
  });
  const inputs = Object.entries(metafile.outputs['out.js'].inputs);
  return {
    warnings,
    code: outputFiles[0].text,
    modules: inputs.flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 ? path : [])),
  };
}

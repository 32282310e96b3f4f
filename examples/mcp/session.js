// One agent's reads and writes. Nothing is kept between calls, since other agents change the files too.
import { formatDiagnostics, formatDiff } from 'blackboard-md';
import { storeAt } from 'blackboard-md/node';

/** Picks among the workspace's own files, so a path from a model can lead nowhere else. */
function pathOf(workspace, kind, wanted) {
  const paths = workspace.paths.filter((path) => workspace.formatOf(path)?.kind === kind);
  if (paths.length === 0) throw new Error(`This workspace has no ${kind} file. Ask a person to add one.`);
  if (wanted === undefined && paths.length === 1) return paths[0];
  if (paths.includes(wanted)) return wanted;
  throw new Error(`Set "file" to one of: ${paths.join(', ')}.`);
}

export function openSession(root, actor) {
  // The folder, or the shared branch if blackboard.json names one.
  const store = storeAt(root);
  return {
    actor,

    brief: async (options) => (await store.open()).brief(actor, options),

    /** Runs a query. The file's faults come with the answer, since a damaged record may be missing from it. */
    async read(kind, file, query) {
      const workspace = await store.open();
      workspace.requireAgent(actor);
      const path = pathOf(workspace, kind, file);
      if (workspace.errorAt(path)) throw workspace.errorAt(path);
      const { doc } = workspace.file(path);
      return { records: query(workspace.formatOf(path), doc), faults: formatDiagnostics(doc.diagnostics, { path }) };
    },

    /** Runs an operation under the file's lock and the workspace's rules. A refusal throws, and writes nothing. */
    async write(kind, file, operation) {
      const opened = await store.open();
      const path = pathOf(opened, kind, file);
      // `updateWorkspace` would decide twice, the first time only to learn which file to lock.
      const result = await store.update(path, (text) => {
        const workspace = text === opened.text(path) ? opened : opened.with(path, text);
        const changed = workspace.change({ actor }, (change) => {
          workspace.requireAgent(actor);
          change.extra.id = change.apply(path, operation).id;
        });
        return { ...changed, before: text, text: changed.files?.[path] ?? text };
      });
      const remarks = formatDiagnostics(result.diagnostics);
      if (!result.ok) throw new Error(remarks);
      return { id: result.id, diff: formatDiff(result.before, result.text, { path, context: 0 }), warnings: remarks };
    },
  };
}

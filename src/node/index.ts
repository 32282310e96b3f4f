export { FileError, type FileErrorCode } from './errors.ts';
export { decideHook, type RunHookOptions, runHook } from './hook/run.ts';
export type { HookOptions } from './hook/site.ts';
export { readText } from './read.ts';
export { findRoot } from './root.ts';
export {
  type FilesOutcome,
  type Outcome,
  type Texts,
  type UpdateFilesOptions,
  type UpdateOptions,
  updateFile,
  updateFiles,
} from './update.ts';
export { type Watcher, type WatchOptions, watchWorkspace } from './watch.ts';
export { readWorkspace, updateWorkspace } from './workspace.ts';

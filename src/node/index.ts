export { FileError, type FileErrorCode } from './errors.ts';
export { type CheckSinceOptions, checkSince } from './git/check-since.ts';
export { type DriverFiles, type DriverResult, mergeDriver } from './git/driver.ts';
export { GitError, type GitErrorCode } from './git/run.ts';
export { type Saved, type SaveOptions, save } from './git/save.ts';
export { type DriverSetup, setUpMergeDriver } from './git/setup.ts';
export { sharedWorkspace } from './git/shared-workspace.ts';
export { type CommitOptions, type GitStore, type GitStoreOptions, gitStore } from './git/store.ts';
export { decideHook, type RunHookOptions, runHook } from './hook/run.ts';
export type { HookOptions } from './hook/site.ts';
export { readText } from './read.ts';
export { findRoot } from './root.ts';
export { type Store, storeAt, updateWorkspace } from './store.ts';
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
export { readWorkspace } from './workspace.ts';

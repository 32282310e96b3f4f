export { FileError, type FileErrorCode } from './errors.ts';
export { readText } from './read.ts';
export {
  type FilesOutcome,
  type Outcome,
  type Texts,
  type UpdateFilesOptions,
  type UpdateOptions,
  updateFile,
  updateFiles,
} from './update.ts';

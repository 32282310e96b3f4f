export type { FormatChoice, Options } from './options.ts';
export { remarkBlackboard as default } from './plugin.ts';

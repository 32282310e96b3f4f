export { type HookEvent, type Host, type Moment, readEvent } from './event.ts';
export { type GitRisk, gitRisk } from './git.ts';
export { type HookRule, type JudgeOptions, judgeToolCall, type Write } from './judge.ts';
export { openingName } from './opening.ts';
export type { FileEdit, Prediction } from './predict.ts';
export { CONTEXT_LIMITS, type Decision, formatReply } from './reply.ts';
export { judgeRunCall, type RunJudgeOptions } from './run-judge.ts';
export { type InstallOptions, installHooks } from './settings.ts';
export type { ShellCommand } from './shell.ts';

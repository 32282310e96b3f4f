import { bullet, tableFrame, tableRow } from '../report.ts';
import { blockers, faults, stalls, taskStalls } from './agents.ts';
import { forRoles, fromFiles, wholeFile } from './files.ts';
import {
  inbox,
  openFindings,
  openQuestions,
  openRequests,
  ownAnswers,
  ownRequests,
  settledDecisions,
  stateLines,
} from './records.ts';
import { allTasks, ownTasks, readyTasks, recentLog, taskBoards, waitingTasks } from './tasks.ts';

/** What the shipped briefings and boards are made of, for a layout of your own. */
export const parts = {
  wholeFile,
  fromFiles,
  forRoles,
  ownTasks,
  readyTasks,
  waitingTasks,
  allTasks,
  taskBoards,
  recentLog,
  stateLines,
  inbox,
  ownRequests,
  openRequests,
  openQuestions,
  ownAnswers,
  settledDecisions,
  openFindings,
  stalls,
  blockers,
  taskStalls,
  faults,
  bullet,
  tableRow,
  tableFrame,
};

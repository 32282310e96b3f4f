#!/usr/bin/env node
// Refuses a commit that adds a fault. It reads what is staged, which may differ from the working tree.
import { formatDiagnostics } from 'blackboard-md';
import { checkSince } from 'blackboard-md/node';

// A commit may hold the work of several agents, so no actor is named. Where each commits only its own, add `actor`.
const { ok, diagnostics } = checkSince('HEAD', { staged: true });

if (diagnostics.length > 0) console.error(formatDiagnostics(diagnostics));
if (!ok) process.exitCode = 1;

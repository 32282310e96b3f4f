// Which changes in a work tree are one agent's to commit.
import { type Diagnostic, type Finding, refuse } from '../../records/diagnostic.ts';
import { sameName } from '../../records/names.ts';
import { writeFault } from '../../workspace/access.ts';
import { isBoard } from '../../workspace/board.ts';
import type { Workspace } from '../../workspace/index.ts';
import { isFaultOfActor } from './check-since.ts';

export class Share {
  readonly #workspace: Workspace;
  readonly actor: string;
  /** The agents whose first files and rows go along. */
  readonly #newcomers: readonly string[];

  constructor(workspace: Workspace, actor: string, isCommitted: (path: string) => boolean) {
    this.#workspace = workspace;
    this.actor = actor;
    // A person saves the root file, and an agent that it names must have a card and a state line in the same commit.
    this.#newcomers = (workspace.isPerson(actor) ? workspace.agents : []).flatMap(({ name }) => {
      const card = workspace.pathOf(workspace.layout?.agents?.card ?? '', name);
      return card === null || isCommitted(card) ? [] : name;
    });
  }

  mayWrite(path: string, name = this.actor): boolean {
    return this.#writeFault(path, name) === null;
  }

  /** @throws BlackboardError if the actor may not write the path. */
  requireWritable(path: string): void {
    const fault = this.#writeFault(path, this.actor);
    if (fault) refuse(fault);
  }

  /** Whether every change of a file is the actor's. */
  holdsWhole(path: string): boolean {
    const [workspace, actor] = [this.#workspace, this.actor];
    if (!this.mayWrite(path)) return false;
    const owner = workspace.ownerOf(path);
    if (sameName(owner, actor)) return true;
    if (path === workspace.pathOf('board') && isBoard(workspace.text(path)))
      return workspace.situation({ actor }).overrides;
    if (workspace.formatOf(path) === null) return false;
    if (this.#newcomers.some((name) => sameName(name, owner))) return true;
    // A file of the layout that no other agent may write, as the coordinator's list of to-dos.
    if (!workspace.kindsOf(path).some(({ kind }) => kind.write && !kind.write.includes('everyone'))) return false;
    const writers = workspace.agents.filter(({ name }) => this.mayWrite(path, name));
    return workspace.isPerson(actor) ? writers.length === 0 : writers.every(({ name }) => sameName(name, actor));
  }

  /** `before` with only the actor's changes of a shared file. */
  partOf(path: string, before: string | null, after: string): string {
    const workspace = this.#workspace;
    const byLayout = workspace.kindsOf(path).find(({ kind }) => kind.changesBy)?.kind.changesBy;
    return [this.actor, ...this.#newcomers].reduce(
      (text, name) =>
        byLayout?.(name, { path, before: text, after }, workspace) ??
        workspace.formatOf(path)?.changesBy(name, text, after) ??
        text,
      before ?? '',
    );
  }

  /** What `check --since` would hold against a commit of this edit in the actor's name. */
  trespassIn(path: string, before: string | null, after: string | null): Diagnostic | undefined {
    const { diagnostics } = this.#workspace
      .with(path, before)
      .checkEdit(path, after, { actor: this.actor, span: true });
    return diagnostics.find(isFaultOfActor);
  }

  #writeFault(path: string, actor: string): Finding | null {
    return writeFault(this.#workspace, path, false, this.#workspace.situation({ actor }));
  }
}

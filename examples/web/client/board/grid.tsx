import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const ITEM = 'button[data-key]';

/** Columns and rows to move by. */
const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PageUp: [0, -10],
  PageDown: [0, 10],
  Home: [0, Number.NEGATIVE_INFINITY],
  End: [0, Number.POSITIVE_INFINITY],
};

function nearest<Item>(items: Item[], index: number): Item | undefined {
  return items[Math.max(0, Math.min(index, items.length - 1))];
}

function itemsIn(element: Element | null | undefined): HTMLElement[] {
  return [...(element?.querySelectorAll<HTMLElement>(ITEM) ?? [])];
}

/** The key of the item that an event happened in. */
export function keyAt(target: EventTarget | null): string | undefined {
  return (target as Element).closest<HTMLElement>(ITEM)?.dataset.key;
}

export interface Opened {
  key: string;
  /** Gives the focus back, even if the item has moved meanwhile. */
  refocus(): void;
}

interface Props {
  class: string;
  label: string;
  onOpen(opened: Opened): void;
  children: ComponentChildren;
}

/**
 * Makes the `button[data-key]`s in its `[data-column]`s one tab stop, with arrow keys between them.
 * It sets tabIndex itself, so that a move of the focus renders nothing.
 */
export function Grid({ class: className, label, onOpen, children }: Props) {
  const grid = useRef<HTMLElement>(null);
  const current = useRef<HTMLElement | undefined>(undefined);
  const hadFocus = document.activeElement === current.current;

  function makeCurrent(item: HTMLElement | undefined): void {
    current.current?.setAttribute('tabindex', '-1');
    item?.setAttribute('tabindex', '0');
    current.current = item;
  }

  // A task that changes column gets a new element, and the focus follows it there.
  useLayoutEffect(() => {
    if (current.current?.isConnected) return;
    const items = itemsIn(grid.current);
    makeCurrent(items.find(({ dataset }) => dataset.key === current.current?.dataset.key) ?? items[0]);
    if (hadFocus) current.current?.focus();
  });

  function step(event: KeyboardEvent): void {
    const [across, down] = STEPS[event.key] ?? [];
    if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const all = [...(grid.current?.querySelectorAll('[data-column]') ?? [])];
    const columns = all.map(itemsIn).filter((items) => items.length > 0);
    const item = event.target as HTMLElement;
    const column = columns.findIndex((items) => items.includes(item));
    const row = columns[column]?.indexOf(item) ?? 0;
    nearest(nearest(columns, column + across) ?? [], row + down)?.focus();
  }

  function follow({ target }: Event): void {
    const item = (target as Element).closest<HTMLElement>(ITEM);
    if (item) makeCurrent(item);
  }

  function open({ target }: Event): void {
    const key = keyAt(target);
    if (key !== undefined) onOpen({ key, refocus: () => current.current?.focus() });
  }

  return (
    <section ref={grid} class={className} aria-label={label} onKeyDown={step} onFocusIn={follow} onClick={open}>
      {children}
    </section>
  );
}

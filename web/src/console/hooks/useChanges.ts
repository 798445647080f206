import { useEffect, useState } from "preact/hooks";
import type { Conflict } from "../ui/ConflictNotice";
import { showToast } from "../ui/toasts";
import { useDraft } from "./useDraft";

/** One edited field. */
interface Edit {
  /** The saved value that the editing began from. */
  base: unknown;
  value: unknown;
  /** The last save, whose answer may never come: the value as it was typed then, and what was sent for it. */
  sent?: { typed: unknown; merged: unknown };
}

type Edits = Record<string, Edit>;

/** Both sides' changes, with every clash settled one way and then the other. With no clash the two are equal. */
export interface Merged<Value> {
  preferringMine: Value;
  preferringTheirs: Value;
}

/** How to treat a field whose parts can change separately. */
interface Merging<Value> {
  merge: (base: Value, mine: Value, theirs: Value) => Merged<Value>;
  /** What is stored of it. Two values are the same if this is. */
  stored: (value: Value) => unknown;
}

/** Two changes to any other field clash. */
const AS_A_WHOLE: Merging<unknown> = {
  merge: (_, mine, theirs) => ({ preferringMine: mine, preferringTheirs: theirs }),
  stored: (value) => value,
};

/** Gives a field its props, as in `<TextField label="Name" {...bind("name")} />`. */
export type Bind<Values> = <Name extends keyof Values & string>(
  name: Name,
) => { name: Name; value: Values[Name]; onChange: (value: Values[Name]) => void; conflict?: Conflict<Values[Name]> };

export interface Changes<Values> {
  bind: Bind<Values>;
  /** The edited fields, as saving would leave them. */
  changed: Partial<Values>;
  isChanged: boolean;
  /** Someone else's save clashes with an edit made here. Its field asks which stands. */
  hasConflict: boolean;
  /** Hands `changed` to `send`. Whatever is typed while it runs stays unsaved. */
  save: <Answer>(send: (changed: Partial<Values>) => Promise<Answer>) => Promise<Answer>;
  /** Returns the way to bring the changes back. */
  discard: () => () => void;
}

/**
 * A form over values that others may change too. A field follows `saved` until it is edited, and is then a draft that
 * nobody else's save moves. Two changes to one field clash, unless `merges` can join them.
 */
export function useChanges<Values extends Record<string, unknown>>(
  key: string,
  saved: Values,
  merges: { [Name in keyof Values]?: Merging<Values[Name]> } = {},
): Changes<Values> {
  const [edits, setEdits] = useDraft<Edits>(key, {});
  const [isSaving, setIsSaving] = useState(false);

  const how = (name: string) => (merges[name] ?? AS_A_WHOLE) as Merging<unknown>;
  const merged = mapped(edits, (edit, name) => merge(edit, saved[name], how(name)));
  const changed = only(
    mapped(merged, ({ preferringMine }) => preferringMine),
    (value, name) => isSaving || !isSame(value, saved[name], how(name)),
  );
  const unsaved = only(edits, (_, name) => name in changed);
  const clashes = only(
    merged,
    (both, name) => !isSaving && !isSame(both.preferringMine, both.preferringTheirs, how(name)),
  );

  // An edit that would change nothing is done with, even if the answer to its save never came.
  useEffect(() => {
    const done = only(edits, (_, name) => !(name in unsaved));
    if (Object.keys(done).length > 0) setEdits((latest) => only(latest, (edit, name) => edit !== done[name]));
  });

  const put = (name: string, edit: Edit) => setEdits((latest) => ({ ...latest, [name]: edit }));

  const bind: Bind<Values> = (name) => {
    const [theirs, edit, clash] = [saved[name], unsaved[name], clashes[name]];
    return {
      name,
      value: (edit ? edit.value : theirs) as typeof theirs,
      onChange: (value) => put(name, { base: theirs, ...edit, value }),
      conflict: edit &&
        clash && {
          theirs,
          keepMine: () => put(name, { base: theirs, value: clash.preferringMine }),
          takeTheirs: () => {
            put(name, { base: theirs, value: clash.preferringTheirs });
            showDiscarded(() => put(name, edit));
          },
        },
    };
  };

  const save: Changes<Values>["save"] = async (send) => {
    setEdits(() =>
      mapped(unsaved, (edit, name) => {
        return {
          base: baseOf(edit, saved[name], how(name)),
          value: edit.value,
          sent: { typed: edit.value, merged: changed[name] },
        };
      }),
    );
    setIsSaving(true);
    try {
      const answer = await send(changed as Partial<Values>);
      setEdits((latest) => {
        const typedSince = only(latest, ({ value, sent }, name) => !sent || !isSame(value, sent.typed, how(name)));
        return mapped(typedSince, ({ base, value, sent }) => ({ base: sent ? sent.typed : base, value }));
      });
      return answer;
    } finally {
      setIsSaving(false);
    }
  };

  function discard() {
    setEdits(() => ({}));
    return () => setEdits((latest) => ({ ...latest, ...unsaved }));
  }

  return {
    bind,
    changed: changed as Partial<Values>,
    isChanged: Object.keys(changed).length > 0,
    hasConflict: Object.keys(clashes).length > 0,
    save,
    discard,
  };
}

/** Says that something typed has gone, and offers it back. */
export function showDiscarded(bringBack: () => void): void {
  showToast({
    text: "Your changes were discarded.",
    outlastsScreen: true,
    action: { label: "Bring them back", run: async () => bringBack() },
  });
}

/** Once this form's own save has landed, only what was typed after it is a change. */
function baseOf({ base, sent }: Edit, saved: unknown, how: Merging<unknown>): unknown {
  return sent && isSame(sent.merged, saved, how) ? sent.typed : base;
}

function merge(edit: Edit, saved: unknown, how: Merging<unknown>): Merged<unknown> {
  const base = baseOf(edit, saved, how);
  if (isSame(base, saved, how)) return { preferringMine: edit.value, preferringTheirs: edit.value };
  if (isSame(base, edit.value, how)) return { preferringMine: saved, preferringTheirs: saved };
  return how.merge(base, edit.value, saved);
}

function only<Value>(all: Record<string, Value>, keep: (value: Value, name: string) => boolean): Record<string, Value> {
  return Object.fromEntries(Object.entries(all).filter(([name, value]) => keep(value, name)));
}

function mapped<From, To>(all: Record<string, From>, change: (value: From, name: string) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, change(value, name)]));
}

function isSame(one: unknown, other: unknown, { stored }: Merging<unknown>): boolean {
  return one === other || JSON.stringify(stored(one)) === JSON.stringify(stored(other));
}

import { useCallback } from "preact/hooks";
import { useSignedIn } from "../app/context";
import { Store, useStore } from "./store";

export type SetDraft<Value> = (change: (draft: Value) => Value) => void;

const OWNER = "owner of the drafts";
const stores = new Map<string, Store<unknown>>();

/**
 * State for what is typed but not saved. It belongs to the person who is signed in, and outlasts a change of screen
 * and a reload, until the tab closes. All who name one key share one draft, and its setter works after its screen has
 * closed.
 */
export function useDraft<Value>(key: string, initial: Value): [Value, SetDraft<Value>] {
  const store = draftStore(useSignedIn().uid, key, initial);
  return [useStore(store), useCallback((change) => store.set(change(store.state)), [store])];
}

/** The same draft, for code outside a component. */
export function draftStore<Value>(uid: string, key: string, initial: Value): Store<Value> {
  const name = `${uid} ${key}`;
  if (!stores.has(name)) stores.set(name, stored(name, JSON.stringify(initial)));
  return stores.get(name) as Store<Value>;
}

function stored(name: string, blank: string): Store<unknown> {
  const store = new Store<unknown>(JSON.parse(sessionStorage.getItem(name) ?? blank));
  store.subscribe((draft) => {
    const json = JSON.stringify(draft);
    if (json === blank) sessionStorage.removeItem(name);
    else sessionStorage.setItem(name, json);
  });
  return store;
}

/** The keys of this person's drafts that hold anything. */
export function draftKeys(uid: string): string[] {
  return Object.keys(sessionStorage).flatMap((name) => (name.startsWith(`${uid} `) ? name.slice(uid.length + 1) : []));
}

/** Someone may sign in from another tab. What the person before them left in this one then goes. */
export function keepOnlyDraftsOf(uid: string): void {
  if (sessionStorage.getItem(OWNER) !== uid) forgetDrafts();
  sessionStorage.setItem(OWNER, uid);
}

export function forgetDrafts(): void {
  stores.clear();
  sessionStorage.clear();
}

import { useEffect } from "preact/hooks";
import type { ProfileView } from "../../client";
import { Store, useStore } from "../hooks/store";
import { useDraft } from "../hooks/useDraft";
import { namesOf, type Texts, textOf } from "./sections";

/** A saved version's texts. */
interface Base {
  version: number;
  texts: Texts;
}

interface Draft {
  /** What the typing began from. */
  base: Base;
  typed: Texts;
  /** The last save, whose answer may never come. */
  sent?: Texts;
}

export interface ProfileDraft {
  base: Base;
  /** What the editors hold: the base, with the typing. */
  texts: Texts;
  changed: Texts;
  isChanged: boolean;
  type: (key: string, text: string) => void;
  /** Runs a save of `changed`. Whatever is typed meanwhile stays unsaved. */
  save: (send: () => Promise<ProfileView>) => Promise<ProfileView>;
  /** Returns the way to bring the changes back. */
  discard: () => () => void;
  /** Returns the way to bring back the changes as they are now. */
  remember: () => () => void;
}

/** The projects that have a save under way. It may outlast the screen that began it. */
const saving = new Store<string[]>([]);

/**
 * What is typed on the Profile screen. It follows the newest version until someone else changes a text that is being
 * edited here. From then on it stays on the version that it began from, and the server merges it when it is saved.
 */
export function useProfileDraft(projectId: string, { profile, currentVersion }: ProfileView): ProfileDraft {
  const [stored, setDraft] = useDraft<Draft | null>(`profile ${projectId}`, null);
  const isSaving = useStore(saving).includes(projectId);
  const newest = {
    version: currentVersion,
    texts: Object.fromEntries(namesOf(profile).map((key) => [key, textOf(profile, key)])),
  };

  const draft = stored ? caughtUp(stored, newest) : { base: newest, typed: {} };
  const changed = differing(draft.typed, isSaving ? {} : draft.base.texts);
  const isChanged = Object.keys(changed).length > 0;

  useEffect(() => {
    if (stored && (!isChanged || draft !== stored)) {
      setDraft((latest) => (latest !== stored ? latest : isChanged ? draft : null));
    }
  });

  async function save(send: () => Promise<ProfileView>) {
    setDraft(() => ({ base: draft.base, typed: changed, sent: changed }));
    saving.set([...saving.state, projectId]);
    try {
      const saved = await send();
      setDraft((latest) => latest && { ...latest, typed: differing(latest.typed, changed) });
      return saved;
    } finally {
      saving.set(saving.state.filter((id) => id !== projectId));
    }
  }

  const remember = () => () => setDraft(() => ({ base: draft.base, typed: changed }));

  return {
    base: draft.base,
    texts: { ...draft.base.texts, ...draft.typed },
    changed,
    isChanged,
    type: (key, text) => setDraft(() => ({ ...draft, typed: { ...changed, [key]: text } })),
    save,
    discard() {
      setDraft(() => null);
      return remember();
    },
    remember,
  };
}

/** On the newest version, if that holds nobody else's change to an edited text. */
function caughtUp(draft: Draft, newest: Base): Draft {
  const { base, typed, sent } = draft;
  const keys = Object.keys(typed);
  const isOwn = (key: string) =>
    key in newest.texts && [base.texts[key], typed[key], sent?.[key]].includes(newest.texts[key]);
  return newest.version > base.version && keys.every(isOwn) ? { ...draft, base: newest } : draft;
}

function differing(texts: Texts, from: Texts): Texts {
  return Object.fromEntries(Object.entries(texts).filter(([key, text]) => text !== from[key]));
}

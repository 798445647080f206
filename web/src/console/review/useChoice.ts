import type { Recommendation } from "../../client";
import { useDraft } from "../hooks/useDraft";

interface SetAside {
  id: string;
  setId: string;
  wording: string;
}

export interface Choice {
  isSetAside: (edit: Recommendation) => boolean;
  setAside: (edit: Recommendation, isAside: boolean) => void;
}

/** The edits that are kept for later. Refreshing gives an edit a new id, so in other sets its words name it. */
export function useChoice(projectId: string): Choice {
  const [aside, setAside] = useDraft<SetAside[]>(`set aside ${projectId}`, []);
  return {
    isSetAside: (edit) => aside.some((entry) => names(entry, edit)),
    setAside: (edit, isAside) =>
      setAside((entries) =>
        isAside
          ? [...entries, { id: edit.id, setId: edit.setId, wording: wordingOf(edit) }]
          : entries.filter((entry) => !names(entry, edit)),
      ),
  };
}

function names(entry: SetAside, edit: Recommendation): boolean {
  return entry.setId === edit.setId ? entry.id === edit.id : entry.wording === wordingOf(edit);
}

/** Without case and spacing, which a refreshed edit takes from the text that it now fits. */
function wordingOf(edit: Recommendation): string {
  const words = [edit.addedContent, edit.removedContent ?? edit.movedContent, edit.modifiedFrom, edit.modifiedTo];
  return [edit.type, ...words].join("|").toLowerCase().replaceAll(/\s/g, "");
}

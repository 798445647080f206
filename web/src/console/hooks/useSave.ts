import { useEffect, useState } from "preact/hooks";
import { type Action, useAction } from "./useAction";
import type { Changes } from "./useChanges";

/**
 * Saves a form. Its error lasts only while there is something to save and no conflict says more, so a save whose answer
 * was lost stops being called a failure once a listener shows that it landed. `onSettled` runs then, or on an answer.
 */
export function useSave<Args extends unknown[]>(
  { isChanged, hasConflict }: Pick<Changes<object>, "isChanged" | "hasConflict">,
  save: (...args: Args) => Promise<unknown>,
  onSettled?: () => void,
): Action<Args> {
  const [isOpen, setIsOpen] = useState(false);
  const action = useAction((...args: Args) => {
    setIsOpen(true);
    return save(...args);
  }, "inline");

  useEffect(() => {
    if (!isOpen || action.busy || (action.error && isChanged && !hasConflict)) return;
    setIsOpen(false);
    if (!action.error || !isChanged) onSettled?.();
  });
  return { ...action, error: isOpen ? action.error : undefined };
}

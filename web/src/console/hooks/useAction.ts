import { useRef, useState } from "preact/hooks";
import { showError } from "../ui/toasts";
import { useIsShown } from "./useIsShown";

export interface Action<Args extends unknown[]> {
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error?: Error;
}

/** Something that a person sets off: it runs once at a time, and a failure is never silent. */
export function useAction<Args extends unknown[]>(
  act: (...args: Args) => Promise<unknown>,
  errors: "toast" | "inline" = "toast",
): Action<Args> {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  const running = useRef(false);
  const isShown = useIsShown();

  async function run(...args: Args) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await act(...args);
    } catch (failure) {
      (errors === "inline" && isShown() ? setError : showError)(failure as Error);
    } finally {
      running.current = false;
      setBusy(false);
    }
  }

  return { run, busy, error };
}

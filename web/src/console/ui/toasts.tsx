import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Store, useStore } from "../hooks/store";
import { Button, IconButton } from "./Button";
import { explain } from "./explain";

interface Toast {
  text: string;
  isError?: boolean;
  /** For the only way back to what someone typed. */
  outlastsScreen?: boolean;
  action?: { label: string; run: () => Promise<void> };
}

const SHOWN_MS = 5000;
const current = new Store<Toast | undefined>(undefined);

/** Replaces the last toast. An error, or one with an action, stays until it is closed. */
export function showToast(toast: Toast): void {
  current.set(toast);
  if (!toast.action && !toast.isError) setTimeout(() => current.state === toast && closeToast(), SHOWN_MS);
}

export function showError(error: Error): void {
  showToast({ text: explain(error), isError: true });
}

export function closeToast(): void {
  current.set(undefined);
}

/** A toast is about the screen that showed it. */
export function closeToastOfScreen(): void {
  if (!current.state?.outlastsScreen) closeToast();
}

export function Toasts() {
  const toast = useStore(current);

  // Where there is no sidebar to hold it, the page leaves this much room for it.
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(() =>
      document.documentElement.style.setProperty("--toast-height", `${section.current?.offsetHeight ?? 0}px`),
    );
    if (section.current) sizes.observe(section.current);
    return () => sizes.disconnect();
  }, []);

  function act() {
    closeToast();
    toast?.action?.run().catch(showError);
  }

  return (
    <section ref={section} class="toasts" aria-label="Notifications" aria-live="polite">
      {toast && (
        <div class="toast" data-error={toast.isError}>
          <p>{toast.text}</p>
          {toast.action && (
            <Button small onClick={act}>
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Close notification" onClick={closeToast} />
        </div>
      )}
    </section>
  );
}

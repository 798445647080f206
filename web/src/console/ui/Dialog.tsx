import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../hooks/useAction";
import { useIsShown } from "../hooks/useIsShown";
import { Button, IconButton } from "./Button";
import { Form } from "./Form";

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** Open while it is rendered. The browser traps the focus, closes on Escape and gives the focus back. */
export function Dialog({ title, wide, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog ref={element} class="dialog" data-wide={wide} aria-label={title} onCancel={onClose}>
      <header class="card-header">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

interface ConfirmFormProps {
  /** The label of the button that goes ahead. */
  verb: string;
  danger?: boolean;
  /** Keeps it from going ahead, as while what it would do is not known yet. */
  disabled?: boolean;
  /** The dialog closes once this has succeeded, and shows its error otherwise. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  /** For when Cancel does more than close. */
  onCancel?: () => void;
  /** Comes before Cancel. */
  otherAction?: ComponentChildren;
  children: ComponentChildren;
}

/** Asks before it does one thing, with fields or without. */
export function Confirm({ title, wide, ...form }: DialogProps & ConfirmFormProps) {
  return (
    <Dialog title={title} wide={wide} onClose={form.onClose}>
      <ConfirmForm {...form} />
    </Dialog>
  );
}

/** The inside of a `Confirm`, for a dialog that has to load something first. */
export function ConfirmForm(props: ConfirmFormProps) {
  const { verb, danger, disabled, onConfirm, onClose, onCancel = onClose, otherAction, children } = props;
  const isShown = useIsShown();
  const submit = useAction(async () => {
    await onConfirm();
    if (isShown()) onClose(); // Otherwise it could close a dialog that was opened since.
  }, "inline");

  const actions = (
    <div class="row end">
      {otherAction}
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} busy={submit.busy} disabled={disabled}>
        {verb}
      </Button>
    </div>
  );
  return (
    <Form onSubmit={submit.run} error={submit.error} actions={actions}>
      {children}
    </Form>
  );
}

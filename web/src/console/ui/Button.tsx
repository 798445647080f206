import { LoaderCircle, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useFocused } from "../hooks/useFocused";

interface ButtonProps {
  variant?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: LucideIcon;
  /** Shows a spinner, and takes no press. The button keeps the keyboard's focus, which a disabled one would lose. */
  busy?: boolean;
  disabled?: boolean;
  type?: "button" | "submit";
  title?: string;
  /** Takes the focus when this becomes true. */
  focused?: boolean;
  onClick?: () => void;
  children: ComponentChildren;
}

export function Button({
  variant = "plain",
  type = "button",
  small,
  icon: Icon,
  busy,
  focused,
  onClick,
  children,
  ...rest
}: ButtonProps) {
  const element = useFocused<HTMLButtonElement>(focused);
  return (
    <button
      {...rest}
      ref={element}
      type={type}
      class="button"
      data-variant={variant}
      data-small={small}
      aria-busy={busy}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {busy ? <LoaderCircle class="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps) {
  return (
    <button {...rest} type="button" class="icon-button" aria-label={label} title={label}>
      <Icon />
    </button>
  );
}

import type { ComponentChildren } from "preact";
import { Store, useStore } from "../hooks/store";
import { closeToastOfScreen } from "../ui/toasts";

export type Screen = "test" | "review" | "checks" | "profile" | "behaviour" | "releases" | "people";

export const paths = {
  home: "/",
  invitation: "/?invited",
  newProject: "/new",
  project: (projectId: string, screen: Screen) => `/projects/${projectId}/${screen}`,
  set: (projectId: string, setId: string) => `/projects/${projectId}/review/${setId}`,
  run: (projectId: string, runId: string) => `/projects/${projectId}/checks/${runId}`,
  trySet: (projectId: string, setId: string, editIds: string[]) =>
    `/projects/${projectId}/test/${setId}/${editIds.join(",")}`,
  documents: "/write",
  document: (documentId: string) => `/write/${documentId}`,
};

const path = new Store(location.pathname);
addEventListener("popstate", () => goTo(location.pathname));

export function navigate(to: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", to);
  if (how === "pushState") goTo(to);
  else path.set(to);
  scrollTo(0, 0);
}

function goTo(to: string): void {
  const screenOf = (address: string) => address.split("/").slice(0, 4).join("/");
  if (screenOf(to) !== screenOf(path.state)) closeToastOfScreen();
  path.set(to);
}

export function useSegments(): string[] {
  return useStore(path).split("/").filter(Boolean);
}

interface LinkProps {
  to: string;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

export function Link({ to, class: className, current, children }: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  }

  return (
    <a href={to} class={className} aria-current={current ? "page" : undefined} onClick={follow}>
      {children}
    </a>
  );
}

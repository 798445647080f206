import { useEffect, useRef } from "preact/hooks";
import type { ProjectView } from "../../client";
import { showToast } from "../ui/toasts";

const LOOK_EVERY_MS = 20_000;
/** Each look is a billed read, so they stop when nobody has touched the tab for this long. */
const IDLE_AFTER_MS = 10 * 60_000;
const ROLES: Partial<Record<ProjectView["role"], string>> = { editor: "an editor", tester: "a tester" };

/** The rules let only editors listen to a project, so anyone else has to look for a change to their role. */
export function useRepeatedLook(look: () => void, isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    let touchedAt = Date.now();
    const listening = new AbortController();
    for (const event of ["pointermove", "pointerdown", "keydown", "focus"]) {
      addEventListener(
        event,
        () => {
          touchedAt = Date.now();
        },
        listening,
      );
    }
    const timer = setInterval(
      () => !document.hidden && Date.now() - touchedAt < IDLE_AFTER_MS && look(),
      LOOK_EVERY_MS,
    );
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, [look, isNeeded]);
}

/** Announces each new role. Returns every project that this tab has listed, by id, with those that it has lost. */
export function useSeenProjects(projects: ProjectView[] | undefined): ReadonlyMap<string, ProjectView> {
  const seen = useRef(new Map<string, ProjectView>());
  const last = useRef(projects);
  useEffect(() => {
    for (const project of projects ?? []) {
      const { projectId, name, role } = project;
      const isNew = last.current?.every((old) => old.projectId !== projectId || old.role !== role);
      if (isNew && ROLES[role]) showToast({ text: `You are now ${ROLES[role]} of ${name}.` });
      seen.current.set(projectId, project);
    }
    last.current = projects;
  }, [projects]);
  return seen.current;
}

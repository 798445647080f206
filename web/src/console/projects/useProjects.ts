import { useCallback, useEffect, useRef } from "preact/hooks";
import type { ProjectView, Stet } from "../../client";
import { useFresh } from "../hooks/useFresh";
import type { Loaded } from "../hooks/useLoaded";
import { useRepeatedLook, useSeenProjects } from "./useMembership";

export interface Projects {
  all: Loaded<ProjectView[]>;
  /**
   * The project in the address, once it is listed. On an address that names none, the one that was open last.
   * For an editor it follows every change.
   */
  current: ProjectView | undefined;
  /** With those that this person has lost since the page was loaded. */
  seen: ReadonlyMap<string, ProjectView>;
  put: (project: ProjectView) => void;
  remove: (projectId: string) => void;
}

export function useProjects(stet: Stet, openId: string | undefined): Projects {
  // The server lists no project for its guests, so those that were opened by a link are kept here.
  const visited = useRef<ProjectView[]>([]);
  const all = useFresh(useCallback(async () => withAll(await listAll(stet), visited.current), [stet]));
  visited.current = all.value?.filter(({ role }) => role === "guest") ?? [];
  const lastId = useRef(openId);
  lastId.current = openId ?? lastId.current;

  const { update, reload } = all;
  const remove = useCallback(
    (projectId: string) => update((list) => list.filter((project) => project.projectId !== projectId)),
    [update],
  );
  const put = useCallback(
    (project: ProjectView) => {
      const isSame = (other: ProjectView) => other.projectId === project.projectId;
      update((list) => (list.some(isSame) ? list.map((old) => (isSame(old) ? project : old)) : [project, ...list]));
    },
    [update],
  );

  const named = all.value?.find((project) => project.projectId === lastId.current);
  const current = openId ? named : (named ?? all.value?.[0]);
  const followedId = current && canEdit(current) ? current.projectId : undefined;
  useEffect(() => {
    if (!followedId) return;
    return stet.watchProject(followedId, {
      next: ({ name, chatAccess, editsPerSection, keepVersions }) => {
        const followed = { name, chatAccess, editsPerSection, ...(keepVersions && { keepVersions }) };
        update((list) => list.map((old) => (old.projectId === followedId ? { ...old, ...followed } : old)));
      },
      error: reload, // It has been deleted, or this person is no longer its editor.
    });
  }, [stet, followedId, update, reload]);
  useRepeatedLook(reload, !followedId && current?.role !== "guest");

  return { all, current, seen: useSeenProjects(all.value), put, remove };
}

export function canEdit(project: ProjectView): boolean {
  return project.role === "owner" || project.role === "editor";
}

async function listAll(stet: Stet): Promise<ProjectView[]> {
  const projects: ProjectView[] = [];
  for await (const page of stet.pages("listProjects", {})) projects.push(...page.projects);
  return projects;
}

function withAll(listed: ProjectView[], others: ProjectView[]): ProjectView[] {
  return [...listed, ...others.filter((other) => !listed.some(({ projectId }) => projectId === other.projectId))];
}

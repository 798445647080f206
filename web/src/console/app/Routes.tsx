import { Compass, Plus, Sprout, UserX } from "lucide-preact";
import { useCallback, useLayoutEffect } from "preact/hooks";
import { hasReason } from "../../client";
import { BehaviourScreen } from "../behaviour/BehaviourScreen";
import { TestScreen } from "../chat/TestScreen";
import { ChecksScreen } from "../checks/ChecksScreen";
import { useLoaded } from "../hooks/useLoaded";
import { ProfileScreen } from "../profile/ProfileScreen";
import { NewProject } from "../projects/NewProject";
import { PeopleScreen } from "../projects/PeopleScreen";
import { canEdit, type Projects } from "../projects/useProjects";
import { ReleasesScreen } from "../releases/ReleasesScreen";
import { ReviewScreen } from "../review/ReviewScreen";
import { Button } from "../ui/Button";
import { Empty, When } from "../ui/states";
import { DocumentList } from "../write/DocumentList";
import { useStet } from "./context";
import { Link, navigate, paths, useSegments } from "./router";

export function Routes({ projects }: { projects: Projects }) {
  const [area, id, screen, itemId, editIds] = useSegments();
  const { current } = projects;

  if (!area) return current ? <Redirect to={paths.project(current.projectId, "review")} /> : <Welcome />;
  if (area === "new") return <NewProject />;
  if (area === "write") return id ? <LazyWriteScreen key={id} documentId={id} /> : <DocumentList />;
  if (area !== "projects" || !id) return <NotFound />;
  if (!current) return <UnlistedProject projectId={id} projects={projects} />;
  if (screen === "test") {
    const trial = itemId ? { setId: itemId, recommendationIds: editIds?.split(",") } : undefined;
    // A guest's project is in no list, so it is dropped here and then opened afresh.
    const reread = current.role === "guest" ? () => projects.remove(id) : projects.all.reload;
    return <TestScreen key={`${id} ${itemId} ${editIds}`} project={current} trial={trial} onAccessChanged={reread} />;
  }
  if (!screen || !canEdit(current)) return <Redirect to={paths.project(id, "test")} />;
  if (screen === "review") return <ReviewScreen key={id} project={current} linkedSetId={itemId} />;
  if (screen === "checks") return <ChecksScreen key={id} projectId={id} runId={itemId} />;
  if (screen === "profile") return <ProfileScreen key={id} project={current} />;
  if (screen === "behaviour") return <BehaviourScreen key={id} project={current} projects={projects} />;
  if (screen === "releases") return <ReleasesScreen key={id} project={current} />;
  if (screen === "people") return <PeopleScreen key={id} project={current} />;
  return <NotFound />;
}

function Redirect({ to }: { to: string }) {
  useLayoutEffect(() => navigate(to, "replaceState"), [to]);
  return null;
}

/** A link to a project that anyone signed in may chat in, or to one that was shared a moment ago. */
function UnlistedProject({ projectId, projects: { put: onFound, seen } }: { projectId: string; projects: Projects }) {
  const stet = useStet();
  const found = useLoaded(
    useCallback(() => stet.call("getProject", { projectId }).then(onFound), [stet, projectId, onFound]),
  );
  const lost = hasReason(found.error, "notFound") && seen.get(projectId);
  if (lost) {
    return (
      <Empty
        icon={UserX}
        title={`You no longer have access to ${lost.name}`}
        action={<Link to={paths.home}>Go to the start</Link>}
      >
        Its owner has removed you, or it has been deleted.
      </Empty>
    );
  }
  return <When loaded={found}>{() => null}</When>;
}

const importWriteScreen = () => import("../write/WriteScreen");

/** Only writers need to download the editor. */
function LazyWriteScreen({ documentId }: { documentId: string }) {
  const module = useLoaded(importWriteScreen);
  return <When loaded={module}>{({ WriteScreen }) => <WriteScreen documentId={documentId} />}</When>;
}

function Welcome() {
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => navigate(paths.newProject)}>
      Create a project
    </Button>
  );
  return (
    <Empty icon={Sprout} title="No projects yet" action={create}>
      Bring your agent's prompt, or answer five questions. Projects that you are added to appear here too.
    </Empty>
  );
}

function NotFound() {
  return <Empty icon={Compass} title="There is no such page" action={<Link to={paths.home}>Go to the start</Link>} />;
}

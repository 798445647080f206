import {
  BookOpenText,
  GitPullRequestArrow,
  ListChecks,
  LogOut,
  type LucideIcon,
  MessagesSquare,
  PenLine,
  Plus,
  SlidersHorizontal,
  Tag,
  Users,
} from "lucide-preact";
import { canEdit, type Projects } from "../projects/useProjects";
import { IconButton } from "../ui/Button";
import { Select } from "../ui/fields";
import { Logo } from "./Logo";
import { Link, navigate, paths, type Screen, useSegments } from "./router";

const SCREENS: [Screen, string, LucideIcon][] = [
  ["test", "Test", MessagesSquare],
  ["review", "Review", GitPullRequestArrow],
  ["checks", "Checks", ListChecks],
  ["profile", "Profile", BookOpenText],
  ["behaviour", "Behaviour", SlidersHorizontal],
  ["releases", "Releases", Tag],
  ["people", "People", Users],
];

interface SidebarProps {
  projects: Projects;
  email: string | null;
  onSignOut: () => void;
}

export function Sidebar({ projects: { all, current }, email, onSignOut }: SidebarProps) {
  const [area, , openScreen] = useSegments();
  const list = all.value ?? [];
  const choices = list.map(({ projectId, name }) => [projectId, name] as const);
  const onlyTests = all.value === undefined || (list.length > 0 && !list.some(canEdit));
  const screens = SCREENS.filter(([screen]) => current && (screen === "test" || canEdit(current)));

  return (
    <header class="sidebar">
      <Link to={paths.home}>
        <Logo />
      </Link>
      <div class="project-picker">
        {list.length > 0 && (
          <Select
            label="Project"
            hideLabel
            value={current?.projectId ?? ""}
            options={current ? choices : [["", "Choose a project"], ...choices]}
            onChange={(projectId) => navigate(paths.project(projectId, "review"))}
          />
        )}
        {!onlyTests && <IconButton icon={Plus} label="New project" onClick={() => navigate(paths.newProject)} />}
      </div>
      <nav aria-label="Screens">
        {current &&
          screens.map(([screen, label, Icon]) => (
            <Link key={screen} to={paths.project(current.projectId, screen)} current={screen === openScreen}>
              <Icon />
              {label}
            </Link>
          ))}
        {!onlyTests && (
          <Link to={paths.documents} class="apart" current={area === "write"}>
            <PenLine />
            Write
          </Link>
        )}
      </nav>
      <div class="account">
        <span>{email}</span>
        <IconButton icon={LogOut} label="Sign out" onClick={onSignOut} />
      </div>
    </header>
  );
}

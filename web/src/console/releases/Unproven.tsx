import type { StetError } from "../../client";
import { useSignedIn } from "../app/context";
import { Link, paths } from "../app/router";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

const RUN_AGAIN = ["unblocked", "errors", "grades", "passes"];

interface UnprovenProps {
  projectId: string;
  refusal: StetError;
  onCheck: () => void;
  /** Only the owner has this. */
  onForce: (() => void) | undefined;
}

/** Why a label that needs a check cannot move, and the ways on. */
export function Unproven({ projectId, refusal: { message, details }, onCheck, onForce }: UnprovenProps) {
  const { hasModel } = useSignedIn();
  const against = details.baselineVersion ? ` against version ${details.baselineVersion}` : "";
  return (
    <Notice tone="bad" reveal>
      <div class="stack tight">
        <p>{message}</p>
        <div class="row">
          <Button small disabled={!hasModel} onClick={onCheck}>
            {RUN_AGAIN.includes(details.lacks ?? "") ? "Check this version again" : `Check this version${against}`}
          </Button>
          {onForce && (
            <Button small onClick={onForce}>
              Force the move
            </Button>
          )}
          {details.runId && <Link to={paths.run(projectId, details.runId)}>See the last run</Link>}
        </div>
      </div>
    </Notice>
  );
}

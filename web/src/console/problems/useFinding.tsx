import { useState } from "preact/hooks";
import type { StartedTriage, Stet } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Confirm } from "../ui/Dialog";
import { count } from "../ui/wording";

interface Offer {
  plan: StartedTriage;
  afterwards?: () => void;
}

/** Finding problems, which says what it will cost first. Render its `dialog`. */
export function useFinding(projectId: string) {
  const stet = useStet();
  const [offer, setOffer] = useState<Offer>();

  /** With a step to take afterwards, it goes straight to that if the comments need no sorting. */
  const ask = useAction(async (afterwards?: () => void) => {
    const plan = await stet.call("startTriage", { projectId, dryRun: true });
    if (afterwards && !plan.isNeeded) afterwards();
    else if (plan.status === "running") whenDone(stet, projectId, afterwards);
    else setOffer({ plan, afterwards });
  }, "inline");

  async function start() {
    const { status } = await stet.call("startTriage", { projectId });
    if (status === "done") offer?.afterwards?.();
    else whenDone(stet, projectId, offer?.afterwards);
  }

  const dialog = offer && (
    <Confirm
      title="Find problems"
      verb={offer.afterwards ? "Find problems and go on" : "Find problems"}
      disabled={offer.plan.total === 0}
      onConfirm={start}
      onClose={() => setOffer(undefined)}
    >
      <Plan {...offer} />
    </Confirm>
  );
  return { ...ask, dialog };
}

function Plan({ plan: { total, plannedCalls, plannedTokens, remainingComments, callsLeft }, afterwards }: Offer) {
  if (total === 0) return <p>Every open comment is under a problem already.</p>;
  return (
    <>
      <p>
        The model reads {count(total, "comment")}, finds where each conversation went wrong, and groups the faults into
        problems. {afterwards && "The edits are then for the largest problems."}
      </p>
      <p class="muted">
        It takes about {count(plannedCalls, "model call")} of the {callsLeft.toLocaleString("en")} that you have left
        today, and roughly {count(Number(plannedTokens.toPrecision(2)), "token")}. No comment is paid for twice.
        {remainingComments > 0 &&
          ` These are the newest, and ${remainingComments.toLocaleString("en")} more will wait.`}
      </p>
    </>
  );
}

/** It goes on while its editor is on another screen. A triage that stops, or reads nothing, leads to nothing more. */
function whenDone(stet: Stet, projectId: string, afterwards: (() => void) | undefined): void {
  if (!afterwards) return;
  // This listener may first hear of the triage before, so an ending is confirmed with the server.
  let isOver = false;
  const stop = stet.watchTriage(projectId, {
    async next(triage) {
      if (!triage || triage.status === "running") return;
      const { status, total, failedCount } = await stet.call("getTriage", { projectId }).catch(() => triage);
      if (status === "running" || isOver) return;
      isOver = true;
      stop();
      if (status === "done" && failedCount < total) afterwards();
    },
    error() {},
  });
}

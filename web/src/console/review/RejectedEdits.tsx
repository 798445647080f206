import type { Rejected } from "../../client";
import { PROMPT, titleOf } from "../profile/sections";
import { Card } from "../ui/Card";
import { labelFor } from "../ui/wording";
import { REJECTED_REASONS } from "./reasons";

export function RejectedEdits({ rejected }: { rejected: Rejected[] }) {
  if (rejected.length === 0) return null;
  return (
    <Card title="Rejected edits" about="These failed Stet's checks, and cannot be applied.">
      <ul class="lines">
        {rejected.map(({ targetSection, excerpt, reason }, index) => (
          <li key={index}>
            <p>
              {targetSection && targetSection !== PROMPT && <strong>{titleOf(targetSection)}. </strong>}
              {labelFor(REJECTED_REASONS, reason)}
            </p>
            {excerpt && <q class="text muted">{excerpt}</q>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

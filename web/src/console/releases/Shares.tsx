import type { ComponentChildren } from "preact";
import { shareUp, type Votes } from "./intervals";

export interface ShareRow extends Votes {
  version: number;
  badges: ComponentChildren;
}

/** Each version's share of thumbs-up, as a dot on its interval. */
export function Shares({ rows }: { rows: ShareRow[] }) {
  return (
    <ul class="ratings">
      {rows.map((row) => (
        <Bar key={row.version} row={row} />
      ))}
      <li aria-hidden="true">
        <span class="ratings-axis hint">
          <span>0%</span>
          <span>50%</span>
          <span>100%</span>
        </span>
      </li>
    </ul>
  );
}

function Bar({ row }: { row: ShareRow }) {
  const votes = row.up + row.down;
  const { share, low, high } = shareUp(row);
  const at = (part: number) => `${100 * part}%`;
  return (
    <li>
      <span class="row">
        <strong>Version {row.version}</strong>
        {row.badges}
      </span>
      <svg aria-hidden="true">
        {[0, 0.5, 1].map((part) => (
          <line key={part} class="rule" x1={at(part)} x2={at(part)} y1="0" y2="100%" />
        ))}
        {votes > 0 && <line class="range" x1={at(low)} x2={at(high)} y1="50%" y2="50%" />}
        {votes > 0 && <circle cx={at(share)} cy="50%" r="5" />}
      </svg>
      {votes > 0 ? (
        <span class="hint">
          {row.up.toLocaleString("en")} of {votes.toLocaleString("en")} up
          <br />
          {Math.round(100 * share)}%, likely {Math.round(100 * low)}–{Math.round(100 * high)}%
        </span>
      ) : (
        <span class="hint">No ratings yet</span>
      )}
    </li>
  );
}

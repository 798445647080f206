import type { MergeConflict } from "../../client";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Diff } from "../ui/Diff";
import { Notice } from "../ui/Notice";
import { titleOf } from "./sections";

export type Side = "yours" | "theirs";

/** One passage, as each side has it. */
export type Passage = Pick<MergeConflict, "section" | Side> & { line?: number };

interface ConflictCardProps {
  passages: Passage[];
  /** The version that the typing began from is no longer kept, so the passages are whole texts. */
  isWhole: boolean;
  onChoose: (side: Side) => void;
}

export function ConflictCard({ passages, isWhole, onChoose }: ConflictCardProps) {
  return (
    <Card title="Conflict">
      <Notice tone="warning" reveal>
        <p role="status">
          {isWhole
            ? "Nothing was saved, because the version that you edited is no longer kept and cannot be merged. Choose whose whole text stands, or go on editing."
            : "Nothing was saved, because someone else has changed the same passage. Choose whose words to save there, or go on editing. The other changes of both of you are kept either way."}
        </p>
      </Notice>
      {passages.map(({ section, line, yours, theirs }, index) => (
        <div key={index} class="stack tight">
          <h3>
            {titleOf(section)}
            {line && `, line ${line}`}
          </h3>
          <Diff before={theirs} after={yours} labels={["Theirs", "Yours"]} />
        </div>
      ))}
      <div class="row end conflict">
        <Button onClick={() => onChoose("theirs")}>Use theirs</Button>
        <Button onClick={() => onChoose("yours")}>Keep mine</Button>
      </div>
    </Card>
  );
}

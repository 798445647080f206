import { Button } from "./Button";
import { Notice } from "./Notice";

/** Someone else saved `theirs` while this field was being edited. */
export interface Conflict<Value> {
  theirs: Value;
  keepMine: () => void;
  takeTheirs: () => void;
}

export function ConflictNotice({ theirs, keepMine, takeTheirs }: Conflict<string>) {
  const choices = (
    <div class="row conflict">
      <Button small onClick={keepMine}>
        Keep mine
      </Button>
      <Button small onClick={takeTheirs}>
        Use theirs
      </Button>
    </div>
  );
  return (
    <Notice tone="warning" action={choices}>
      <p role="status">Someone else has {theirs ? "changed this to:" : "cleared this."}</p>
      <p class="text" dir="auto">
        {theirs}
      </p>
    </Notice>
  );
}

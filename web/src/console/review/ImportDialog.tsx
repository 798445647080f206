import { useRef, useState } from "preact/hooks";
import { isTemporary, type ResponseOf } from "../../client";
import { useStet } from "../app/context";
import { useAction } from "../hooks/useAction";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Select } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/Notice";
import { Loading } from "../ui/states";
import { showToast } from "../ui/toasts";
import { count } from "../ui/wording";

/** What fits in one request once it is compressed. */
const MOST_PACKED_BYTES = 750_000;
const MOST_BYTES = 8_000_000;
const AT_ONCE = 4;

type Read = ResponseOf<"previewImport">;

interface ImportDialogProps {
  projectId: string;
  onClose: () => void;
}

/** The server reads the file as the command does, and checks every row before any is added. */
export function ImportDialog({ projectId, onClose }: ImportDialogProps) {
  const stet = useStet();
  const [file, setFile] = useState<File>();
  const [ratingField, setRatingField] = useState("");
  const [found, setFound] = useState<Read>();
  const [added, setAdded] = useState(0);
  const done = useRef(new Set<number>());
  const isClosed = useRef(false);

  const read = useAction(async (chosen: File, field: string) => {
    setFile(chosen);
    setRatingField(field);
    setFound(undefined);
    done.current.clear();
    setAdded(0);
    const request = { projectId, name: chosen.name, gzip: await packed(chosen), ratingField: field || undefined };
    setFound(await stet.call("previewImport", request));
  }, "inline");

  const add = useAction(async ({ rows }: Read) => {
    const waiting = [...rows.entries()].filter(([index]) => !done.current.has(index));
    async function work() {
      for (let next = waiting.shift(); next && !isClosed.current; next = waiting.shift()) {
        const [index, { comment, afterwards, requestId }] = next;
        const { commentId } = await stet.call("addComment", { ...comment, projectId, requestId });
        if (afterwards) await stet.call("updateComment", { ...afterwards, projectId, commentId });
        setAdded(done.current.add(index).size);
      }
    }
    const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, work))).find((each) => "reason" in each);
    if (failed) throw failed.reason;
    if (!isClosed.current) onClose();
    const [imported, all] = [done.current.size, count(rows.length, "comment")];
    const part = `Stopped after ${imported} of ${all}. Import the file again to add the rest.`;
    showToast({ text: imported < rows.length ? part : `Imported ${all}.` });
  }, "inline");

  function close() {
    isClosed.current = true;
    onClose();
  }

  /** A browser reports no change when the same file is chosen again, as it is once a bad row has been mended. */
  function forgetRefused({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    if (read.error) input.value = "";
  }

  const readAgain = file && isTemporary(read.error) ? () => read.run(file, ratingField) : undefined;
  return (
    <Dialog title="Import a log" onClose={close}>
      <Field label="File" hint="Conversations, traces or comments, as JSON Lines, JSON, CSV or a Markdown table.">
        {(control) => (
          <input
            {...control}
            type="file"
            disabled={read.busy || add.busy}
            onClick={forgetRefused}
            onChange={({ currentTarget: { files } }) => files?.[0] && read.run(files[0], "")}
          />
        )}
      </Field>
      {read.busy && <Loading />}
      {file && found && (ratingField || found.ratingFields.length > 0) && !add.busy && (
        <Select
          label="Take each rating from"
          value={ratingField}
          options={[["", "No other field"], ...[ratingField, ...found.ratingFields].filter(Boolean).map(twice)]}
          onChange={(field) => read.run(file, field)}
        />
      )}
      {found?.notices.map((notice) => (
        <Notice key={notice}>{notice}</Notice>
      ))}
      {found && (
        <p role="status">
          {added > 0 ? `Added ${added} of ` : "Ready to add "}
          {count(found.rows.length, "comment")}.
          {found.existingCount > 0 && ` The project already has ${found.existingCount} more of the file's.`}
        </p>
      )}
      <ErrorNotice error={read.error ?? add.error} onRetry={readAgain} />
      <div class="row end">
        <Button onClick={close}>{add.busy ? "Stop" : "Cancel"}</Button>
        <Button
          variant="primary"
          busy={add.busy}
          disabled={!found?.rows.length}
          onClick={() => found && add.run(found)}
        >
          {add.error ? "Import the rest" : "Import"}
        </Button>
      </div>
    </Dialog>
  );
}

function twice(name: string): readonly [string, string] {
  return [name, name];
}

async function packed(file: File): Promise<string> {
  const tooLarge = new Error(`${file.name} is too large for the console. Split it, or use \`stet comment import\`.`);
  if (file.size > MOST_BYTES) throw tooLarge;
  const bytes = new Uint8Array(
    await new Response(file.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer(),
  );
  if (bytes.length > MOST_PACKED_BYTES) throw tooLarge;
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

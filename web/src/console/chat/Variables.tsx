import { useCallback } from "preact/hooks";
import { StetError } from "../../client";
import { useStet } from "../app/context";
import { useDraft } from "../hooks/useDraft";
import { useFresh } from "../hooks/useFresh";
import { Fold } from "../ui/Fold";
import { Form } from "../ui/Form";
import { TextField } from "../ui/fields";
import { ErrorNotice } from "../ui/Notice";

type Values = Record<string, string>;

/** The agent's variables, and a conversation's values: those that it has, or starts from, under what was typed since. */
export function useVariables(projectId: string, sessionId: string | null, saved: Values) {
  const stet = useStet();
  const names = useFresh(
    useCallback(async () => (await stet.call("getProject", { projectId })).variables, [stet, projectId]),
    String(!sessionId),
  );
  const [typed, setTyped] = useDraft<Values>(`variables ${sessionId ?? projectId}`, {});
  const values = Object.fromEntries(Object.entries({ ...saved, ...typed }).filter(([, value]) => value !== ""));
  return {
    names,
    values,
    isChanged: Object.keys(typed).length > 0,
    set: (name: string, value: string) => setTyped((old) => ({ ...old, [name]: value })),
    /** Call it once `values` are stored. What was typed meanwhile stays. */
    settle: () => setTyped((latest) => (latest === typed ? {} : latest)),
    /** Takes the newest names, and refuses to go on if one of them has had no field yet. */
    requireKnown(latest: string[]) {
      const added = latest.find((name) => !(names.value ?? latest).includes(name) && !Object.hasOwn(values, name));
      names.update(() => latest);
      if (added === undefined) return;
      const message = "The agent has just started to use this. Fill it in, and send your message again.";
      throw new StetError(message, { reason: "invalidInput", field: `variables.${added}` });
    },
  };
}

interface VariablesProps {
  variables: ReturnType<typeof useVariables>;
  isNew: boolean;
  /** Why the values were refused. */
  error: Error | undefined;
}

/** A field for each variable that the agent's instructions use. */
export function Variables({ variables: { names: loaded, values, set }, isNew, error }: VariablesProps) {
  const names = loaded.value ?? [];
  if (names.length === 0) return <ErrorNotice error={loaded.error ?? error} onRetry={loaded.reload} />;

  const known = new Map(Object.entries(values));
  const filled = names.filter((name) => known.has(name));
  return (
    <Fold
      summary={`Variables: ${filled.length} of ${names.length} filled in`}
      key={names.length}
      opens={isNew || filled.length < names.length || Boolean(error)}
    >
      <Form class="stack tight" error={error} onSubmit={() => {}}>
        <div class="field-grid">
          {names.map((name) => (
            <TextField
              key={name}
              label={name}
              name={`variables.${name}`}
              value={known.get(name) ?? ""}
              onChange={(value) => set(name, value)}
            />
          ))}
        </div>
        <p class="hint">The agent's instructions use these, from your next message on.</p>
      </Form>
    </Fold>
  );
}

import { useCallback } from "preact/hooks";
import type { Blame, ProfileView } from "../../client";
import { asShown } from "../../editors/text/lineEnds";
import { useStet } from "../app/context";
import { Link, paths } from "../app/router";
import { useFresh } from "../hooks/useFresh";
import { QuotedComments } from "../review/QuotedComments";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Loading, When } from "../ui/states";
import { ago } from "../ui/wording";
import { useAuthorName } from "./authors";
import type { Caret } from "./caret";
import { textOf } from "./sections";
import { originsOf, sentenceAt } from "./sentences";

interface SentenceProps {
  projectId: string;
  current: ProfileView;
  caret: Caret;
  /** The text of the caret's section, as it is typed. */
  text: string;
  onShowVersion: (version: number) => void;
}

/** Who put the sentence at the caret there, and which comments asked for it. It reads nothing until there is a caret. */
export function BlameCard({ caret, ...props }: Omit<SentenceProps, "caret"> & { caret: Caret | undefined }) {
  return (
    <div class="blame" data-active={Boolean(caret)}>
      <Card title="Who wrote this">
        {caret ? <Sentence caret={caret} {...props} /> : <p class="muted">Put the cursor in a sentence to find out.</p>}
      </Card>
    </div>
  );
}

function Sentence(props: SentenceProps) {
  const { projectId, current } = props;
  const stet = useStet();
  const blame = useFresh(
    useCallback(() => stet.call("getBlame", { projectId }), [stet, projectId]),
    current.currentVersion,
  );
  return (
    <When loaded={blame}>
      {(found) => (found.version === current.currentVersion ? <Origins blame={found} {...props} /> : <Loading />)}
    </When>
  );
}

function Origins({ projectId, current, caret, text, blame, onShowVersion }: SentenceProps & { blame: Blame }) {
  const nameOf = useAuthorName();
  const shown = asShown(text);
  const sentence = sentenceAt(shown, caret.position);
  const spans = blame.spans.filter(({ section }) => section === caret.section);
  const origins = originsOf(sentence, shown, textOf(current.profile, caret.section), spans);

  if (sentence.start === sentence.end) return <p class="muted">This line is blank.</p>;
  if (origins.length === 0) return <p class="muted">You have changed this, and not saved it yet.</p>;
  return (
    <ul class="lines">
      {origins.map((origin) => (
        <li key={`${origin.version} ${origin.recommendationId}`} class="stack tight">
          {origin.words.length > 0 && (
            <q class="text" dir="auto">
              {origin.words.join(" … ")}
            </q>
          )}
          <p class="text hint">
            {origin.setId ? "Applied" : "Written"} by {nameOf(origin)}, {ago(origin.createdAt)}
          </p>
          {origin.takenOut.length > 0 && (
            <p class="text muted">
              Took out <q dir="auto">{origin.takenOut.join(" … ")}</q>
            </p>
          )}
          {origin.rationale && <p class="text muted">{origin.rationale}</p>}
          <QuotedComments projectId={projectId} commentIds={origin.commentIds} />
          <div class="row">
            <Button small onClick={() => onShowVersion(origin.version)}>
              See version {origin.version}
            </Button>
            {origin.setId && <Link to={paths.set(projectId, origin.setId)}>See the edit</Link>}
          </div>
        </li>
      ))}
    </ul>
  );
}

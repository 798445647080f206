import type { ComponentProps } from "preact";
import { useCallback, useState } from "preact/hooks";
import { type LiveDocument, StetError, type Suggestion, type WritingDefaults } from "../../client";
import { useSignedIn } from "../app/context";
import { useChanges } from "../hooks/useChanges";
import { useFresh } from "../hooks/useFresh";
import { ConfirmForm, Dialog } from "../ui/Dialog";
import { Checkbox, optionsOf, Select, TextArea } from "../ui/fields";
import { When } from "../ui/states";
import { languageOptions } from "./languages";

const FORMATS = { markdown: "Markdown", text: "Plain text" };
const TYPES = optionsOf<Suggestion["type"]>({
  spelling: "Spelling",
  grammar: "Grammar",
  clarity: "Clarity",
  engagement: "Engagement",
});

interface SettingsProps {
  document: LiveDocument;
  onSaved: () => void;
  onClose: () => void;
}

export function SettingsDialog(props: SettingsProps) {
  const { stet } = useSignedIn();
  const defaults = useFresh(useCallback(() => stet.call("getWritingDefaults", {}), [stet]));
  return (
    <Dialog title="Settings" onClose={props.onClose}>
      <When loaded={defaults}>{(mine) => <SettingsForm {...props} mine={mine} />}</When>
    </Dialog>
  );
}

function SettingsForm({ document, mine, onSaved, onClose }: SettingsProps & { mine: WritingDefaults }) {
  const { stet, hasModel } = useSignedIn();
  const { documentId } = document;
  const isOn = (type: Suggestion["type"]) => (document.types ?? mine.types)?.includes(type) ?? true;
  const { bind, ...changes } = useChanges(`settings of ${documentId}`, {
    language: document.language,
    myLanguage: mine.language,
    format: document.format,
    styleGuide: document.styleGuide,
    dictionary: document.dictionary.join("\n"),
    myDictionary: mine.dictionary.join("\n"),
    spelling: isOn("spelling"),
    grammar: isOn("grammar"),
    clarity: isOn("clarity"),
    engagement: isOn("engagement"),
  });

  /** The server replaces all the defaults, and another tab may have added a word since this one read them. */
  async function saveMyDefaults(language: string | undefined, words: string[] | undefined) {
    const latest = await stet.call("getWritingDefaults", {});
    const addedSince = latest.dictionary.filter((word) => !mine.dictionary.includes(word));
    const dictionary = words ? [...new Set([...words, ...addedSince])] : latest.dictionary;
    await stet.call("setWritingDefaults", { ...latest, language: language ?? latest.language, dictionary });
  }

  async function save() {
    await changes.save(async ({ language, myLanguage, format, styleGuide, dictionary, myDictionary, ...switched }) => {
      const types = TYPES.map(([type]) => type).filter((type) => switched[type] ?? isOn(type));
      const settings = {
        language,
        format,
        styleGuide,
        dictionary: dictionary === undefined ? undefined : linesOf(dictionary),
        types: Object.keys(switched).length > 0 ? types : undefined,
      };
      await stet.call("saveDocument", { documentId, ...settings });
      if (myLanguage === undefined && myDictionary === undefined) return;
      const words = myDictionary === undefined ? undefined : linesOf(myDictionary);
      await saveMyDefaults(myLanguage, words).catch(blameMyDictionary);
    });
    onSaved();
  }

  const cancel = () => {
    changes.discard();
    onClose();
  };
  return (
    <ConfirmForm
      verb="Save"
      disabled={!changes.isChanged || changes.hasConflict}
      onConfirm={save}
      onCancel={cancel}
      onClose={onClose}
    >
      <div class="field-grid">
        <Select
          label="This document's language"
          options={languageOptions(document.language, "As usual")}
          {...bind("language")}
        />
        <Select
          label="My usual language"
          hint="For all your documents that have none of their own."
          options={languageOptions(mine.language, "Automatic")}
          {...bind("myLanguage")}
        />
        <Select
          label="Format"
          hint="In Markdown, code, math and tags are left alone."
          options={optionsOf(FORMATS)}
          {...bind("format")}
        />
      </div>
      <fieldset class="row suggestion-types">
        <legend>Suggest</legend>
        {TYPES.map(([type, label]) => (
          <Checkbox key={type} label={label} checked={bind(type).value} onChange={bind(type).onChange} />
        ))}
      </fieldset>
      <TextArea
        label="Style guide"
        hint={hasModel ? "House rules for the model, such as “No exclamation marks”." : "Only a model follows this."}
        {...bind("styleGuide")}
      />
      <div class="field-grid dictionaries">
        <WordList label="This document's dictionary" hint="Words to leave alone, one a line." {...bind("dictionary")} />
        <WordList label="My dictionary" hint="The same, for all your documents." {...bind("myDictionary")} />
      </div>
    </ConfirmForm>
  );
}

/** Hands on the list as it will be stored, so that its own save is not taken for someone else's change. */
function WordList({ value, onChange, ...rest }: ComponentProps<typeof TextArea>) {
  const [typed, setTyped] = useState(value);
  const tidy = (text: string) => linesOf(text).join("\n");
  function change(text: string) {
    setTyped(text);
    onChange(tidy(text));
  }
  return <TextArea {...rest} value={tidy(typed) === value ? typed : value} onChange={change} />;
}

function linesOf(text: string): string[] {
  return [...new Set(text.split("\n").map((line) => line.trim()))].filter(Boolean);
}

/** The server calls both lists `dictionary`, and the error belongs beside the second. */
function blameMyDictionary(error: unknown): never {
  if (!(error instanceof StetError && error.details.field)) throw error;
  throw new StetError(error.message.replace(error.details.field, "myDictionary"), {
    ...error.details,
    field: "myDictionary",
  });
}

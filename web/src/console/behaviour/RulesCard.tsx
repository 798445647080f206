import { Plus, Trash2 } from "lucide-preact";
import { Button, IconButton } from "../ui/Button";
import { Card } from "../ui/Card";
import { ConflictNotice } from "../ui/ConflictNotice";
import { TextArea } from "../ui/fields";
import { Notice } from "../ui/Notice";
import type { Bind } from "./configForm";
import { newRule, type Rule, textsOf } from "./mergeRules";

interface RulesCardProps {
  bind: Bind;
  /** What saving would store, if the rules have been edited. It includes other people's changes. */
  merged: Rule[] | undefined;
}

export function RulesCard({ bind, merged }: RulesCardProps) {
  const { value: rules, onChange, conflict } = bind("behaviorRules");
  const stored = textsOf(merged ?? []).filter((text) => text.trim());
  const isMerging = merged && !conflict && textsOf(merged).join("\n") !== textsOf(rules).join("\n");
  const add = (
    <Button small icon={Plus} onClick={() => onChange([...rules, newRule()])}>
      Add a rule
    </Button>
  );

  return (
    <Card title="Rules" about="Only your own are stored. A rule that you delete stays deleted." actions={add}>
      {rules.length === 0 && <p class="muted inset">No rules.</p>}
      {rules.map((rule, index) => (
        <div key={index} class="inline-fields">
          <TextArea
            label={`Rule ${index + 1}`}
            name={`behaviorRules.${stored.indexOf(rule.text)}`}
            hideLabel
            rows={1}
            focused={rule.text === "" && index === rules.length - 1}
            value={rule.text}
            onChange={(text) => onChange(rules.with(index, { ...rule, text }))}
          />
          <IconButton
            icon={Trash2}
            label={`Delete rule ${index + 1}`}
            onClick={() => onChange(rules.toSpliced(index, 1))}
          />
        </div>
      ))}
      {conflict && <ConflictNotice {...conflict} theirs={textsOf(conflict.theirs).join("\n")} />}
      {isMerging && (
        <Notice>
          <p role="status">Someone else has changed the rules too. Saving keeps both sets of changes:</p>
          <ul class="bullets text">
            {stored.map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
        </Notice>
      )}
    </Card>
  );
}

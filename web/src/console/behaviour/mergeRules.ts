import { likeness } from "../../editors/text/tokens";
import type { Merged } from "../hooks/useChanges";

/** A rule in the form. It keeps its `id` however it is reworded, and whatever is deleted around it. */
export interface Rule {
  id: string;
  text: string;
}

export function asRules(texts: string[]): Rule[] {
  return texts.map((text, index) => ({ id: String(index), text }));
}

export function newRule(text = ""): Rule {
  return { id: crypto.randomUUID(), text };
}

export function textsOf(rules: Rule[]): string[] {
  return rules.map(({ text }) => text);
}

/**
 * Makes my changes in their list. `mine` shares its ids with `base`, and the result shares its ids with `theirs`. A rule
 * that we changed in different ways is a clash, and deleting is one way. What both of us wrote is there once.
 */
export function mergeRules(base: Rule[], mine: Rule[], theirs: Rule[]): Merged<Rule[]> {
  const theirVersions = followed(base, theirs);

  function merge(iWin: boolean): Rule[] {
    const merged = [...theirs];
    const isTheirs = (text: string) => theirs.some((rule) => rule.text === text && merged.includes(rule));
    const myChanges = base.filter((old) => mine.find(({ id }) => id === old.id)?.text !== old.text);
    const standing = myChanges.filter((old) => iWin || theirVersions.get(old.id)?.text === old.text);
    const places = new Map([...theirVersions].map(([id, rule]) => [id, rule.id]));

    const replaced = new Set(standing.map((old) => theirVersions.get(old.id)));
    const kept = new Set(textsOf(theirs.filter((rule) => !replaced.has(rule))));
    for (const old of standing) {
      const [my, their] = [mine.find(({ id }) => id === old.id), theirVersions.get(old.id)];
      if (their)
        merged.splice(merged.indexOf(their), 1, ...(my && !kept.has(my.text) ? [{ ...their, text: my.text }] : []));
    }

    const isNew = ({ id }: Rule) => !base.some((old) => old.id === id);
    const isRevived = ({ id }: Rule) => !theirVersions.has(id) && standing.some((old) => old.id === id);
    let next = 0;
    for (const [index, my] of mine.entries()) {
      if ((isNew(my) || isRevived(my)) && !isTheirs(my.text)) {
        const at = mine.slice(index).every(isNew) ? merged.length : next;
        merged.splice(at, 0, newRule(my.text));
        next = at + 1;
      } else {
        next = merged.findIndex(({ id }) => id === places.get(my.id)) + 1 || next;
      }
    }
    return merged;
  }

  return { preferringMine: merge(true), preferringTheirs: merge(false) };
}

/**
 * What became of each rule of `base` in a list that was saved elsewhere, which has only texts. A rule is the one with
 * its text, or else the new one that has most of its words, or else the new one that alone took its place.
 */
function followed(base: Rule[], changed: Rule[]): Map<string, Rule> {
  const found = new Map<string, Rule>();
  const unclaimed = new Set(changed);
  function claim(old: Rule, rule: Rule | undefined) {
    if (rule && !found.has(old.id) && unclaimed.delete(rule)) found.set(old.id, rule);
  }

  for (const old of base) {
    const same = [...unclaimed].find(({ text }) => text === old.text);
    claim(old, same);
  }

  const missing = base.filter(({ id }) => !found.has(id));
  const pairs = missing.flatMap((old) =>
    [...unclaimed].map((rule) => ({ old, rule, score: likeness(old.text, rule.text) })),
  );
  for (const { old, rule, score } of pairs.sort((a, b) => b.score - a.score)) if (score >= 0.5) claim(old, rule);

  for (const [index, old] of base.entries()) {
    const [above, below] = [base[index - 1], base[index + 1]].map((rule) => rule && (found.get(rule.id) ?? null));
    if (above === null || below === null) continue;
    const at = above ? changed.indexOf(above) + 1 : 0;
    if (changed[at + 1] === below) claim(old, changed[at]);
  }
  return found;
}

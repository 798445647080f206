import type { Options } from "../ui/fields";

const DIALECTS = ["en-US", "en-GB", "en-CA", "en-AU"];
const OTHERS =
  "ar bn cs da de el es fa fi fr he hi hu id it ja ko nb nl pl pt-BR pt-PT ro ru sv th tr uk vi zh-Hans zh-Hant";

/** The usual choices, and `current`, which an app may have set to any other language. `unset` names no choice. */
export function languageOptions(current: string, unset: string): Options<string> {
  const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
  const named = (tag: string) => [tag, names.of(tag) ?? tag] as const;
  const others = OTHERS.split(" ")
    .map(named)
    .sort(([, one], [, other]) => one.localeCompare(other));
  const options = [["", unset] as const, ...DIALECTS.map(named), ...others];
  return options.some(([tag]) => tag === current) ? options : [...options, [current, current]];
}

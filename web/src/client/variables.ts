/** Filling a prompt's variables as Stet's own chat does. */

const NAME = /^\p{L}[\p{XID_Continue}.\-\u200c\u200d]*$/u;
const DOUBLE = /\{\{[-~]? *([^\s{}|:!~]{1,64}?) *(\|[^{}\n]{0,200}?)?[-~]?\}\}/gu;
const SINGLE = /\$?(?<!\{)\{([^\s{}|:!~]{1,64}?)((?:![rsa])?(?::(?:[^\s{}]{0,20}|%[^{}\n]{1,40}))?)\}/gu;
const FILTER = /\| *(?:(upper|lower|title|capitalize|trim)|default\((?:"([^"]*)"|'([^']*)')\)) */g;
const NUMBER_FORMAT = /^:(,?)(?:\.(\d)([f%])|d)?$/;

const FILTERS: Record<string, (text: string) => string> = {
  upper: (text) => text.toUpperCase(),
  lower: (text) => text.toLowerCase(),
  trim: (text) => text.trim(),
  capitalize: capitalized,
  title: (text) => text.replace(/[^-\s({[<]+/g, capitalized),
};

/** One pass, so a value that looks like a variable stays text. A variable with no value is left as it is. */
export function fill(template: string, values: Record<string, string | number | boolean | null | undefined>): string {
  const known = new Map(Object.entries(values).map(([name, value]) => [name.normalize(), value?.toString()]));
  const found = (syntax: RegExp) => [...template.matchAll(syntax)].filter(([, name = ""]) => isName(name));
  const hasDouble = found(DOUBLE).length > 0;
  const keepsDollar = found(SINGLE).some(([whole, , form]) => whole.startsWith("{") || form);
  return template.replace(hasDouble ? DOUBLE : SINGLE, (whole: string, name: string, form = "") => {
    const shown = (hasDouble ? filtered : formatted)(known.get(name.normalize()), form);
    if (shown === undefined || !isName(name)) return whole;
    return keepsDollar && whole.startsWith("$") ? `$${shown}` : shown;
  });
}

function isName(text: string): boolean {
  return text !== "else" && NAME.test(text);
}

function capitalized(text: string): string {
  const [first = "", ...rest] = text;
  return first.toUpperCase() + rest.join("").toLowerCase();
}

function filtered(value: string | undefined, filters: string): string | undefined {
  if (filters.replace(FILTER, "")) return undefined;
  let shown = value;
  for (const [, name, double, single] of filters.matchAll(FILTER)) {
    if (!name) shown ??= double ?? single;
    else if (shown !== undefined) shown = FILTERS[name]?.(shown);
  }
  return shown;
}

function formatted(value: string | undefined, form: string): string | undefined {
  if (value === undefined || ["", "!s", ":s"].includes(form)) return value;
  const [isKnown, comma, digits, kind] = NUMBER_FORMAT.exec(form) ?? [];
  if (!isKnown) return undefined;
  if (!/^-?\d{1,15}(\.\d+)?$/.test(value)) return value;
  const percent = kind === "%" ? "%" : "";
  const number = digits ? rounded(Number(value) * (percent ? 100 : 1), Number(digits)) : value;
  return number.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, comma ?? "")) + percent;
}

/** As Python rounds: an exact half goes to the even digit. */
function rounded(number: number, digits: number): string {
  const [, towardsZero] = /^(.*[02468])\.?50{39}$/.exec(number.toFixed(digits + 40)) ?? [];
  return towardsZero ?? number.toFixed(digits);
}

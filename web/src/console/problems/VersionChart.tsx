const MOST_VERSIONS = 8;

interface VersionChartProps {
  counts: Record<string, number>;
  currentVersion: number;
}

/** A bar for each of the last versions, so that a fix shows as bars that end. */
export function VersionChart({ counts, currentVersion }: VersionChartProps) {
  const first = Math.max(1, currentVersion - MOST_VERSIONS + 1);
  const earlier = Object.entries(counts).reduce((sum, [key, each]) => sum + (Number(key) < first ? each : 0), 0);
  const bars = [
    ...(counts.unknown ? [{ mark: "?", name: "Unknown version", count: counts.unknown }] : []),
    ...(earlier ? [{ mark: "…", name: "Earlier versions", count: earlier }] : []),
    ...Array.from({ length: currentVersion - first + 1 }, (_, index) => first + index).map((version) => ({
      mark: String(version),
      name: `Version ${version}`,
      count: counts[version] ?? 0,
    })),
  ];
  const most = Math.max(1, ...bars.map(({ count }) => count));
  return (
    <div class="version-chart" role="img" aria-label={bars.map(({ name, count }) => `${name}: ${count}`).join(", ")}>
      {bars.map(({ mark, name, count }) => (
        <span key={mark} title={`${name}: ${count}`} data-mark={mark}>
          <i style={{ height: `${(100 * count) / most}%` }} />
        </span>
      ))}
    </div>
  );
}

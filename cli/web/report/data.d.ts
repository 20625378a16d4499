// What report.cpp writes. `summary` is the run's summary.json.
import { Replay } from "../replay/data";

export type Counts = Record<string, number | undefined>;
export type Tables = { count: number; seeds: number[] };
export type Finding = { property: string; message: string; log?: string };
export type Failure = Finding & {
  family: string;
  seed: number;
  count: number;
  repeats: boolean;
  shrunk?: string;
};

export type Family = {
  tables: number;
  checked: Counts;
  baseline?: { known: Counts; gone: Record<string, Tables>; moved: Tables };
};

export type Summary = {
  engine: string;
  tables: number;
  shots: number;
  failed: number;
  digest: string;
  checked: Counts;
  contacts: { seen: number; judged: number };
  skipped: { families: string[]; properties: string[]; by_request: string[] };
  findings: Failure[];
  families: Record<string, Family>;
  regressions: { file: string; findings: Finding[] }[];
  baseline?: { file: string; compared: number; moved: number; lost_checks: string[]; outdated_families: string[] };
  played: { first: number; last: number } | null;
  shard?: { index: number; count: number };
  ending: string;
  timing: { seconds: number };
};

export type Exhibit = {
  command: string;
  show_command: string;
  picture?: string;
  replay?: Replay;
  excuse?: string;
};

export type Report = {
  summary: Summary;
  failed: boolean;
  properties: { name: string; fails_when: string }[];
  exhibits: Record<string, Exhibit>;
  /** By family: the command that replays the first table whose motion changed. */
  moved: Record<string, string>;
};

// What report.cpp writes. `summary` is the run's summary.json.
import { Replay } from "../replay/data";

export type Counts = Record<string, number | undefined>;
export type Tables = { count: number; seeds: number[] };
export type Finding = { property: string; message: string; log?: string };
export type Failure = Finding & { family: string; count: number; bug?: string };
export type KnownBug = { id: string; title: string };
export type Bug = Finding &
  KnownBug & {
    standing: "new" | "grown" | "known" | "accepted";
    properties: string[];
    tables: number;
    when: string[];
    regardless: string[];
    measured?: { quantity: string; declared: number; seen: number };
    family: string;
    seed: number;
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
  bugs: Bug[];
  accepted?: string[];
  findings: Failure[];
  settings: Record<string, string | undefined>;
  families: Record<string, Family>;
  regressions: { file: string; findings: Finding[] }[];
  baseline?: {
    file: string;
    compared: number;
    moved: number;
    bugs?: KnownBug[];
    fixed: KnownBug[];
    lost_checks: string[];
    outdated_families: string[];
  };
  played: { first: number; last: number } | null;
  shard?: { index: number; count: number };
  ending: string;
  timing: { seconds: number };
};

export type Exhibit = {
  command: string;
  show_command: string;
  picture?: string;
  narrow_picture?: string;
  replay?: Replay;
  excuse?: string;
};

export type Report = {
  summary: Summary;
  failed: boolean;
  /** "2 bugs", or "1 fixed, 2 known, 1 new". */
  standings: string;
  folder: string;
  properties: { name: string; fails_when: string }[];
  exhibits: Record<string, Exhibit>;
  /** By family: the command that replays the first table whose motion changed. */
  moved: Record<string, string>;
};

import type { ProbeKind } from "../../kubernetes/pod";
import { WATCHING_PROBES } from "../../kubernetes/pod";
import type { Phase } from "../../simulator/scenario";
import { sentences } from "../../util/words";
import type { AssumedProgram } from "./assumed-program";

// What each of a container's checks makes of a kind of trouble, given how far it looks.

export interface Trouble {
  phase: Omit<Phase, "from">;
  /** Sentences on the checks whose answer takes explaining. */
  notes: string[];
}

export function hangOf(program: AssumedProgram): Trouble {
  const blind = blindChecksOf(program);
  return {
    phase: { probes: "hang", ...answers(blind, "ok") },
    notes: blind.map((kind) => note(program, kind, "passes")),
  };
}

export function slowRepliesOf(program: AssumedProgram, latency: number): Trouble {
  const impatient: ProbeKind[] = WATCHING_PROBES.filter(
    (kind) => (program.container.probes[kind]?.timeoutSeconds ?? latency) < latency,
  );
  const blind = blindChecksOf(program).filter((kind) => impatient.includes(kind));
  if (blind.length === 0) return { phase: { probes: "ok", latency }, notes: [] };
  // A phase's latency would delay every check, so those that it does reach time out instead.
  const late = impatient.filter((kind) => !blind.includes(kind));
  return {
    phase: { probes: "ok", ...answers(late, "hang") },
    notes: blind.map((kind) => note(program, kind, "is as quick as ever")),
  };
}

export function outageOf(program: AssumedProgram): Trouble {
  const { container, facts } = program;
  const { checks = {}, reach = {} } = facts;
  const known = WATCHING_PROBES.filter((kind) => container.probes[kind] && reach[kind]);
  const isApart = !reach.liveness && checks.liveness && checks.readiness && checks.liveness !== checks.readiness;
  const spared = WATCHING_PROBES.filter((kind) =>
    known.includes(kind) ? reach[kind]?.type !== "dependencies" : kind === "liveness" && isApart,
  );
  const guessed = WATCHING_PROBES.filter(
    (kind) => container.probes[kind] && !known.includes(kind) && !spared.includes(kind),
  );
  const onlyReadiness = spared.includes("liveness") && !spared.includes("readiness");
  return {
    phase: onlyReadiness ? { probes: "ok", readiness: "fail" } : { probes: "fail", ...answers(spared, "ok") },
    notes: sentences(
      ...known.map((kind) => note(program, kind, spared.includes(kind) ? "passes" : "fails")),
      guessed.length > 0 &&
        `Its ${guessed.join(" and ")} ${guessed.length > 1 ? "checks need" : "check needs"} it too.`,
      Boolean(isApart) && "Liveness makes another check, which is taken not to need it.",
    ),
  };
}

const blindChecksOf = ({ container, facts }: AssumedProgram): ProbeKind[] =>
  WATCHING_PROBES.filter(
    (kind) => container.probes[kind] && (facts.reach?.[kind]?.type === "outside" || facts.reach?.[kind]?.skipsProgram),
  );

const answers = (kinds: ProbeKind[], answer: Phase["probes"]): Partial<Phase> =>
  Object.fromEntries(kinds.map((kind) => [kind, answer]));

const note = ({ facts }: AssumedProgram, kind: ProbeKind, does: string): string =>
  `Its ${kind} check ${does}: ${facts.reach?.[kind]?.because}.`;

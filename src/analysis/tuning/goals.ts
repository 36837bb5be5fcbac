import type { FieldChange } from "../../kubernetes/field-ref";

/** In seconds. A stall or a hang is one that begins once the program has been seen to be up. */
export interface Goals {
  /** The longest start. */
  startsIn: number;
  /** The longest stall to sit out. */
  stallsFor?: number;
  /** From the beginning of a hang to the kill. */
  restartWithin?: number;
}

export interface Tuning {
  /** None if the probes meet the goals already. */
  changes: FieldChange[];
  /** One sentence for each goal, with the budget that meets it. */
  summary: string[];
  /** How many timings the simulator played to prove it. */
  timings: number;
}

export interface Conflict {
  conflict: string;
}

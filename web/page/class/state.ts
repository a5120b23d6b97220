// All that the Class view has been told.

import type { NamedBytes, Question, Settings } from "../jobs";

export interface ClassState {
  order: Settings;
  names: string;
  /** It stands in place of the names. */
  list?: NamedBytes;
  /** The level that was chosen for each of some pupils, by name. */
  levels: Settings;
  /** The teacher's own table, to put on the sheets. */
  own?: Question;
  marking: Settings;
  responses?: NamedBytes;
  key?: NamedBytes;
  /** The one puzzle to mark everyone on. */
  puzzle?: Question;
  /** The teacher's own verdicts, each with what the library calls its answer. */
  decided: [id: string, isCorrect: boolean][];
}

/** The view, as its parts see it. */
export interface Desk {
  readonly state: ClassState;
  edit(change: Partial<ClassState>, burst?: string): void;
}

// All that the package throws. A call that throws has changed nothing.

import type { EngineErrorCode, RecordingErrorCode, RollbackErrorCode } from "./generated.js";

/** Its `code` is for programs, and its message for people. Later versions may add codes. */
export class SamestepError<Code extends string = string> extends Error {
  override name = "SamestepError";

  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

/** The package was used before `init` had finished. */
export class NotInitialisedError extends SamestepError<"NotInitialised"> {
  override name = "NotInitialisedError";

  constructor() {
    super("NotInitialised", "samestep is not ready: `await init()` first");
  }
}

/** An argument is not of the form that its type gives. */
export class ArgumentError extends SamestepError<"Argument"> {
  override name = "ArgumentError";

  constructor(
    readonly problem: string,
    /** The way to the value, such as `body.colliders[0].shape`. */
    readonly path = "",
  ) {
    super("Argument", `${path || "the value"} ${problem}`);
  }
}

/** An object was used after it was freed or finished, or from inside a call on itself. */
export class UsageError extends SamestepError<"Freed" | "Busy" | "Finished"> {
  override name = "UsageError";
}

/** The engine refused a value that is outside its limits, or an id that names nothing. */
export class EngineError extends SamestepError<EngineErrorCode> {
  override name = "EngineError";
}

/** A timeline refused. */
export class RollbackError extends SamestepError<RollbackErrorCode> {
  override name = "RollbackError";
}

/** A recording could not be read or written. */
export class RecordingError extends SamestepError<RecordingErrorCode> {
  override name = "RecordingError";
}

/** A scene file has a mistake. Lines and columns count from 1. */
export class SceneError extends SamestepError<"Scene"> {
  override name = "SceneError";

  constructor(
    message: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    super("Scene", message);
  }
}

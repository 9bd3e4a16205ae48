// A game's rules, and how a timeline sees them.

import { ArgumentError } from "./errors.js";
import type { Past, PhysicsEvent, Status, World } from "./generated.js";

/** Turns a value into bytes and back. Equal values must give equal bytes. */
export interface Codec<T> {
  encode(value: T): Uint8Array;
  decode(bytes: Uint8Array): T;
}

/** The rules of a game, with its state `S`, a player's input `I` and its own events `E`. */
export interface Game<S, I, E = never> {
  /** The state at the start. */
  state: S;
  /** The input of a player of whom nothing is known yet. */
  idle: I;
  /**
   * Plays one tick, and steps the world exactly once. It runs again whenever an input was mispredicted, so all that it
   * changes must be in the world or the state. The world and its bodies can be used only until it returns.
   */
  advance(world: World, state: S, turn: Turn<I, E>): void;
  /** Guesses a player's next input. By default the last is repeated. */
  predict?(last: I): I;
  /** Whether a correction has only changed the details of an event. By default they must be equal. */
  isSameEvent?(predicted: E, corrected: E): boolean;
  /** Raise it when the rules change. The handshake compares it. */
  version?: number;
  /** How many ticks `Turn.past` can look back. */
  lookback?: number;
  /** Each is JSON by default. To share a match with a native game, give the postcard of its state. */
  codecs?: { state?: Codec<S>; input?: Codec<I>; event?: Codec<E> };
}

/** The inputs of one tick, and the way out for its events. */
export interface Turn<I, E> {
  /** For each player, or `null` for one who is not connected. */
  readonly inputs: ReadonlyArray<I | null>;
  /** Adds one of the game's own events. */
  emit(event: E): void;
  /** The world as it was drawn at an earlier time, within the game's `lookback`. It lasts until the turn ends. */
  past(tick: number, fraction: number): Past;
}

/** An event comes once as `predicted`, and then once as `confirmed` or `cancelled`, under one id. */
export interface Delivery<E> {
  id: number;
  status: Status;
  /** The first tick whose state shows it. */
  tick: number;
  event: PhysicsEvent | { type: "game"; value: E };
}

/** JSON would write an object's fields in the order in which they were made, and some numbers as `null`. */
function canonical(key: string, value: unknown): unknown {
  const isPlain = (object: object): boolean => [Object.prototype, null].includes(Object.getPrototypeOf(object) as null);
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    if (isPlain(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  } else if (typeof value === "number" ? Number.isFinite(value) : !["bigint", "function"].includes(typeof value)) {
    return value;
  }
  throw new ArgumentError("cannot be written as JSON: use plain objects, arrays and finite numbers, or a codec", key);
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

const json: Codec<unknown> = {
  encode: (value) => encoder.encode(JSON.stringify(value, canonical)),
  decode: (bytes): unknown => (bytes.length > 0 ? JSON.parse(decoder.decode(bytes)) : undefined),
};

/**
 * A game with its defaults filled in, which speaks in bytes. Each tick starts from the state's bytes, so no peer can
 * have more than a joiner would.
 */
export class Rules {
  readonly version: number;
  readonly lookback: number;
  private readonly codecs: Record<"state" | "input" | "event", Codec<unknown>>;

  constructor(private readonly game: Game<unknown, unknown, unknown>) {
    if (typeof game?.advance !== "function") throw new ArgumentError("must be an object with a method `advance`");
    const { state = json, input = json, event = json } = game.codecs ?? {};
    this.codecs = { state, input, event };
    this.version = game.version ?? 0;
    this.lookback = game.lookback ?? 0;
  }

  initialState(): Uint8Array {
    return this.codecs.state.encode(this.game.state);
  }

  decodeState(bytes: Uint8Array): unknown {
    return this.codecs.state.decode(bytes);
  }

  encodeInput(input: unknown): Uint8Array {
    return this.codecs.input.encode(input);
  }

  /** The timeline's own default has no bytes. */
  private decodeInput(bytes: Uint8Array): unknown {
    return this.codecs.input.decode(bytes.length > 0 ? bytes : this.encodeInput(this.game.idle));
  }

  decodeEvent(bytes: Uint8Array): unknown {
    return { type: "game", value: this.codecs.event.decode(bytes) };
  }

  predict(last: Uint8Array): Uint8Array {
    return this.game.predict ? this.encodeInput(this.game.predict(this.decodeInput(last))) : last;
  }

  isSameEvent(predicted: Uint8Array, corrected: Uint8Array): boolean {
    return Boolean(this.game.isSameEvent?.(this.codecs.event.decode(predicted), this.codecs.event.decode(corrected)));
  }

  /** Gives the next state and the events. */
  advance(
    world: World,
    stateBytes: Uint8Array,
    inputs: Array<Uint8Array | null>,
    lookBack: (tick: number, fraction: number) => Past,
  ): [Uint8Array, Uint8Array[]] {
    const state = this.decodeState(stateBytes);
    const events: Uint8Array[] = [];
    const pasts: Past[] = [];
    try {
      this.game.advance(world, state, {
        inputs: inputs.map((input) => input && this.decodeInput(input)),
        emit: (event) => void events.push(this.codecs.event.encode(event)),
        past: (tick, fraction) => pasts[pasts.push(lookBack(tick, fraction)) - 1],
      });
    } finally {
      for (const lent of [world, ...pasts]) lent.free();
    }
    return [this.codecs.state.encode(state), events];
  }
}

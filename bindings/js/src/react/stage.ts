// A world, and the components that wish to be in it.
//
// Effects only say what is wished, and `settle` makes the net change. So an effect that is undone and run again, as
// under StrictMode, leaves no trace in the world.

import { Clock, type SettingsDef, World } from "../index.js";
import { Audience } from "./events.js";
import { Puppets } from "./puppets.js";

/** A component's part of the world. */
export interface Member {
  /** It needs others, so it is settled after them and whenever they change. */
  readonly isDependent: boolean;
  /** Brings the world up to date with it. */
  enter(world: World): void;
  /** Takes it out, if it is in. There is no world if that has been freed. */
  exit(world: World | undefined): void;
}

export interface PhysicsHandle {
  /** With every mounted body in it. It is freed with its `<Physics>`. */
  readonly world: World;
  /** Advances by one tick, with hooks and callbacks, even while paused. */
  step(): void;
}

export interface StepHook {
  order: number;
  run(world: World): void;
}

export class Stage implements PhysicsHandle {
  readonly puppets = new Puppets();
  readonly audience = new Audience();
  readonly hooks = { before: new Set<StepHook>(), after: new Set<StepHook>() };
  /** Asks for a frame, where frames are drawn on demand. */
  invalidate = (): void => {};

  private open: { world: World; clock: Clock; tick: number } | undefined;
  /** Each with the way to its component's error boundary. */
  private readonly members = new Map<Member, (error: unknown) => void>();
  private readonly changed = new Set<Member>();
  private readonly leaving = new Set<Member>();

  constructor(public settings: SettingsDef) {}

  get world(): World {
    return this.settle().world;
  }

  /** It is to be in the world as it now is. */
  wish(member: Member, fail: (error: unknown) => void): void {
    this.leaving.delete(member);
    this.members.set(member, fail);
    this.changed.add(member);
  }

  /** It has changed, if it is wished for at all. */
  touch(member: Member): void {
    if (this.members.has(member)) this.changed.add(member);
  }

  withdraw(member: Member): void {
    this.changed.delete(member);
    if (this.members.delete(member) && this.open) this.leaving.add(member);
    this.invalidate();
  }

  settle(): NonNullable<typeof this.open> {
    if (!this.open) {
      const world = new World(this.settings);
      this.open = { world, clock: new Clock(world.settings.rate), tick: 0 };
    }
    if (this.changed.size + this.leaving.size === 0) return this.open;

    for (const member of this.leaving) member.exit(this.open.world);
    this.leaving.clear();
    for (const member of this.changed) {
      this.changed.delete(member);
      if (!member.isDependent) this.admit(member, this.open.world);
    }
    for (const member of this.members.keys()) if (member.isDependent) this.admit(member, this.open.world);
    this.invalidate();
    return this.open;
  }

  /** Frees the world. Whoever wishes to be in it after that starts a new one. */
  close(): void {
    for (const member of [...this.members.keys(), ...this.leaving]) member.exit(undefined);
    for (const members of [this.members, this.changed, this.leaving]) members.clear();
    this.open?.world.free();
    this.open?.clock.free();
    this.open = undefined;
  }

  step(): void {
    this.run(this.hooks.before);
    const open = this.settle();
    const wasRestored = open.world.tick !== open.tick;
    open.world.step();
    open.tick = open.world.tick;
    this.puppets.follow(open.world, wasRestored ? "all" : "moved");
    for (const event of open.world.events) this.audience.hear(event);
    this.run(this.hooks.after);
  }

  /** Runs the ticks that are due after so many seconds, and draws. */
  frame(elapsed: number, interpolate: boolean): void {
    const { clock } = this.settle();
    for (let ticks = clock.advance(Math.max(elapsed, 0)); ticks > 0; ticks--) this.step();
    this.puppets.draw(interpolate ? clock.fraction : 1);
    if (this.puppets.areMoving) this.invalidate();
  }

  /** Draws without a step, so that edits show during a pause. */
  still(): void {
    this.puppets.follow(this.world, "all");
    this.puppets.draw(1);
  }

  private admit(member: Member, world: World): void {
    try {
      member.enter(world);
    } catch (error) {
      this.members.get(member)?.(error);
    }
  }

  private run(hooks: Set<StepHook>): void {
    if (hooks.size === 0) return;
    for (const hook of [...hooks].sort((a, b) => a.order - b.order)) hook.run(this.world);
  }
}

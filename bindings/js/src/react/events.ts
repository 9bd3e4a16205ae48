// Brings a step's events to the components that they are about.

import type { Object3D } from "three";

import type { BodyId, ColliderId, JointId, PhysicsEvent, Touch, Vec3 } from "../index.js";

export interface SensorEvent {
  /** The listener's own. */
  collider: ColliderId;
  other: ColliderId;
  /** What is drawn for the other body, if a component made it. */
  otherObject: Object3D | null;
}

export interface CollisionEvent extends SensorEvent {
  /** Its normal points from the other to the listener. */
  touch: Touch;
}

export interface Handlers {
  onCollisionBegin?: ((event: CollisionEvent) => void) | undefined;
  onCollisionEnd?: ((event: CollisionEvent) => void) | undefined;
  /** A contact closed faster than the world's `hitSpeed`. */
  onHit?: ((event: CollisionEvent) => void) | undefined;
  /** Both the sensor and what enters it hear this. */
  onSensorEnter?: ((event: SensorEvent) => void) | undefined;
  onSensorExit?: ((event: SensorEvent) => void) | undefined;
}

export interface BodyHandlers extends Handlers {
  onSleep?: (() => void) | undefined;
  onWake?: (() => void) | undefined;
}

export interface JointHandlers {
  onBreak?: ((load: { force: Vec3; torque: Vec3 }) => void) | undefined;
}

export interface Listener {
  readonly object: Object3D | null;
  readonly handlers: BodyHandlers;
  handlersOf(collider: number): Handlers | undefined;
}

const NAMES = {
  begin: "onCollisionBegin",
  end: "onCollisionEnd",
  hit: "onHit",
  enter: "onSensorEnter",
  exit: "onSensorExit",
} as const;

/** Parts props into their handlers and the rest. */
export function splitHandlers<P extends object>(props: P): [BodyHandlers, Omit<P, keyof BodyHandlers>] {
  const part = (isHandler: boolean): object =>
    Object.fromEntries(Object.entries(props).filter(([name]) => /^on[A-Z]/.test(name) === isHandler));
  return [part(true), part(false) as P];
}

export class Audience {
  readonly bodies = new Map<BodyId, Listener>();
  readonly joints = new Map<JointId, { readonly handlers: JointHandlers }>();

  hear(event: PhysicsEvent): void {
    switch (event.type) {
      case "begin":
      case "end":
      case "hit": {
        const { a, b, touch } = event;
        const normal = { x: -touch.normal.x, y: -touch.normal.y, z: -touch.normal.z };
        this.tell(NAMES[event.type], a, b, touch);
        return this.tell(NAMES[event.type], b, a, { ...touch, normal });
      }
      case "enter":
      case "exit":
        this.tell(NAMES[event.type], event.sensor, event.other);
        return this.tell(NAMES[event.type], event.other, event.sensor);
      case "sleep":
        return this.bodies.get(event.body)?.handlers.onSleep?.();
      case "wake":
        return this.bodies.get(event.body)?.handlers.onWake?.();
      case "broken":
        return this.joints.get(event.joint)?.handlers.onBreak?.(event);
    }
  }

  private tell(name: keyof Handlers, collider: ColliderId, other: ColliderId, touch?: Touch): void {
    const listener = this.bodies.get(collider.body);
    const otherObject = this.bodies.get(other.body)?.object ?? null;
    for (const handlers of [listener?.handlersOf(collider.index), listener?.handlers]) {
      handlers?.[name]?.({ collider, other, otherObject, ...(touch && { touch }) } as CollisionEvent);
    }
  }
}

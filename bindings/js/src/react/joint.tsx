import { type Ref, type RefObject, useImperativeHandle, useState } from "react";

import type { BodyId, Joint as EngineJoint, JointDef, JointId, World } from "../index.js";
import type { BodyHandle, BodyMember } from "./body.js";
import type { JointHandlers } from "./events.js";
import { useMember, useStage } from "./hooks.js";
import { type Key, keyOf } from "./keys.js";
import { same } from "./same.js";
import type { Member, Stage } from "./stage.js";

type End = Key | RefObject<BodyHandle | null>;

/** Anchors and axes are in the world, as the bodies stand when it is made. Only `kind` changes without making it anew. */
export interface JointProps extends Omit<JointDef, "key" | "first" | "second">, JointHandlers {
  id?: Key;
  /** A body's `id` or `ref`. By default it is the world. */
  first?: End | undefined;
  second: End;
  ref?: Ref<JointHandle>;
}

export interface JointHandle {
  /** The engine's joint, while both of its bodies are there. */
  readonly joint: EngineJoint | null;
}

class JointMember implements Member, JointHandle {
  readonly isDependent = true;
  private live: { id: JointId; def: JointDef } | undefined;

  constructor(
    private readonly stage: Stage,
    public props: Omit<JointProps, "ref" | "onBreak">,
    public handlers: JointHandlers,
  ) {}

  get joint(): EngineJoint | null {
    const { world } = this.stage;
    return this.live && world.hasJoint(this.live.id) ? world.joint(this.live.id) : null;
  }

  enter(world: World): void {
    const find = (end: End): BodyId | undefined => {
      const id = typeof end === "object" ? (end.current as BodyMember | null)?.id : keyOf(end);
      return id !== undefined && world.hasBody(id) ? id : undefined;
    };
    const { id, first: firstEnd, second: secondEnd, ...rest } = this.props;
    const [first, second] = [firstEnd === undefined ? null : find(firstEnd), find(secondEnd)];
    if (first === undefined || second === undefined) return this.exit(world);

    const def = { ...rest, key: id === undefined ? undefined : keyOf(id), first, second };
    if (this.live && world.hasJoint(this.live.id) && same({ ...this.live.def, kind: null }, { ...def, kind: null })) {
      if (!same(this.live.def.kind, def.kind)) world.joint(this.live.id).setJointKind(def.kind);
      this.live.def = def;
      return;
    }
    this.exit(world);
    this.live = { id: world.addJoint(def).id, def };
    this.stage.audience.joints.set(this.live.id, this);
  }

  exit(world: World | undefined): void {
    if (!this.live) return;
    if (world?.hasJoint(this.live.id)) world.joint(this.live.id).removeJoint();
    this.stage.audience.joints.delete(this.live.id);
    this.live = undefined;
  }
}

/** A joint of any kind. It waits for its bodies, wherever in the tree they are. */
export function Joint({ ref, onBreak, ...props }: JointProps): null {
  const stage = useStage();
  const [member] = useState(() => new JointMember(stage, props, { onBreak }));
  useMember(member, () => Object.assign(member, { props, handlers: { onBreak } }));
  useImperativeHandle(ref, () => member, [member]);
  return null;
}

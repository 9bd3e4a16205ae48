// Keeps a body as its component's props say.

import type { Object3D } from "three";

import type {
  Body,
  BodyDef,
  BodyId,
  ColliderDef,
  ControlsDef,
  SoftBodyDef,
  Vec3Like,
  VehicleDef,
  WaterDef,
  World,
} from "../index.js";
import { type BodyHandlers, type Handlers, type Listener, splitHandlers } from "./events.js";
import type { Fit } from "./fit.js";
import { type Key, keyOf } from "./keys.js";
import type { Place } from "./puppets.js";
import { same } from "./same.js";
import type { Member, Stage } from "./stage.js";
import { compose, type Transform, transformOf, type TransformProps, within } from "./transform.js";

/** What a body's colliders have unless they say otherwise. */
export type SurfaceProps = Pick<ColliderDef, "density" | "friction" | "restitution" | "material" | "filter" | "sensor">;

/** A changed prop edits the body: a new `position` teleports it, and a new `velocity` is set once. */
export interface BodyProps
  extends
    Omit<BodyDef, "key" | "shape" | "colliders" | "position" | "rotation" | "filter" | "radius" | "height" | "up">,
    TransformProps,
    SurfaceProps,
    BodyHandlers {
  /** Without one, the body's id and so the world's bits depend on the order of mounting. */
  id?: Key | undefined;
  /** How its meshes become colliders. By default they do by `auto`, unless it has a `<Collider>`. */
  colliders?: Fit | false | undefined;
  /** Fills its sensors. */
  water?: WaterDef | undefined;
}

/** With those of characters, vehicles and soft bodies. */
export interface AllProps extends BodyProps, Pick<BodyDef, "radius" | "height"> {
  walk?: Vec3Like | undefined;
  vehicle?: VehicleDef | undefined;
  controls?: ControlsDef | undefined;
  soft?: SoftBodyDef | undefined;
  pins?: ReadonlyArray<number> | undefined;
  wind?: Vec3Like | undefined;
}

export interface BodyHandle {
  /** The engine's body, to read and to edit. */
  readonly body: Body;
  /** What is drawn for it. */
  readonly object: Object3D | null;
}

/** A collider that is wished for. Its `source` tells it from the others from one time to the next. */
export interface Fitting {
  source: unknown;
  def: ColliderDef;
  handlers?: () => Handlers;
}

/** The drawn side of a body. */
export interface Figure {
  readonly object: Object3D | null;
  /** The object in whose frame the body's props are. */
  readonly parent: Object3D | null;
  readonly place: Place;
  fittings(props: AllProps, scale: Transform): Fitting[];
}

type Edit = [names: Array<keyof AllProps>, edit: (body: Body, props: AllProps) => void];

const ZERO = [0, 0, 0] as const;
const NOTHING: Fitting = { source: null, def: { shape: { empty: true } } };

/** For a change of what a spawn took care of. */
const CHANGES: Edit[] = [
  [["kind"], (body, { kind }) => body.setKind(kind ?? "dynamic")],
  [["enabled"], (body, { enabled }) => body.setEnabled(enabled ?? true)],
  [["mass", "centreOfMass", "inertia"], (body, it) => body.setMass(it.mass, it.centreOfMass, it.inertia)],
  [["locks"], (body, { locks }) => body.setLocks(locks ?? {})],
  [["velocity"], (body, { velocity }) => velocity && body.setVelocity(velocity)],
  [["angularVelocity"], (body, { angularVelocity: spin }) => spin && body.setAngularVelocity(spin)],
  [["damping"], (body, { damping = [0, 0] }) => body.setDamping(...damping)],
  [["gravityScale"], (body, { gravityScale }) => body.setGravityScale(gravityScale ?? 1)],
  [["canSleep"], (body, { canSleep }) => body.setCanSleep(canSleep ?? true)],
  [["debris"], (body, { debris }) => body.setDebris(debris ?? false)],
  [["name"], (body, { name }) => body.setName(name ?? "")],
  [["userData"], (body, { userData }) => body.setUserData(userData ?? 0)],
  [["controller"], (body, { controller }) => body.setController(controller ?? {})],
  [["radius", "height"], (body, { radius, height }) => body.resizeCharacter(radius ?? 0.3, height ?? 1.8)],
];

/** For what only a command can give. */
const ADDITIONS: Edit[] = [
  [["water"], (body, { water }) => body.setWater(water)],
  [["walk"], (body, { walk }) => body.walk(walk ?? ZERO)],
  [["vehicle"], (body, { vehicle }) => (vehicle ? body.setVehicle(vehicle) : body.removeVehicle())],
  [["controls"], (body, { controls }) => body.drive(controls ?? {})],
  [["soft"], (body, { soft }) => soft && body.setSoftBody(soft)],
  [["soft", "pins"], repin],
  [["soft", "wind"], (body, { wind }) => body.setWind(wind ?? ZERO)],
];

function repin(body: Body, { pins = [] }: AllProps): void {
  const held = body.softBody?.pins.filter(([, to]) => to === "world").map(([particle]) => particle) ?? [];
  body.pin(held, "free");
  body.pin(pins, "world");
}

export class BodyMember implements Member, Listener, BodyHandle {
  readonly isDependent = false;
  handlers: BodyHandlers = {};
  /** Set when a child's collider comes, goes or changes. */
  needsFitting = false;

  private props: AllProps = {};
  private live: { id: BodyId; props: AllProps; colliders: Map<unknown, Fitting & { index: number }> } | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly figure: Figure,
  ) {}

  get id(): BodyId | undefined {
    return this.live?.id;
  }

  get body(): Body {
    const { world } = this.stage;
    if (!this.live) throw new Error("the body's component is not mounted");
    return world.body(this.live.id);
  }

  get object(): Object3D | null {
    return this.figure.object;
  }

  handlersOf(collider: number): Handlers | undefined {
    for (const { index, handlers } of this.live?.colliders.values() ?? []) if (index === collider) return handlers?.();
  }

  update(props: AllProps): void {
    [this.handlers, this.props] = splitHandlers(props);
  }

  enter(world: World): void {
    if (this.live && this.live.props.id !== this.props.id) this.exit(world);
    if (!this.live) return this.spawn(world);
    // The game may have removed it through its handle.
    if (!world.hasBody(this.live.id)) return;

    const [body, before] = [world.body(this.live.id), this.live.props];
    const differs = (...names: Array<keyof AllProps>): boolean => names.some((it) => !same(before[it], this.props[it]));
    this.live.props = this.props;
    const surface = ["density", "friction", "restitution", "material", "filter", "sensor"] as const;
    if (this.needsFitting || differs("colliders", "scale", "kind", ...surface)) this.refit(body, this.live.colliders);
    if (differs("position", "rotation", "quaternion")) {
      const { position, quaternion } = this.transform();
      body.teleport(position, quaternion);
    }
    for (const [names, edit] of [...CHANGES, ...ADDITIONS]) if (differs(...names)) edit(body, this.props);
    if (differs("position", "rotation", "quaternion", "scale"))
      this.stage.puppets.attach(world, body.id, this.figure.place);
  }

  exit(world: World | undefined): void {
    if (!this.live) return;
    const { id } = this.live;
    if (world?.hasBody(id)) world.body(id).remove();
    this.stage.puppets.detach(id);
    this.stage.audience.bodies.delete(id);
    this.live = undefined;
  }

  private transform(): Transform {
    return compose(within(this.figure.parent), transformOf(this.props));
  }

  private get hasOwnShape(): boolean {
    return this.props.kind === "character" || this.props.kind === "soft";
  }

  private fittings(): Fitting[] {
    this.needsFitting = false;
    const { density, friction, restitution, material, filter, sensor } = this.props;
    const fittings = this.figure.fittings(this.props, { ...transformOf({}), scale: this.transform().scale });
    return (fittings.length > 0 || this.hasOwnShape ? fittings : [NOTHING]).map(({ def, ...fitting }) => {
      const given = Object.fromEntries(Object.entries(def).filter(([, value]) => value !== undefined));
      const surface = def.material ? {} : { friction, restitution, material };
      return { ...fitting, def: { density, filter, sensor, ...surface, ...given } as ColliderDef };
    });
  }

  private spawn(world: World): void {
    const [props, fittings, { position, quaternion }] = [this.props, this.fittings(), this.transform()];
    const body = world.spawn({
      ...Object.fromEntries(CHANGES.flatMap(([names]) => names.map((name) => [name, props[name]]))),
      key: props.id === undefined ? undefined : keyOf(props.id),
      position,
      rotation: quaternion,
      colliders: fittings.map(({ def }) => def),
      filter: this.hasOwnShape ? props.filter : undefined,
    });
    const colliders = fittings.map(
      (it, index) => [it.source, { ...it, index: index + Number(this.hasOwnShape) }] as const,
    );
    this.live = { id: body.id, props, colliders: new Map(colliders) };
    this.stage.audience.bodies.set(body.id, this);
    this.stage.puppets.attach(world, body.id, this.figure.place);
    for (const [names, edit] of ADDITIONS) if (props[names[names.length - 1]] !== undefined) edit(body, props);
  }

  /** Adds before it removes, since a body must keep one collider. */
  private refit(body: Body, colliders: NonNullable<typeof this.live>["colliders"]): void {
    const gone = new Map(colliders);
    for (const fitting of this.fittings()) {
      const known = colliders.get(fitting.source);
      const index = known?.index ?? body.addCollider(fitting.def).id.index;
      if (known && !same(known.def, fitting.def))
        body.world.collider({ body: body.id, index }).setCollider(fitting.def);
      colliders.set(fitting.source, { ...fitting, index });
      gone.delete(fitting.source);
    }
    for (const [source, { index }] of gone) {
      body.world.collider({ body: body.id, index }).removeCollider();
      colliders.delete(source);
    }
  }
}

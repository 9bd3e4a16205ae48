//! Worlds, snapshots and shapes.

use samestep::joint::JointDef;
use samestep::{
    BodyDef, BodyId, ColliderId, Command, ContactRules, HookedContact, JointId, Resimulation, Settings, Shape,
    ShapeView, Snapshot, Stats, World,
};
use wasm_bindgen::JsValue;

use super::parts::{BodyPart, ColliderPart, JointPart};
use super::view::State;
use crate::boundary::objects::{Handle, New, lenders, nothing, objects};
use crate::boundary::{Bytes, Floats, Thrown, ToJs, host};
use crate::types::shapes::{Described, triangles};

pub type SnapshotHandle = Handle<Snapshot>;

objects! { World as "World", Snapshot as "Snapshot", Shape as "Shape" }
lenders! { world: World, snapshot: Snapshot, shape: Shape }

/// It is given a contact, and changes its rules.
struct Hook(JsValue);

impl crate::boundary::FromJs for Hook {
    fn from_js(value: &JsValue) -> Thrown<Self> {
        host::callable(value)?;
        Ok(Self(value.clone()))
    }

    #[cfg(test)]
    fn accepted(module: &mut crate::boundary::Module) -> String {
        format!("((contact: {}, rules: {}) => void)", HookedContact::returned(module), ContactRules::returned(module))
    }
}

class! {
    /// Bodies and joints, and all that happens to them.
    WorldExports: "class World extends WorldView" like "World";
    via nothing |(), _| {
        /// An empty world.
        new create(settings: Option<Settings>) -> New = New::of(World::with_settings(settings.unwrap_or_default())?);
        /// The engine's simulation version. It rises whenever the same commands come to give other bits.
        static simulation_version() -> u32 = samestep::SIMULATION_VERSION;
    }
    via world |world, this| {
        /// Advances by one tick. The `hook` is shown each contact of a `hooked` collider, and may change its rules. If
        /// it throws, the step is taken back.
        fn step(hook: Option<Hook>) -> () = match hook {
            Some(hook) => step_with(world, &hook)?,
            None => world.step()?,
        };
        /// Goes back, or forward, to the state of a snapshot or any other view.
        fn restore(state: State) -> () = world.restore(&state.0);
        /// Makes an edit that is given as data. Each also has a method.
        fn apply(command: Command) -> () = world.apply(&command)?;
        /// Adds a body.
        fn spawn(body: BodyDef) -> BodyPart = BodyPart::new(this, world.spawn(body)?);
        /// Adds a joint.
        fn add_joint(joint: JointDef) -> JointPart = JointPart::new(this, world.add_joint(joint)?);
        fn body(id: BodyId) -> BodyPart = BodyPart::new(this, world.body(id)?.id());
        /// A collider, by its body and index.
        fn collider(id: ColliderId) -> ColliderPart = ColliderPart::new(this, world.state().collider(id)?.id());
        fn joint(id: JointId) -> JointPart = JointPart::new(this, world.joint(id)?.id());
        get stats() -> Stats = world.stats();
        fn set_resimulation(resimulation: Resimulation, ticks: u32) -> () = world.set_resimulation(resimulation, ticks)?;
    }
}

fn step_with(world: &mut World, Hook(hook): &Hook) -> Thrown<()> {
    let ask = |contact: &HookedContact, rules: &mut ContactRules| -> Thrown<()> {
        let shown = rules.to_js();
        host::call(hook, &contact.to_js(), &shown)?;
        let mut fields = names!(is_solid friction restitution surface_velocity mass_scales).pick(&shown)?;
        (rules.is_solid, rules.friction, rules.restitution) = (fields.take()?, fields.take()?, fields.take()?);
        (rules.surface_velocity, rules.mass_scales) = (fields.take()?, fields.take()?);
        Ok(())
    };
    let (before, mut outcome) = (world.save(), Ok(()));
    world.step_with(|contact, rules| {
        if outcome.is_ok() {
            outcome = ask(contact, rules);
        }
    })?;
    outcome.inspect_err(|_| world.restore(&before))
}

class! {
    /// A world's state at one moment. It never changes.
    SnapshotExports: "class Snapshot extends WorldView" like "Snapshot";
    via nothing |(), _| {
        /// Reads what `toBytes` wrote, on any platform. The bytes need not be trusted.
        new create(bytes: Bytes) -> New = New::of(Snapshot::from_bytes(&bytes.0)?);
    }
    via snapshot |snapshot, _| {
        fn to_bytes() -> Bytes = Bytes(snapshot.to_bytes());
    }
}

class! {
    /// A shape that is built once. Worth it for a hull, a mesh or a heightfield that is used often.
    ShapeExports: "class Shape extends Resource" like "Shape";
    via nothing |(), _| {
        /// Colliders keep what they need of it, so it may be freed at any time.
        new create(shape: Described) -> New = New::of(shape.0);
        static from_bytes(bytes: Bytes) -> Handle<Shape> = Shape::from_bytes(&bytes.0)?.into();
    }
    via shape |shape, _| {
        get view() -> ShapeView = shape.view();
        get dropped_triangles() -> Vec<u32> = shape.dropped_triangles().to_vec();
        /// Nine numbers for each triangle of a hull, a mesh or a heightfield.
        fn triangles() -> Floats = triangles(shape);
        fn to_bytes() -> Bytes = Bytes(shape.to_bytes());
    }
}

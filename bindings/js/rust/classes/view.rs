//! All that reads a world's state, whatever holds it.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use samestep::math::Pose;
use samestep::math::Position;
use samestep::rollback::Past;
use samestep::{
    Body, BodyId, ColliderId, ContactView, DebugLayer, Digest, Event, Hit, JointId, Query, Settings, Snapshot, Tick,
    World,
};
use samestep_replay::recording::Playback;
use wasm_bindgen::JsValue;

use super::parts::{BodyViewPart, ColliderViewPart, JointViewPart};
use super::timeline::Match;
use super::world::SnapshotHandle;
use crate::boundary::objects::{Object, Shared, find, wrong_class};
use crate::boundary::{Floats, Thrown, host};
use crate::types::numbers::id_number;
use crate::types::queries::{OwnedProbe, Selection, ask};

opaque! { Poses as "Poses" }

/// Which bodies to read.
#[derive(Clone, Copy, PartialEq)]
enum Bodies {
    All,
    Moved,
    Awake,
}

words! { Bodies { All, Moved, Awake } }

/// The state of any kind of view. A save copies a few pointers, and leaves the view free for callbacks.
pub struct State(pub Snapshot);

from_js! { State as "WorldView": |view| Self(state_of(find(view, "WorldView")?)?) }

fn state_of(object: Rc<dyn Any>) -> Thrown<Snapshot> {
    fn of<T: Object>(object: &Rc<dyn Any>, save: fn(&T) -> Snapshot) -> Option<Thrown<Snapshot>> {
        Some(Shared::<T>::of(object.clone()).ok()?.read().map(|value| save(&value)))
    }
    of(&object, World::save)
        .or_else(|| of(&object, Snapshot::clone))
        .or_else(|| of(&object, |it: &Match| it.world().save()))
        .or_else(|| of(&object, |it: &Playback| it.world().save()))
        .unwrap_or_else(|| Err(wrong_class("WorldView")))
}

pub fn state(this: &JsValue, work: impl FnOnce(&Snapshot) -> Thrown<JsValue>) -> Thrown<JsValue> {
    work(&state_of(find(this, "WorldView")?)?)
}

fn query(this: &JsValue, work: impl FnOnce(Query<'_>) -> Thrown<JsValue>) -> Thrown<JsValue> {
    match Shared::<Past>::of(find(this, "WorldView")?) {
        Ok(past) => work(past.read()?.query()),
        Err(other) => work(state_of(other)?.query()),
    }
}

class! {
    /// What can be asked what is where. A query changes nothing, and sees every command at once.
    SpaceExports: "abstract class Space extends Resource" like "Query";
    via query |query, _| {
        /// The nearest hit.
        fn closest_hit(probe: OwnedProbe, filter: Option<Selection>) -> Option<Hit> =
            ask(query, filter, |query| query.closest(probe.lend()))?;
        /// Whether there is a hit.
        fn any_hit(probe: OwnedProbe, filter: Option<Selection>) -> bool =
            ask(query, filter, |query| query.any(probe.lend()))?;
        /// The nearest hit on each collider, nearest first.
        fn all_hits(probe: OwnedProbe, filter: Option<Selection>) -> Vec<Hit> =
            ask(query, filter, |query| query.all(probe.lend()))?;
        fn colliders_in(corner: Position, opposite: Position, filter: Option<Selection>) -> Vec<ColliderId> =
            ask(query, filter, |query| query.colliders_in(corner, opposite))?;
    }
}

class! {
    /// A world's state, to read: that of a `World`, a `Snapshot`, a `Timeline` or a `Playback`.
    WorldViewExports: "abstract class WorldView extends Space" like "Snapshot";
    via state |state, this| {
        get tick() -> Tick = state.tick();
        get settings() -> Settings = *state.settings();
        /// What happened in the last step.
        get events() -> Vec<Event> = state.events().to_vec();
        /// The hash of the whole state, in 64 hexadecimal digits.
        fn hash() -> Digest = state.hash();
        /// Keeps the state as it is now, which copies a few pointers.
        fn save() -> SnapshotHandle = state.clone().into();
        /// Whether there is such a body.
        fn has_body(id: BodyId) -> bool = state.body(id).is_ok();
        /// Whether there is such a joint.
        fn has_joint(id: JointId) -> bool = state.joint(id).is_ok();
        fn body(id: BodyId) -> BodyViewPart = BodyViewPart::new(this, state.body(id)?.id());
        fn collider(id: ColliderId) -> ColliderViewPart = ColliderViewPart::new(this, state.collider(id)?.id());
        fn joint(id: JointId) -> JointViewPart = JointViewPart::new(this, state.joint(id)?.id());
        /// The ids of all bodies, of those that the last step may have moved, or of those that are awake.
        fn body_ids(which: Option<Bodies>) -> Vec<BodyId> = bodies(state, which).map(|body| body.id()).collect();
        /// The ids of all joints.
        fn joint_ids() -> Vec<JointId> = state.joints().map(|joint| joint.id()).collect();
        fn contacts() -> Vec<ContactView<'_>> = state.contacts().collect();
        /// Fills `poses` with those of the bodies that `bodyIds` would list.
        fn read_poses(poses: Poses, which: Option<Bodies>) -> () =
            fill(&poses, &mut bodies(state, which).map(|body| (body.id(), body.pose())))?;
        /// Six numbers for each line, which are its two ends as offsets from `origin`.
        fn debug_lines(layer: DebugLayer, origin: Option<Position>) -> Floats = {
            let (origin, mut ends) = (origin.unwrap_or_default(), Vec::new());
            state.debug_lines(layer, |line| ends.extend([line.from, line.to].map(|end| (end - origin).to_array())));
            Floats(ends.into_flattened())
        };
    }
}

fn bodies(state: &Snapshot, which: Option<Bodies>) -> Box<dyn Iterator<Item = Body<'_>> + '_> {
    match which.unwrap_or(Bodies::All) {
        Bodies::All => Box::new(state.bodies()),
        Bodies::Moved => Box::new(state.moved_bodies()),
        Bodies::Awake => Box::new(state.awake_bodies()),
    }
}

pub fn fill(target: &Poses, poses: &mut dyn Iterator<Item = (BodyId, Pose)>) -> Thrown<()> {
    thread_local! {
        static ROWS: RefCell<Vec<[f64; 8]>> = const { RefCell::new(Vec::new()) };
    }
    let mut rows = ROWS.take();
    rows.clear();
    rows.extend(poses.map(|(id, Pose { position, rotation })| {
        let ([x, y, z], [qx, qy, qz, qw]) = (position.to_array(), rotation.to_array().map(f64::from));
        [id_number(id.to_bits()).unwrap_or(f64::NAN), x, y, z, qx, qy, qz, qw]
    }));
    let filled = host::fill_poses(&target.0, rows.as_flattened().as_ptr(), rows.as_flattened().len());
    ROWS.set(rows);
    Ok(filled?)
}

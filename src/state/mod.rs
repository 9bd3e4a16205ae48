//! Everything that can influence the future or that a game can read, and nothing else.
//!
//! The state is a few pointers, so saving it and restoring it cost the same in any world. Behind them lie the *awake*
//! arrays, which each step writes afresh; the *resting* trees, which versions share; and the *edits* that commands have
//! made since the last step, which cover the other two until the next step folds them in.

mod attachment;
mod awake;
mod body;
mod bytes;
mod character;
mod collider;
mod compare;
mod contacts;
mod debug_lines;
mod edited;
mod edits;
mod flat;
mod hash;
mod joint;
mod joint_lines;
mod joints;
mod memory;
mod record;
mod relations;
mod resting;
mod search;
mod sections;
mod soft_body;
mod vehicle;

use std::fmt;
use std::sync::Arc;

pub(crate) use attachment::{Attachment, Tagged, each_attachment};
pub(crate) use awake::{Awake, Pool};
pub use body::Body;
pub use character::Character;
pub use collider::Collider;
pub use compare::ObjectDifference;
pub use contacts::{ContactPoint, ContactView};
pub use debug_lines::{DebugLayer, DebugLine};
pub(crate) use edits::Edits;
pub use joint::Joint;
pub(crate) use joints::{JointRecord, Joints};
pub use memory::Memory;
pub(crate) use record::Record;
pub(crate) use relations::{Overlap, PairKey, Relations, Rule};
pub(crate) use resting::{Group, Resident, Resting};
pub use soft_body::SoftBody;
pub use vehicle::{Vehicle, Wheel, WheelContact};

use crate::body::Definition;
use crate::joint::JointDefinition;
use crate::{BodyId, Error, Event, HookAnswer, Settings, Tick};

/// The whole state of a [`World`](crate::World) at one moment.
///
/// It shares all that has not changed with the world and with other snapshots, so it is cheap to take, keep and clone,
/// and any thread may read it while the world steps on.
///
/// ```
/// use samestep::{Snapshot, World};
///
/// let mut world = World::new();
/// world.step()?;
/// let bytes = world.save().to_bytes();
///
/// let elsewhere = World::from(Snapshot::from_bytes(&bytes)?);
/// assert_eq!(elsewhere.hash(), world.hash());
/// # Ok::<(), samestep::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) tick: Tick,
    /// How many bodies have been spawned without a key.
    pub(crate) counter: u64,
    pub(crate) settings: Settings,
    pub(crate) awake: Arc<Awake>,
    /// One for each awake body. It outlives a tick unless a body comes or goes.
    pub(crate) definitions: Arc<Vec<Arc<Definition>>>,
    /// Likewise for each awake joint.
    pub(crate) joint_definitions: Arc<Vec<Arc<JointDefinition>>>,
    pub(crate) resting: Arc<Resting>,
    pub(crate) joints: Arc<Joints>,
    pub(crate) relations: Arc<Relations>,
    pub(crate) edits: Arc<Edits>,
    /// No part of the state: the world's note of how it came about.
    pub(crate) journal: Option<Arc<crate::command::Journal>>,
}

impl Snapshot {
    pub(crate) fn empty(settings: Settings) -> Self {
        Self {
            tick: Tick(0),
            counter: 0,
            settings,
            awake: Arc::default(),
            definitions: Arc::default(),
            joint_definitions: Arc::default(),
            resting: Arc::default(),
            joints: Arc::default(),
            relations: Arc::default(),
            edits: Arc::default(),
            journal: None,
        }
    }

    /// How many steps the world had taken.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The world's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The events of the last step, in the order that [`Event`] gives.
    pub fn events(&self) -> &[Event] {
        &self.awake.events
    }

    /// What the hook of [`World::step_with`](crate::World::step_with) changed in the last step, in its own order.
    pub fn hook_answers(&self) -> &[HookAnswer] {
        &self.awake.answers
    }

    /// The body with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>, Error> {
        let found = match self.edits.bodies.get(&id) {
            Some(edit) => edit.as_ref().map(Body::of_record),
            None => self.stepped_body(id),
        };
        found.ok_or(Error::NoSuchBody { body: id })
    }

    /// The body as the last step left it, before any edits.
    pub(crate) fn stepped_body(&self, id: BodyId) -> Option<Body<'_>> {
        match self.awake.slot(id) {
            Ok(slot) => Some(self.awake_body(slot)),
            Err(_) => self.resting.get(id).map(Body::resting),
        }
    }

    /// Every body, in id order.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        merge(
            self.awake_bodies(),
            self.resting.iter().map(Body::resting).filter(|body| !self.is_edited(body)),
            Body::id,
        )
    }

    /// The bodies that the next step starts with, in id order: those that are awake, and those that a command has
    /// changed. Its cost does not depend on how many others there are.
    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let awake = (0..self.awake.bodies.len()).map(|slot| self.awake_body(slot));
        merge(
            awake.filter(|body| !self.is_edited(body)),
            self.edits.bodies.values().flatten().map(Body::of_record),
            Body::id,
        )
    }

    /// The bodies whose poses may differ from those before the last step, in id order: what a renderer must update.
    pub fn moved_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        let settled = self.awake.settled.iter().filter_map(|&id| self.resting.get(id)).map(Body::resting);
        merge(self.awake_bodies(), settled.filter(|body| !self.is_edited(body)), Body::id)
    }

    /// The bodies of each island that the last step left asleep, in id order. They will wake together.
    pub fn sleeping_islands(&self) -> impl Iterator<Item = impl Iterator<Item = BodyId>> {
        let sleeps = |group: &&Group| {
            let first = group.records().next().map(Body::of_record);
            first.is_some_and(|body| body.definition.is_mover() && body.is_present())
        };
        self.resting.groups().filter(sleeps).map(|group| group.records().map(|record| record.motion.id))
    }

    #[inline]
    fn awake_body(&self, slot: usize) -> Body<'_> {
        Body::awake(&self.definitions[slot], &self.awake.bodies[slot], &self.awake)
    }

    #[inline]
    fn is_edited(&self, body: &Body<'_>) -> bool {
        !self.edits.bodies.is_empty() && self.edits.bodies.contains_key(&body.id())
    }
}

fn merge<T, K: Ord>(
    a: impl Iterator<Item = T>,
    b: impl Iterator<Item = T>,
    id: impl Fn(&T) -> K,
) -> impl Iterator<Item = T> {
    let (mut a, mut b) = (a.peekable(), b.peekable());
    std::iter::from_fn(move || a.next_if(|a| b.peek().is_none_or(|b| id(a) < id(b))).or_else(|| b.next()))
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Snapshot").field("tick", &self.tick).field("hash", &self.hash()).finish_non_exhaustive()
    }
}

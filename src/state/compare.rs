//! What differs between two states, by object and field.

use std::collections::BTreeMap;

use serde::Serialize;

use super::edits::Inputs;
use super::{Body, Snapshot, Tagged};
use crate::body::{Fitting, Motion, Nature};
use crate::character::Stance;
use crate::dynamics::{Contact, Load};
use crate::geometry::StoredShape;
use crate::inspect::{self, FieldDifference, checksum};
use crate::joint::{JointNature, Strain};
use crate::soft::{SoftDef, SoftRecord, Supple};
use crate::vehicle::{Running, VehicleDef, VehicleRecord};
use crate::water::{Water, Wave};
use crate::{BodyId, ColliderId, Digest, Event, HookAnswer, Settings, ShapeStore, Subject, Tick};

/// An object that differs between two states. See [`Snapshot::compare`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectDifference {
    /// The object.
    pub subject: Subject,
    /// Whether each state has it.
    pub exists: [bool; 2],
    /// If both do, the fields that differ.
    pub fields: Vec<FieldDifference>,
}

impl Snapshot {
    /// Every object whose bits differ in the two states, with its fields. It visits all of both.
    ///
    /// ```
    /// use samestep::{BodyDef, BodyKind, Shape, Subject, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?))?;
    /// let before = world.save();
    /// world.set_velocity(ball, [0.0, 2.0, 0.0])?;
    ///
    /// let differences = before.compare(world.state());
    /// assert_eq!(differences[0].subject, Subject::Body(ball));
    /// assert_eq!(differences[0].fields[0].path, "velocity.y");
    /// # Ok::<(), samestep::Error>(())
    /// ```
    pub fn compare(&self, other: &Self) -> Vec<ObjectDifference> {
        let both = [self, other];
        let visible = [
            differing(both.map(world)),
            differing(both.map(bodies)),
            differing(both.map(characters)),
            differing(both.map(vehicles)),
            differing(both.map(waters)),
            differing(both.map(soft_bodies)),
            differing(both.map(colliders)),
            differing(both.map(joints)),
            differing(both.map(contacts)),
            differing(both.map(|state| state.relations.rules().iter().map(|(pair, rule)| (Subject::Rule(pair), rule)))),
            differing(both.map(overlaps)),
            differing(both.map(last_step)),
        ]
        .concat();
        if visible.is_empty() {
            [differing(both.map(covered)), differing(both.map(covered_joints))].concat()
        } else {
            visible
        }
    }
}

/// Compares the objects of one kind.
fn differing<T: Serialize>(sides: [impl IntoIterator<Item = (Subject, T)>; 2]) -> Vec<ObjectDifference> {
    let mut objects: BTreeMap<Subject, [Option<T>; 2]> = BTreeMap::new();
    for (side, list) in sides.into_iter().enumerate() {
        list.into_iter().for_each(|(subject, object)| objects.entry(subject).or_default()[side] = Some(object));
    }
    let difference = |(subject, both): (Subject, [Option<T>; 2])| {
        let fields = match &both {
            [Some(a), Some(b)] if checksum(a) == checksum(b) => return None,
            [Some(a), Some(b)] => inspect::compare(&inspect::fields("", a), &inspect::fields("", b)),
            _ => Vec::new(),
        };
        Some(ObjectDifference { subject, exists: both.map(|object| object.is_some()), fields })
    };
    objects.into_iter().filter_map(difference).collect()
}

fn world(state: &Snapshot) -> [(Subject, impl Serialize); 1] {
    #[derive(Serialize)]
    struct Fields {
        tick: Tick,
        id_counter: u64,
        joint_counter: u64,
        settings: Settings,
        wakes_all: bool,
    }
    let (Snapshot { tick, counter, settings, .. }, Inputs { wakes_all, .. }) = (state, &state.edits.inputs);
    let joint_counter = state.joints.counter;
    [(
        Subject::World,
        Fields { tick: *tick, id_counter: *counter, joint_counter, settings: *settings, wakes_all: *wakes_all },
    )]
}

fn bodies(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        motion: &'a Motion,
        is_asleep: bool,
        #[serde(flatten)]
        nature: &'a Nature,
        #[serde(flatten)]
        load: Load,
        next_collider: u32,
        is_reshaped: bool,
        is_edited: bool,
    }
    state.bodies().map(|body| {
        let (Body { definition, motion, .. }, Inputs { loads, reshaped, .. }) = (body, &state.edits.inputs);
        let fields = Fields {
            motion,
            is_asleep: body.is_asleep(),
            nature: &definition.nature,
            load: loads.get(&motion.id).copied().unwrap_or_default(),
            next_collider: definition.parts.next_index,
            is_reshaped: reshaped.contains(&motion.id),
            is_edited: state.is_edited(&body),
        };
        (Subject::Body(motion.id), fields)
    })
}

fn characters(state: &Snapshot) -> impl Iterator<Item = (Subject, &Stance)> {
    state.bodies().filter_map(|body| Some((Subject::Character(body.id()), body.stance()?)))
}

fn vehicles(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        running: &'a Running,
        def: &'a VehicleDef,
    }
    let vehicles = state.bodies().filter_map(|body| body.attachment::<VehicleRecord>());
    vehicles.map(|it| (Subject::Vehicle(it.id), Fields { running: &it.running, def: &it.definition.def }))
}

fn waters(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields {
        water: Option<Water>,
        wave: Option<Wave>,
    }
    let fields =
        |body: &Body<'_>| Fields { water: body.water(), wave: body.attachment::<Tagged<Wave>>().map(|it| it.value) };
    let all = state.bodies().map(move |body| (Subject::Water(body.id()), fields(&body)));
    all.filter(|(_, fields)| fields.water.is_some() || fields.wave.is_some())
}

fn soft_bodies(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        state: &'a Supple,
        def: &'a SoftDef,
    }
    let softs = state.bodies().filter_map(|body| body.attachment::<SoftRecord>());
    softs.map(|it| (Subject::SoftBody(it.id), Fields { state: &it.state, def: &it.definition.def }))
}

/// The edited bodies as the step left them. An edit can hide a difference from a reader, but not from the hash.
fn covered(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        before_edit: &'a Motion,
        character_before_edit: Option<&'a Stance>,
        vehicle_before_edit: Option<(&'a Digest, &'a Running)>,
        water_before_edit: Option<Water>,
        particles_before_edit: Option<(&'a Digest, &'a Supple)>,
        definition_before_edit: Digest,
    }
    state.edits.bodies.keys().filter_map(|&id| {
        let body = state.stepped_body(id)?;
        let fields = Fields {
            before_edit: body.motion,
            character_before_edit: body.stance(),
            vehicle_before_edit: body.attachment().map(VehicleRecord::described),
            water_before_edit: body.water(),
            particles_before_edit: body.attachment().map(SoftRecord::described),
            definition_before_edit: body.definition.digest,
        };
        Some((Subject::Body(id), fields))
    })
}

fn joints(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        #[serde(flatten)]
        strain: &'a Strain,
        #[serde(flatten)]
        nature: &'a JointNature,
        is_resting: bool,
        is_edited: bool,
    }
    state.joints().map(|joint| {
        let (id, strain, nature) = (joint.id(), joint.strain, &joint.definition.nature);
        let (is_resting, is_edited) = (state.joints.resting(id).is_some(), state.edits.joints.contains_key(&id));
        (Subject::Joint(id), Fields { strain, nature, is_resting, is_edited })
    })
}

fn covered_joints(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        before_edit: &'a Strain,
        definition_before_edit: Digest,
    }
    let joints = state.edits.joints.keys().filter_map(|&id| state.stepped_joint(id));
    joints.map(|joint| {
        (
            Subject::Joint(joint.id()),
            Fields { before_edit: joint.strain, definition_before_edit: joint.definition.digest },
        )
    })
}

fn colliders(state: &Snapshot) -> impl Iterator<Item = (Subject, impl Serialize)> {
    #[derive(Serialize)]
    struct Fields<'a> {
        shape: StoredShape,
        #[serde(flatten)]
        fitting: &'a Fitting,
    }
    state.bodies().flat_map(|body| {
        body.definition.parts.iter().map(move |part| {
            let fields = Fields { shape: ShapeStore::default().store(&part.shape), fitting: &part.fitting };
            (Subject::Collider(ColliderId::new(body.id(), part.index)), fields)
        })
    })
}

fn contacts(state: &Snapshot) -> impl Iterator<Item = (Subject, &Contact)> {
    let lists = state.resting.groups().map(|group| &group.contacts[..]).chain([&state.awake.contacts[..]]);
    let pairs = lists.flat_map(|contacts| contacts.chunk_by(|a, b| a.key == b.key));
    let patches = pairs.flat_map(|patches| (0..).zip(patches));
    patches.map(|(patch, contact)| (Subject::Contact(contact.key.collider_ids(), patch), contact))
}

fn overlaps(state: &Snapshot) -> impl Iterator<Item = (Subject, ())> {
    state.relations.overlaps.iter().map(|(overlap, ())| (Subject::Overlap([overlap.sensor, overlap.other]), ()))
}

fn last_step(state: &Snapshot) -> [(Subject, impl Serialize); 1] {
    #[derive(Serialize)]
    struct Fields<'a> {
        events: &'a [Event],
        hook_answers: &'a [HookAnswer],
        settled: &'a [BodyId],
    }
    let settled = &state.awake.settled;
    [(Subject::LastStep, Fields { events: state.events(), hook_answers: state.hook_answers(), settled })]
}

//! Where a state's memory goes.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{JointRecord, Record, Snapshot};
use crate::body::Definition;
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;

/// The bytes that a state holds, by part. Other snapshots share most of them.
///
/// These are the sizes of the data, without the allocator's overhead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Memory {
    /// The awake bodies, their contacts and joints, and the events: what keeping one more tick costs.
    pub awake: usize,
    /// Sleeping and static bodies, with their contacts, joints and trees.
    pub resting: usize,
    /// The bodies and joints that commands have changed since the last step.
    pub edits: usize,
    /// Masses, colliders, materials and the descriptions of joints, vehicles and soft bodies.
    pub definitions: usize,
    /// Hulls, meshes and heightfields, each counted once.
    pub geometry: usize,
}

impl Snapshot {
    /// Counts the state's memory. This visits every body and collider.
    pub fn memory(&self) -> Memory {
        let mut memory = Memory {
            awake: self.awake.heap_bytes(),
            resting: self.resting.heap_bytes() + self.joints.heap_bytes(),
            edits: self.edits.bodies.len() * size_of::<Record>() + self.edits.joints.len() * size_of::<JointRecord>(),
            definitions: self.joints().map(|joint| joint.definition.heap_bytes()).sum(),
            ..Memory::default()
        };
        for body in self.bodies() {
            memory.definitions += body.attachment::<VehicleRecord>().map_or(0, |it| it.definition.heap_bytes());
            memory.definitions += body.attachment::<SoftRecord>().map_or(0, |it| it.definition.heap_bytes());
            memory.resting += body.attachment().filter(|_| body.is_asleep()).map_or(0, SoftRecord::heap_bytes);
        }
        let (mut definitions, mut counted) = (BTreeSet::new(), BTreeSet::new());
        let distinct =
            self.bodies().map(|body| body.definition).filter(|&definition| definitions.insert(Arc::as_ptr(definition)));
        for Definition { parts, nature, .. } in distinct.map(|definition| &**definition) {
            memory.definitions += size_of::<Definition>() + nature.name.len() + parts.heap_bytes();
            let shapes = parts.iter().map(|part| &part.shape).filter(|shape| shape.form().heap_bytes() > 0);
            memory.geometry += shapes
                .filter(|shape| counted.insert(shape.digest()))
                .map(|shape| shape.form().heap_bytes())
                .sum::<usize>();
        }
        memory
    }
}

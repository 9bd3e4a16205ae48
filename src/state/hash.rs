//! The hash of a whole world, at the cost of what is awake or edited.

use serde::{Serialize, Serializer};

use super::flat::Flat;
use super::sections::Section;
use super::{JointRecord, Record, Snapshot};
use crate::digest::{DigestSum, IfAny};
use crate::inspect::checksum;
use crate::{Digest, Error};

/// The items of an iterator, serialised like a slice without being collected.
struct Sequence<I>(I);

impl<I: ExactSizeIterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A section that is left out when there is nothing in it.
fn tagged<T>(section: Section, content: Option<T>) -> IfAny<(u8, T)> {
    IfAny(content.map(|content| (section as u8, content)))
}

fn list<I: ExactSizeIterator>(section: Section, items: I) -> IfAny<(u8, Sequence<I>)> {
    tagged(section, (items.len() > 0).then_some(Sequence(items)))
}

fn sum(section: Section, sum: DigestSum) -> IfAny<(u8, DigestSum)> {
    tagged(section, (sum != DigestSum::default()).then_some(sum))
}

/// Reads the 64 digits that it prints as.
impl std::str::FromStr for Digest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        blake3::Hash::from_hex(text)
            .map(|hash| Self::from_bytes(hash.into()))
            .map_err(|_| Error::Foreign { what: "hash" })
    }
}

impl Snapshot {
    /// A hash of all of the state, warm starts and events included. Worlds with equal hashes have equal futures.
    ///
    /// It finds desyncs. It is no defence against a peer that forges a state, since resting bodies enter as a sum.
    pub fn hash(&self) -> Digest {
        Digest::buffered::<{ 16 * 1024 }>(&self.hashed())
    }

    /// A 64-bit hash of all that [`Self::hash`] covers, in a fraction of the time. Recordings hold one for each tick.
    pub fn checksum(&self) -> u64 {
        checksum(&self.hashed())
    }

    fn hashed(&self) -> impl Serialize {
        let bodies = self.definitions.iter().zip(&self.awake.bodies);
        let edits = self.edits.bodies.iter().map(|(id, edit)| (id, edit.as_ref().map(Record::described)));
        (
            tagged(Section::World, Some((self.tick, self.counter, self.settings))),
            list(Section::AwakeBodies, bodies.map(|(definition, motion)| Flat::body(&definition.digest, motion))),
            list(Section::Contacts, self.awake.contacts.iter().map(Flat::contact)),
            list(Section::Events, self.awake.events.iter()),
            sum(Section::Resting, self.resting.digest),
            list(Section::Edits, edits),
            tagged(Section::Inputs, Some(&self.edits.inputs).filter(|inputs| !inputs.is_empty())),
            sum(Section::Rules, self.relations.rules().digest),
            sum(Section::Overlaps, self.relations.overlaps.digest),
            list(Section::HookAnswers, self.awake.answers.iter()),
            list(Section::Settled, self.awake.settled.iter()),
            self.joint_sections(),
            list(Section::Characters, self.awake.stances.iter()),
            list(Section::Vehicles, self.awake.vehicles.iter().map(|vehicle| (vehicle.id, vehicle.described()))),
            list(Section::Waters, self.awake.waters.iter()),
            list(Section::SoftBodies, self.awake.softs.iter().map(|soft| (soft.id, soft.described()))),
        )
    }

    fn joint_sections(&self) -> impl Serialize {
        let joints = self.joint_definitions.iter().zip(&self.awake.joints);
        let edits = self.edits.joints.iter().map(|(id, edit)| (id, edit.as_ref().map(JointRecord::described)));
        (
            tagged(Section::JointCounter, Some(self.joints.counter).filter(|&counter| counter > 0)),
            list(Section::AwakeJoints, joints.map(|(definition, strain)| Flat::joint(&definition.digest, strain))),
            sum(Section::RestingJoints, self.joints.digest),
            list(Section::EditedJoints, edits),
        )
    }
}

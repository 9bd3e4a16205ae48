//! All that is shown of one tick.

use std::sync::Arc;

use samestep::inspect::FieldDifference;
use samestep::{Body, BodyId, Snapshot, Subject, Tick};

use super::reel::Rollback;
use super::{Cast, FIELDS, Fidelity, Roster, Side};

pub struct Still {
    pub tick: Tick,
    /// These two have one for each file.
    pub sides: Vec<Side>,
    pub casts: Vec<Cast>,
    pub roster: Arc<Roster>,
    /// The bodies that are not the same in both files, ascending.
    pub differing: Vec<BodyId>,
    /// Every field that differs in the selected body, or in a contact or a joint of it. Each has its object's title.
    pub details: Vec<(String, FieldDifference)>,
    /// It is there only if it was wished for.
    pub rollback: Option<Rollback>,
}

impl Still {
    pub(super) fn new(tick: Tick, mut sides: Vec<Side>, roster: Arc<Roster>, selection: Option<BodyId>) -> Self {
        sides
            .iter_mut()
            .filter(|side| side.fidelity == Fidelity::Exact)
            .for_each(|side| side.hash = Some(side.state.hash()));
        let (mut differing, mut details) = Default::default();
        if let [a, b] = &sides[..] {
            let (states, fidelity) = ([&a.state, &b.state], a.fidelity.min(b.fidelity));
            let ids = roster.0.iter().map(|member| member.id);
            differing = ids.filter(|&id| differs(states.map(|state| state.body(id).ok()), fidelity)).collect();
            if let Some(body) =
                selection.filter(|_| fidelity == Fidelity::Exact && a.state.checksum() != b.state.checksum())
            {
                details = details_of(body, states, &roster);
            }
        }
        let casts = sides.iter().map(|side| Cast::of(&side.state)).collect();
        Self { tick, sides, casts, roster, differing, details, rollback: None }
    }

    /// That of the first file.
    pub fn state(&self) -> &Snapshot {
        &self.sides[0].state
    }

    /// From the first file that has it.
    pub fn body(&self, id: BodyId) -> Option<Body<'_>> {
        self.sides.iter().find_map(|side| side.state.body(id).ok())
    }

    pub fn is_differing(&self, body: BodyId) -> bool {
        self.differing.binary_search(&body).is_ok()
    }

    /// The place in [`FIELDS`] of the first that differs between the files, if both have the body.
    pub fn first_differing_field(&self, id: BodyId) -> Option<usize> {
        let [a, b] = [&self.sides[0].state, &self.sides.get(1)?.state];
        let (ours, theirs) = (a.body(id).ok()?, b.body(id).ok()?);
        FIELDS.iter().position(|(_, read)| read(a, ours) != read(b, theirs))
    }
}

fn differs(both: [Option<Body<'_>>; 2], fidelity: Fidelity) -> bool {
    match (both, fidelity) {
        ([Some(a), Some(b)], Fidelity::Exact) => a.checksum() != b.checksum(),
        (_, Fidelity::Exact) => true,
        // Setting a rotation normalises it, so only the other fields are the stored ones bit for bit.
        ([Some(a), Some(b)], Fidelity::Poses) => (a.position(), a.velocity()) != (b.position(), b.velocity()),
        _ => false,
    }
}

fn details_of(body: BodyId, states: [&Snapshot; 2], roster: &Roster) -> Vec<(String, FieldDifference)> {
    let other = |[a, b]: [BodyId; 2]| (a == body).then_some(b).or((b == body).then_some(a)).map(|id| roster.name(id));
    let title = |subject| match subject {
        Subject::Body(id) if id == body => Some("body".to_owned()),
        Subject::Character(id) if id == body => Some("character".to_owned()),
        Subject::Vehicle(id) if id == body => Some("vehicle".to_owned()),
        Subject::Water(id) if id == body => Some("water".to_owned()),
        Subject::SoftBody(id) if id == body => Some("soft body".to_owned()),
        Subject::Collider(id) if id.body() == body => Some(format!("collider {}", id.index())),
        Subject::Contact(pair, _) => Some(format!("contact with {}", other(pair.map(|collider| collider.body()))?)),
        Subject::Joint(id) => {
            let joint = states[0].joint(id).ok()?;
            Some(format!("joint with {}", other([joint.first().unwrap_or(joint.second()), joint.second()])?))
        }
        _ => None,
    };
    let objects = states[0].compare(states[1]).into_iter().filter_map(|it| Some((title(it.subject)?, it.fields)));
    objects.flat_map(|(title, fields)| fields.into_iter().map(move |field| (title.clone(), field))).collect()
}

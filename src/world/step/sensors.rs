//! Finds what is in each sensor, along the paths that the bodies really went.
//!
//! Only pairs with an awake body can change, and the state changes only where one enters or exits. Sensing wakes
//! nothing, and sleep ends no overlap.

use std::sync::Arc;

use super::{Slots, Step};
use crate::body::Part;
use crate::broad_phase::{Coarse, PackedTree};
use crate::dynamics::{Encounter, Side};
use crate::math::Real;
use crate::proximity::{overlaps, time_of_impact};
use crate::state::{Overlap, PairKey, Relations};
use crate::tolerances::{FAST_SHARE, SENSOR_SKIN};
use crate::{BodyId, BodyKind, ColliderId, Event};

#[derive(Default)]
pub(super) struct Sensors {
    boxes: Vec<Coarse>,
    tree: PackedTree,
    near: Vec<u32>,
    /// Each overlap that holds now, after each of its bodies.
    found: Vec<(BodyId, Overlap)>,
}

impl Step<'_> {
    pub(super) fn sense(&mut self) {
        let any_is_awake = self.definitions.iter().any(|definition| definition.has_sensor);
        if any_is_awake || !self.resting.sensors.is_empty() || !self.relations.overlaps.is_empty() {
            self.find_overlaps(any_is_awake);
            let first = self.awake.events.len();
            self.compare_overlaps();
            for index in first..self.awake.events.len() {
                if let Event::Enter { sensor, other } | Event::Exit { sensor, other } = self.awake.events[index] {
                    self.upset_awake([sensor.body(), other.body()]);
                }
            }
        }
    }

    fn find_overlaps(&mut self, any_is_awake: bool) {
        let scratch = &mut *self.scratch;
        for ((bounds, path), definition) in scratch.bounds.iter_mut().zip(&scratch.paths).zip(self.definitions.iter()) {
            *bounds = path.bounds(definition);
        }
        let Sensors { boxes, tree, near, found } = &mut scratch.sensors;
        if any_is_awake {
            boxes.clear();
            boxes.extend(scratch.bounds.iter().map(|bounds| bounds.coarse()));
            tree.rebuild(boxes);
        }
        let slots = Slots::new(self.definitions, &self.awake.bodies, &scratch.paths, &scratch.bounds);
        found.clear();
        for body in (0..slots.bodies.len()).map(|slot| slots.side(slot)) {
            let coarse = body.bounds.coarse();
            self.resting.sensors.for_each_overlap(&coarse, |sensor| look(sensor.side(), body, self.relations, found));
            if body.definition.has_sensor {
                let mut look_at = |other: Side<'_>| look(body, other, self.relations, found);
                self.resting.scenery.for_each_overlap(&coarse, |other| look_at(other.side()));
                self.resting.sleepers.for_each_overlap(&coarse, |other| look_at(other.side()));
                tree.for_each_overlap(&coarse, near, |other| look_at(slots.side(other)));
            }
        }
        found.sort_unstable();
    }

    fn compare_overlaps(&mut self) {
        let found = &self.scratch.sensors.found;
        for &(_, overlap @ Overlap { sensor, other }) in found {
            if self.relations.overlaps.get(&overlap).is_none() {
                Arc::make_mut(self.relations).overlaps.set(overlap, Some(()));
                self.awake.events.push(Event::Enter { sensor, other });
            }
        }
        // All that were found are in the state by now, so a body has lost one only if the state has more.
        for id in self.awake.bodies.iter().map(|motion| motion.id) {
            let now =
                &found[found.partition_point(|&(body, _)| body < id)..found.partition_point(|&(body, _)| body <= id)];
            if self.relations.overlaps.count_of(id) > now.len() {
                let lost: Vec<_> = self
                    .relations
                    .overlaps
                    .of(id)
                    .filter(|&overlap| now.binary_search(&(id, overlap)).is_err())
                    .collect();
                for overlap @ Overlap { sensor, other } in lost {
                    Arc::make_mut(self.relations).overlaps.set(overlap, None);
                    self.awake.events.push(Event::Exit { sensor, other });
                }
            }
        }
    }
}

/// Adds what the sensors of `body` see of `other`.
fn look(body: Side<'_>, other: Side<'_>, relations: &Relations, found: &mut Vec<(BodyId, Overlap)>) {
    let ids = [body.motion.id, other.motion.id];
    let are_static = [body, other].iter().all(|side| side.definition.nature.kind == BodyKind::Static);
    let is_frozen = body.motion.is_frozen || other.motion.is_frozen;
    if are_static || is_frozen || !body.bounds.overlaps(other.bounds) || !relations.lets_meet(ids[0], ids[1]) {
        return;
    }
    let encounter = Encounter { a: body.traveller(), b: other.traveller() };
    encounter.for_each_pair(|sensor, part| {
        let (a, b) = (&sensor.fitting, &part.fitting);
        if !(a.is_sensor && a.is_enabled && b.is_enabled && a.filter.meets(&b.filter)) {
            return;
        }
        let overlap =
            Overlap { sensor: ColliderId::new(ids[0], sensor.index), other: ColliderId::new(ids[1], part.index) };
        let at_end = |side: Side<'_>, part| {
            Part::placed(part, side.motion.position.offset_from(body.motion.position), side.motion.rotation)
        };
        let is_inside = overlaps(&at_end(body, sensor), &at_end(other, part));
        if is_inside || (relations.overlaps.get(&overlap).is_none() && passes_through(&encounter, sensor, part)) {
            found.extend(overlap.bodies().map(|body| (body, overlap)));
        }
    });
}

fn passes_through<'a>(encounter: &Encounter<'a>, sensor: &'a Part, other: &'a Part) -> bool {
    if encounter.closing() <= FAST_SHARE * sensor.inner_radius.lesser(other.inner_radius) {
        return false;
    }
    let [a, b] = encounter.sweeps(sensor, other);
    let (convex, any) = if sensor.shape.form().as_convex().is_some() { (&a, &b) } else { (&b, &a) };
    overlaps(&a.shape, &b.shape) || time_of_impact(convex, any, SENSOR_SKIN).is_some()
}

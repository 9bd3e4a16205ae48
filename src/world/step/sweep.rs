//! Checks the paths that the solver really gave, and stops short any body that would have passed through something.
//!
//! The narrow phase has swept every free path. What is left are the bodies that strayed from theirs, because they were
//! struck or deflected, and the pairs whose impact the solver may have lost against. Their cores are swept again, and
//! where two meet, both are wound back to that moment and go on as one. They keep their velocities, so the next tick
//! has the impact.

use std::ops::Range;

use super::{Slots, Step};
use crate::body::{Locks, Part};
use crate::broad_phase::{Coarse, PackedTree};
use crate::dynamics::{Contact, ContactKey, Encounter, Link, Side};
use crate::math::{Quat, Real, Vec3};
use crate::parallel;
use crate::proximity::{Faces, Impact, Placed, Sweep, cast_ray, stays_clear, time_of_impact};
use crate::settings::Timing;
use crate::soft::{Marks, Meeting, SoftRecord};
use crate::state::Relations;
use crate::tolerances::{CENTROID_CLEARANCE_SHARE, FAST_SHARE, ONE_WAY_COSINE, SLOP, STRAYING_SHARE, SWEEP_ROUNDS};

/// An impact later than this share of a path is not worth another round.
const LAST_FRACTION: f32 = 0.999;
/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 32;

#[derive(Default)]
pub(super) struct Sweeps {
    /// The slots whose boxes are no longer those in the broad phase's tree, ascending, and a tree of their own.
    strays: Vec<u32>,
    boxes: Vec<Coarse>,
    tree: PackedTree,
    /// The strays that are checked in this round.
    due: Vec<u32>,
    stops: Vec<Stop>,
    /// For each task, the stops that it found and room for its searches.
    pieces: Vec<(Vec<Stop>, Vec<u32>)>,
    /// Of all rounds: each checked slot with its box, and each pair of dynamic bodies that met.
    pub searched: Vec<(u32, Coarse)>,
    pub met: Vec<(u32, u32)>,
}

/// The share of its path after which a body stops, and how far it then goes on together with what it met.
struct Stop {
    slot: u32,
    fraction: f32,
    carry: Vec3,
    /// The body whose check found it.
    finder: u32,
}

impl Sweeps {
    /// Visits the slot of each stray whose box overlaps another.
    pub fn for_each_stray(&self, bounds: &Coarse, near: &mut Vec<u32>, mut visit: impl FnMut(usize)) {
        if !self.strays.is_empty() {
            self.tree.for_each_overlap(bounds, near, |stray| visit(self.strays[stray] as usize));
        }
    }
}

impl Step<'_> {
    pub(super) fn sweep(&mut self) {
        self.find_strays();
        self.stats.swept_bodies = self.scratch.sweeps.due.len();
        for round in 1..=SWEEP_ROUNDS {
            if self.scratch.sweeps.due.is_empty() {
                break;
            }
            self.index_strays();
            self.find_stops(round == SWEEP_ROUNDS);
            self.stop_short();
        }
    }

    fn find_strays(&mut self) {
        let (scratch, definitions) = (&mut *self.scratch, &**self.definitions);
        let Sweeps { strays, due, searched, met, .. } = &mut scratch.sweeps;
        let has_strayed = |slot: usize| {
            let (extent, free, real) = (&definitions[slot].extent, &scratch.free_paths[slot], &scratch.paths[slot]);
            let limit = (STRAYING_SHARE * extent.inner_radius).greater(SLOP);
            (real.shift - free.shift).length_squared()
                + (real.turn - free.turn).length_squared() * extent.swing * extent.swing
                > limit * limit
        };
        due.clear();
        due.extend((0..definitions.len()).filter(|&slot| has_strayed(slot)).map(|slot| slot as u32));
        due.extend(
            scratch
                .found
                .links
                .iter()
                .filter(|link| link.is_swept() || link.is_deep)
                .flat_map(|link| [Some(link.a), link.b])
                .flatten(),
        );
        due.retain(|&slot| definitions[slot as usize].is_dynamic() && !definitions[slot as usize].nature.is_debris);
        due.sort_unstable();
        due.dedup();
        strays.clear();
        searched.clear();
        met.clear();
    }

    fn index_strays(&mut self) {
        let scratch = &mut *self.scratch;
        let Sweeps { strays, boxes, tree, due, searched, .. } = &mut scratch.sweeps;
        for slot in due.iter().map(|&slot| slot as usize) {
            scratch.bounds[slot] = scratch.paths[slot].bounds(&self.definitions[slot]);
            searched.push((slot as u32, scratch.bounds[slot].coarse()));
        }
        strays.extend(&*due);
        strays.sort_unstable();
        strays.dedup();
        boxes.clear();
        boxes.extend(strays.iter().map(|&slot| scratch.bounds[slot as usize].coarse()));
        tree.rebuild(boxes);
    }

    fn find_stops(&mut self, is_last_round: bool) {
        let scratch = &mut *self.scratch;
        let Sweeps { strays, tree, due, stops, pieces, .. } = &mut scratch.sweeps;
        let slots = Slots::new(self.definitions, &self.awake.bodies, &scratch.paths, &scratch.bounds);
        let (resting, relations, contacts) = (&**self.resting, &**self.relations, &self.awake.contacts);
        let timing = &self.timing;
        let check = |slot: u32, (stops, near): &mut (Vec<Stop>, Vec<u32>)| {
            let (body, coarse) = (slots.side(slot as usize), scratch.bounds[slot as usize].coarse());
            let mut meet = |other: Side<'_>, sleeping: Option<&SoftRecord>| {
                let is_scenery = !other.definition.is_dynamic() && other.motion.is_still();
                let is_exempt =
                    other.slot == body.slot || scratch.rigging.ties.keep_apart(slot as usize, other.motion.id);
                if is_exempt || !body.bounds.overlaps(other.bounds) || (is_last_round && !is_scenery) {
                    return;
                }
                let impact = match sleeping {
                    Some(soft) => first_face(body, other, soft, relations, timing),
                    None => first_impact(body, other, relations, contacts, &scratch.found.links),
                };
                let Some(fraction) = impact else { return };
                let carry = common_shift(body, other, relations) * (1.0 - fraction);
                let stopped = [Some(slot), other.slot.filter(|_| other.definition.is_dynamic())].into_iter().flatten();
                stops.extend(stopped.map(|stopped| Stop { slot: stopped, fraction, carry, finder: slot }));
            };
            resting.scenery.for_each_overlap(&coarse, |resident| meet(resident.side(), None));
            resting
                .sleepers
                .for_each_overlap(&coarse, |resident| meet(resident.side(), resident.record().soft.as_deref()));
            tree.for_each_overlap(&coarse, near, |stray| meet(slots.side(strays[stray] as usize), None));
            scratch.partners.tree.for_each_overlap(&coarse, near, |other| {
                if strays.binary_search(&(other as u32)).is_err() {
                    meet(slots.side(other), None);
                }
            });
        };
        let size = self.crew.piece_size(due.len(), LEAST_PIECE);
        let pieces = parallel::first(pieces, due.len().div_ceil(size));
        self.crew.for_each(due.chunks(size).zip(&mut *pieces), |(due, piece)| {
            due.iter().for_each(|&slot| check(slot, piece))
        });
        stops.clear();
        pieces.iter_mut().for_each(|(found, _)| stops.append(found));
    }

    /// Cuts each path at its first stop, and makes those bodies the ones to check again.
    fn stop_short(&mut self) {
        let Sweeps { due, stops, met, .. } = &mut self.scratch.sweeps;
        met.extend(stops.iter().map(|stop| (stop.slot, stop.finder)));
        // Both numbers are finite and the fraction is not negative, so their bits give an order that needs no ids.
        stops
            .sort_unstable_by_key(|stop| (stop.slot, stop.fraction.to_bits(), stop.carry.to_array().map(f32::to_bits)));
        stops.dedup_by_key(|stop| stop.slot);
        due.clear();
        for &Stop { slot, fraction, carry, .. } in &*stops {
            let (path, motion) = (&mut self.scratch.paths[slot as usize], &mut self.awake.bodies[slot as usize]);
            let definition = &self.definitions[slot as usize];
            let shift = path.shift * fraction + Locks::free(definition.nature.locks.translation, carry);
            *path = path.going(definition, shift, path.turn * fraction);
            motion.stop_short(definition, path);
            due.push(slot);
        }
    }
}

/// How far a pair's centre of mass goes, so that a pebble does not hold up a truck. A sleeper does not move.
fn common_shift(body: Side<'_>, other: Side<'_>, relations: &Relations) -> Vec3 {
    let [own, others] = relations.rule(body.motion.id, other.motion.id).mass_scales;
    let (own, others) =
        (own * body.definition.inverse_mass, other.slot.map_or(0.0, |_| others * other.definition.inverse_mass));
    other.path.shift.lerp(body.path.shift, others * (own + others).inverse_or_zero())
}

/// The share of their paths after which the cores of two bodies meet, if they do.
fn first_impact(
    body: Side<'_>,
    other: Side<'_>,
    relations: &Relations,
    contacts: &[Contact],
    links: &[Link],
) -> Option<f32> {
    let (a, b) =
        if other.definition.is_dynamic() && other.motion.id < body.motion.id { (other, body) } else { (body, other) };
    let (encounter, bodies) = (Encounter { a: a.traveller(), b: b.traveller() }, [a.motion.id, b.motion.id]);
    let (closing, rule) = (encounter.closing(), relations.rule(bodies[0], bodies[1]));
    let mut first = LAST_FRACTION;
    encounter.for_each_pair(|part_a, part_b| {
        let is_fast = closing > FAST_SHARE * part_a.inner_radius.lesser(part_b.inner_radius).greater(SLOP);
        if rule.ignored_until.is_some() || !part_a.collides_with(part_b) || (!is_fast && b.definition.is_dynamic()) {
            return;
        }
        let [sweep_a, sweep_b] = encounter.sweeps(part_a, part_b);
        if stays_clear(&sweep_a, &sweep_b, f32::MAX) {
            return;
        }
        let patches = patches(&ContactKey { bodies, colliders: [part_a.index, part_b.index] }, contacts);
        if contacts[patches.clone()].iter().any(|contact| contact.is_passing) {
            return;
        }
        // A core that is already in a mesh is always about to meet another triangle, and would never move again.
        let is_deep = links[patches].iter().any(|link| link.is_deep);
        // However far a shape may be shrunk, it keeps more than half of its thickness.
        let cores = (is_fast && !is_deep).then(|| time_of_impact(&sweep_a, &sweep_b, f32::MAX)).flatten();
        let centroid = || (!b.definition.is_dynamic()).then(|| centroid_impact(&sweep_a, &sweep_b, part_a)).flatten();
        let Some(Impact { fraction, normal }) = cores.or_else(centroid) else { return };
        let blocks = |part: &Part, rotation: Quat, normal: Vec3| {
            part.fitting.one_way.is_none_or(|way| normal.dot(rotation * way) >= ONE_WAY_COSINE)
        };
        if blocks(part_a, sweep_a.shape.rotation, -normal) && blocks(part_b, sweep_b.shape.rotation, normal) {
            first = fraction.greater(0.0).lesser(first);
        }
    });
    (first < LAST_FRACTION).then_some(first)
}

/// The share of its path after which a body would go through a soft body that sleeps.
fn first_face(
    body: Side<'_>,
    other: Side<'_>,
    soft: &SoftRecord,
    relations: &Relations,
    timing: &Timing,
) -> Option<f32> {
    let meeting = Meeting::new(soft, other.definition, other.motion.position, timing.gravity, timing.tick);
    let still = || vec![Vec3::ZERO; soft.state.particles.positions.len()];
    let catch = relations
        .lets_meet(soft.id, body.motion.id)
        .then(|| meeting.catch(body.traveller(), &still(), &mut Marks::default()));
    catch.flatten().map(|catch| catch.fraction)
}

/// The last defence of a body whose core is already pressed into scenery: its centroid never crosses the surface, so
/// it is always pushed out on the side that it came from.
fn centroid_impact(a: &Sweep<'_>, b: &Sweep<'_>, part: &Part) -> Option<Impact> {
    let centroid = |shape: &Placed<'_>| shape.position + (shape.rotation * part.shape.form().centroid()).widen();
    let (start, b_at_end) = (centroid(&a.shape), b.at(1.0));
    let carried_back = b.shape.rotation.widen() * b_at_end.rotation.widen().inverse();
    let way = b.shape.position + carried_back * (centroid(&a.at(1.0)) - b_at_end.position) - start;
    let (length, clearance) = (way.length(), f64::from(CENTROID_CLEARANCE_SHARE * part.inner_radius));
    let hit =
        (length > 0.0).then(|| cast_ray(start, way / length, length + clearance, &b.shape, Faces::Front)).flatten()?;
    let descent = -hit.normal.dot(way);
    let fraction = hit.distance / length - clearance / descent;
    (hit.distance >= 0.0 && descent > 0.0).then(|| Impact { fraction: fraction as f32, normal: hit.normal.narrow() })
}

/// Where the contacts with this key are.
fn patches(key: &ContactKey, contacts: &[Contact]) -> Range<usize> {
    contacts.partition_point(|contact| contact.key < *key)..contacts.partition_point(|contact| contact.key <= *key)
}

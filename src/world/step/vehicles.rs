//! Steers the vehicles, changes their gears, and finds what is under each wheel. The solver does the rest.
//!
//! A vehicle is linked to every awake body that a cast meets, be it the highest or not. They sleep together, so none
//! wakes the other again at once.

use smallvec::SmallVec;

use super::{Scratch, Slots, Step};
use crate::broad_phase::Coarse;
use crate::dynamics::{Bearer, Side, Tread, Undercarriage};
use crate::math::Vec3;
use crate::parallel;
use crate::vehicle::{Feelers, Ground, VehicleRecord};

/// The fewest vehicles worth a task.
const LEAST_PIECE: usize = 12;

#[derive(Default)]
pub(super) struct Vehicles {
    /// One for each awake vehicle, and then spares.
    pub undercarriages: Vec<Undercarriage>,
    /// Each chassis's slot with each one that its wheels met, and with the box in which they looked.
    pub edges: Vec<(u32, u32)>,
    pub searched: Vec<(u32, Coarse)>,
    pieces: Vec<Piece>,
}

/// What one task found.
#[derive(Default)]
#[repr(align(128))]
struct Piece {
    near: Vec<u32>,
    edges: Vec<(u32, u32)>,
    searched: Vec<(u32, Coarse)>,
}

impl Step<'_> {
    pub(super) fn find_treads(&mut self) {
        let Scratch { vehicles: found, free_paths, bounds, partners, rigging, .. } = &mut *self.scratch;
        let (bodies, vehicles, tick) = (&self.awake.bodies, &mut self.awake.vehicles, self.timing.tick);
        found.edges.clear();
        found.searched.clear();
        if vehicles.is_empty() {
            return;
        }
        let slots = Slots::new(self.definitions, bodies, free_paths, bounds);
        let (resting, relations, gravity) = (&**self.resting, &**self.relations, self.timing.gravity);
        let find = |vehicle: &mut VehicleRecord, under: &mut Undercarriage, piece: &mut Piece| {
            let slot = bodies.binary_search_by_key(&vehicle.id, |motion| motion.id);
            let slot = slot.expect("an awake vehicle has an awake body");
            let chassis = slots.side(slot);
            under.treads.clear();
            under.slot = chassis.slot.filter(|_| chassis.definition.is_dynamic());
            let Some(own) = under.slot else { return };
            vehicle.running.steer(&vehicle.definition, chassis.motion, tick);
            let climb = chassis.definition.fall(gravity).dot(chassis.motion.rotation * Vec3::Z);
            vehicle.running.change_gear(&vehicle.definition, [chassis.definition.mass, climb], tick);

            let (reach, mut sides) =
                (vehicle.bounds(chassis.definition, chassis.path), SmallVec::<[Side<'_>; 16]>::new());
            resting.scenery.for_each_overlap(&reach.coarse(), |resident| sides.push(resident.side()));
            partners.tree.for_each_overlap(&reach.coarse(), &mut piece.near, |other| sides.push(slots.side(other)));
            sides.retain(|&mut Side { bounds, motion: other, .. }| {
                bounds.overlaps(&reach)
                    && relations.lets_meet(vehicle.id, other.id)
                    && !rigging.ties.keep_apart(slot, other.id)
            });
            sides.sort_unstable_by_key(|side| side.motion.id);
            let grounds: SmallVec<[Ground<'_>; 16]> = sides.iter().map(Side::ground).collect();

            let feelers = Feelers::new(vehicle, chassis.ground(), chassis.path, tick);
            under.treads.extend((0..vehicle.running.wheels.len()).map(|wheel| {
                let meets = |place: usize| piece.edges.extend(sides[place].slot.map(|other| (own, other)));
                let (place, footprint) = feelers.footprint(wheel, &grounds, meets)?;
                let mass_scale = relations.rule(vehicle.id, sides[place].motion.id).mass_scales[1];
                Some(Tread {
                    footprint,
                    bearer: Bearer::new(chassis.motion.position, sides[place], mass_scale),
                    pinned: None,
                })
            }));
            piece.searched.push((own, reach.coarse()));
        };

        let size = self.crew.piece_size(vehicles.len(), LEAST_PIECE);
        let pieces = parallel::first(&mut found.pieces, vehicles.len().div_ceil(size));
        let unders = parallel::first(&mut found.undercarriages, vehicles.len()).chunks_mut(size);
        self.crew.for_each(vehicles.chunks_mut(size).zip(unders).zip(&mut *pieces), |((vehicles, unders), piece)| {
            vehicles.iter_mut().zip(unders).for_each(|(vehicle, under)| find(vehicle, under, piece));
        });
        for piece in pieces {
            found.edges.append(&mut piece.edges);
            found.searched.append(&mut piece.searched);
        }
    }
}

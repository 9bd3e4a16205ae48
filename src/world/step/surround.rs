//! Finds each soft body's pins and planes for the solver.

use super::soft::{Scene, Search};
use super::{Scratch, Slots, Step};
use crate::dynamics::{Bearer, Hold, Side, Surroundings};
use crate::math::Real;
use crate::settings::Timing;
use crate::soft::{Meeting, SoftRecord};
use crate::tolerances::PARTICLE_LEEWAY;
use crate::{Body, BodyId, limits, parallel};

impl Step<'_> {
    pub(super) fn surround_soft_bodies(&mut self) {
        let (Scratch { softs: found, free_paths, bounds, partners, .. }, awake) = (&mut *self.scratch, &*self.awake);
        let (slots, count) = (Slots::new(self.definitions, &awake.bodies, free_paths, bounds), awake.softs.len());
        let scene = Scene {
            slots,
            tree: &partners.tree,
            sweeps: None,
            resting: self.resting,
            relations: self.relations,
            timing: &self.timing,
        };
        let (arounds, searches) =
            (parallel::first(&mut found.surroundings, count), parallel::first(&mut found.searches, count));
        self.crew.for_each(awake.softs.iter().zip(&mut *arounds).zip(&mut *searches), |((soft, around), search)| {
            around.reset(
                awake.slot(soft.id).expect("an awake soft body has a slot") as u32,
                soft.state.particles.positions.len(),
            );
            search.surround(soft, around, scene);
        });
        found.edges.clear();
        found.searched.clear();
        for (around, search) in arounds.iter().zip(searches) {
            found.edges.extend(search.met.iter().map(|&other| (around.slot, other)));
            found.searched.push((around.slot, search.bounds.coarse()));
        }
    }
}

impl Search {
    fn surround(&mut self, soft: &SoftRecord, around: &mut Surroundings, scene: Scene<'_>) {
        let (own, Timing { gravity, tick, .. }) = (scene.slots.side(around.slot as usize), *scene.timing);
        let (origin, positions) = (soft.origin(own.motion.position), &soft.state.particles.positions);
        self.motion = *own.motion;
        self.met.clear();

        let mut fastest: f32 = 0.0;
        for pin in soft.state.pins.iter() {
            let hold = match pin.body.map(|id| scene.anchor(id)) {
                None => Some((pin.point, 0, 0.0)),
                Some(anchor) => anchor.map(|anchor @ Side { motion, path, .. }| {
                    self.met.extend(anchor.slot.filter(|slot| self.met.last() != Some(slot)));
                    let point =
                        (motion.position.offset_from(origin) + motion.rotation.widen() * pin.point.widen()).narrow();
                    let swing = path.turn.length() * (pin.point - anchor.definition.centre).length();
                    (point, around.partner(motion.id, Bearer::new(origin, anchor, 1.0)), path.shift.length() + swing)
                }),
            };
            hold.inspect(|&(point, _, travel)| {
                fastest = ((point - positions[pin.particle as usize]).length() + travel).greater(fastest)
            });
            around.holds.push(hold.map(|(point, partner, _)| Hold { particle: pin.particle, point, partner }));
        }

        // Whatever may strike it may also carry it along.
        let swept = soft.swept_bounds(own.path, tick).grown(PARTICLE_LEEWAY + gravity.length() * tick * tick);
        self.bounds = swept;
        let travels = self.obstacles(soft.id, scene).into_iter().map(|side| side.path.shift.length() + side.path.swing);
        let fastest = travels.fold(fastest, Real::greater).lesser(limits::SPREAD);
        self.bounds = swept.grown(2.0 * fastest);

        let mut meeting = Meeting::new(soft, own.definition, own.motion.position, gravity, tick);
        meeting.stir = (2.0 * fastest.greater(soft.top_speed() * tick)).lesser(PARTICLE_LEEWAY);
        for side in self.obstacles(soft.id, scene) {
            let (id, mut is_met) = (side.motion.id, false);
            let bearer = Bearer::new(origin, side, scene.relations.rule(soft.id, id).mass_scales[1]);
            // What is pinned to a body is often inside it.
            let (pins, is_anchor) = (&soft.state.pins, soft.anchors().any(|anchor| anchor == id));
            let is_on_it = |particle: &u32| {
                pins.binary_search_by_key(particle, |pin| pin.particle).is_ok_and(|at| pins[at].body == Some(id))
            };
            meeting.find(side.traveller(), &mut self.seen, |touch| {
                if !(is_anchor && touch.particles.iter().any(is_on_it)) {
                    around.add(touch, id, bearer);
                    is_met = true;
                }
            });
            around.load += if is_met && side.definition.is_dynamic() { side.definition.mass } else { 0.0 };
            self.met.extend(side.slot.filter(|_| is_met));
        }
    }
}

impl<'a> Scene<'a> {
    fn anchor(&self, id: BodyId) -> Option<Side<'a>> {
        let is_absent = self.resting.get(id).is_some_and(|resident| !Body::resting(resident).is_present());
        self.slots.find(id, self.resting).filter(|_| !is_absent)
    }
}

//! Moves the characters, in id order, and gives each body the velocity that takes it there in the solve.
//!
//! A character moves among the others as they will be at the end of the tick, so it rides a platform without lag. What
//! a dynamic platform then does otherwise than expected is made good by `ride`.

use std::mem;
use std::sync::Arc;

use super::{Slots, Step};
use crate::BodyId;
use crate::body::{Definition, Motion, Path, capped};
use crate::broad_phase::{Bounds, Coarse, PackedTree};
use crate::character::{Buffers, Mover, Neighbour, Stance, carried};
use crate::dynamics::{Load, Side};
use crate::limits::{ANGULAR_SPEED, SPEED};
use crate::math::{DVec3, Vec3};
use crate::state::Resident;

/// In metres. A shorter move is rounding, and would keep a character from being still.
pub(super) const LEAST_MOVE: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Characters {
    buffers: Buffers,
    /// For each slot, a box that holds the body wherever it goes of its own accord, and a tree of them.
    announced: Vec<Bounds>,
    boxes: Vec<Coarse>,
    tree: PackedTree,
    near: Vec<u32>,
    /// Each character that moved, ascending, and how far it took its ground to carry it.
    pub rides: Vec<(BodyId, DVec3)>,
    pushes: Vec<(BodyId, Load)>,
    /// Each character with each awake body that it saw: by their ids, and by their slots once those are final.
    pub met: Vec<[BodyId; 2]>,
    pub edges: Vec<(u32, u32)>,
    /// Each character with each box in which it looked or could be seen.
    pub searched: Vec<(BodyId, Coarse)>,
}

/// Where the other bodies are taken to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    AsTheyStand,
    OnTheirWays,
}

impl Step<'_> {
    pub(super) fn move_characters(&mut self) {
        let Characters { rides, pushes, met, searched, .. } = &mut self.scratch.characters;
        rides.clear();
        pushes.clear();
        met.clear();
        searched.clear();
        let count = self.awake.stances.len();
        if count == 0 {
            return;
        }
        if self.awake.stances.iter().any(|stance| stance.is_lost || stance.size != stance.wished_size()) {
            self.announce();
            (0..count).for_each(|index| self.look_around(index));
        }
        (0..count).for_each(|index| self.set_out(index));
        self.announce();
        (0..count).for_each(|index| self.walk(index));
        self.awake.stances.iter_mut().for_each(|stance| stance.effort = Vec3::ZERO);
        self.wake_touched();
        self.press();
    }

    pub(super) fn character_slot(&self, index: usize) -> usize {
        self.awake.slot(self.awake.stances[index].id).expect("an awake stance has an awake body")
    }

    pub(super) fn announce(&mut self) {
        let Characters { announced, boxes, tree, searched, .. } = &mut self.scratch.characters;
        announced.clone_from(&self.scratch.bounds);
        for stance in &self.awake.stances {
            let slot = self.awake.slot(stance.id).expect("an awake stance has an awake body");
            announced[slot] = announced[slot].grown(stance.range(self.timing.tick));
            searched.push((stance.id, announced[slot].coarse()));
        }
        boxes.clear();
        boxes.extend(announced.iter().map(Bounds::coarse));
        tree.rebuild(boxes);
    }

    /// Crouches or stands up, and finds its ground if it has been put somewhere.
    fn look_around(&mut self, index: usize) {
        let (slot, stance) = (self.character_slot(index), self.awake.stances[index]);
        let (size, still) = (stance.wished_size(), DVec3::splat(0.0));
        let has_room = |mover: &mut Mover<'_, '_>, _: &mut Stance| mover.obstruction(size).is_none();
        if size != stance.size && (stance.size.holds(size) || self.act(index, still, Outlook::AsTheyStand, has_room)) {
            let resized = self.scratch.characters.buffers.wardrobe.resized(&self.definitions[slot], size);
            Arc::make_mut(self.definitions)[slot] = resized;
            (self.awake.stances[index].size, self.awake.bodies[slot].is_moved) = (size, true);
        }
        if stance.is_lost {
            self.act(index, still, Outlook::AsTheyStand, |mover, stance| mover.find_feet(stance));
        }
    }

    /// Until its turn comes, a character is taken to go with its ground.
    fn set_out(&mut self, index: usize) {
        let (slot, tick) = (self.character_slot(index), self.timing.tick);
        let motion = self.awake.bodies[slot];
        let up = motion.rotation * Vec3::Y;
        let stance = &mut self.awake.stances[index];
        if self.definitions[slot].nature.gravity_scale < 0.0 && stance.controller.walks {
            stance.launch(stance.momentum);
        }
        stance.set_out(up, tick);
        // Its ground may have been put elsewhere.
        let near = Path::still(&motion).bounds(&self.definitions[slot]).padded();
        let ride = self.awake.stances[index].support().and_then(|spot| {
            let ground =
                self.slots().find(spot.collider.body(), self.resting).filter(|it| it.bounds.overlaps(&near))?;
            let (path, part) = (expected_path(ground, tick), ground.definition.parts.get(spot.collider.index())?);
            let belt = spot.belt(part, ground.motion.rotation * part.fitting.rotation) * tick;
            let shift = carried(&path, ground.definition, motion.position).narrow() + belt;
            Some((ground.motion.id, (shift, up * up.dot(path.turn))))
        });
        let (ground, ride) = ride.unzip();
        self.scratch.characters.met.extend(ground.map(|ground| [motion.id, ground]));
        self.scratch.characters.searched.push((motion.id, near.coarse()));
        let (shift, turn) = ride.unwrap_or_default();
        self.send(slot, shift, turn);
    }

    fn walk(&mut self, index: usize) {
        let (slot, tick) = (self.character_slot(index), self.timing.tick);
        let (Path { shift: carry, turn, .. }, id) = (self.scratch.free_paths[slot], self.awake.bodies[slot].id);
        let gravity = self.timing.gravity.length() * self.definitions[slot].nature.gravity_scale;
        let mut pushes = mem::take(&mut self.scratch.characters.pushes);
        let (shift, ride) = self.act(index, carry.widen(), Outlook::OnTheirWays, |mover, stance| {
            let urge = stance.urge(tick);
            mover.walk(stance, gravity.into(), tick.into());
            mover.push(stance, urge, tick, &mut pushes);
            (mover.feet, mover.expected_ride())
        });
        self.scratch.characters.pushes = pushes;
        self.scratch.characters.rides.push((id, ride));
        self.send(slot, if shift.length() < LEAST_MOVE { Vec3::ZERO } else { shift.narrow() }, turn);
    }

    fn send(&mut self, slot: usize, shift: Vec3, turn: Vec3) {
        let (definition, tick) = (&self.definitions[slot], self.timing.tick);
        let path = Path::still(&self.awake.bodies[slot]);
        let path = path.going(definition, capped(shift, SPEED * tick), capped(turn, ANGULAR_SPEED * tick));
        (self.scratch.free_paths[slot], self.scratch.bounds[slot]) = (path, path.bounds(definition));
    }

    /// Only now do their velocities change, so that all have seen the same ones.
    fn wake_touched(&mut self) {
        for index in 0..self.awake.stances.len() {
            let slot = self.character_slot(index);
            let (Path { shift, turn, .. }, motion) = (self.scratch.free_paths[slot], &mut self.awake.bodies[slot]);
            motion.velocity = capped(shift / self.timing.tick, SPEED);
            motion.angular_velocity = capped(turn / self.timing.tick, ANGULAR_SPEED);
            let scratch = &mut *self.scratch;
            let slots = Slots::new(self.definitions, &self.awake.bodies, &scratch.free_paths, &scratch.bounds);
            scratch.probes[0].find_touched(slots.side(slot), self.resting, self.relations, &self.timing);
        }
        self.scratch.probes[0].touched.extend(self.scratch.characters.pushes.iter().map(|&(body, _)| body));
        self.wake();
    }

    /// Adds the pushes and the weights to the game's own forces.
    fn press(&mut self) {
        for (index, stance) in self.awake.stances.iter().enumerate() {
            let Some((ground, spot)) = self.dynamic_ground(stance).zip(stance.support()) else { continue };
            let slot = self.character_slot(index);
            let Motion { position, rotation, .. } = self.awake.bodies[slot];
            let (body, force) = (&self.awake.bodies[ground], rotation * Vec3::Y * -stance.weight);
            let travel = self.scratch.free_paths[slot].shift - body.velocity * self.timing.tick;
            let arm = (position - body.centre(&self.definitions[ground])) + travel + spot.offset;
            self.scratch.characters.pushes.push((body.id, Load { force, torque: arm.cross(force) }));
        }
        let loads = &mut self.scratch.loads;
        for &(body, Load { force, torque }) in &self.scratch.characters.pushes {
            match loads.binary_search_by_key(&body, |&(id, _)| id) {
                Ok(at) => loads[at].1 = Load { force: loads[at].1.force + force, torque: loads[at].1.torque + torque },
                Err(at) => loads.insert(at, (body, Load { force, torque })),
            }
        }
    }

    /// The slot of the awake dynamic body that a character stands on.
    pub(super) fn dynamic_ground(&self, stance: &Stance) -> Option<usize> {
        self.awake.slot(stance.support()?.collider.body()).ok().filter(|&slot| self.definitions[slot].is_dynamic())
    }

    fn slots(&self) -> Slots<'_> {
        Slots::new(self.definitions, &self.awake.bodies, &self.scratch.free_paths, &self.scratch.bounds)
    }

    /// Lets a character do something among its neighbours, and notes whom it saw.
    pub(super) fn act<T>(
        &mut self,
        index: usize,
        carry: DVec3,
        outlook: Outlook,
        work: impl FnOnce(&mut Mover<'_, '_>, &mut Stance) -> T,
    ) -> T {
        let (slot, awake, tick) = (self.character_slot(index), &*self.awake, self.timing.tick);
        let (before, scratch) = (&awake.stances[index], &mut *self.scratch);
        let slots = Slots::new(self.definitions, &awake.bodies, &scratch.free_paths, &scratch.bounds);
        let Characters { buffers, announced, tree, near, met, searched, .. } = &mut scratch.characters;
        let is_met = |other: BodyId| {
            let resting = |id| self.joints.resting(id).map(|joint| &joint.definition);
            let joint =
                |id| awake.joint_slot(id).ok().map(|slot| &self.joint_definitions[slot]).or_else(|| resting(id));
            let is_joined = self.joints.of(before.id).filter_map(joint).any(|joint| joint.keeps_off(other));
            !is_joined && self.relations.lets_meet(before.id, other)
        };
        let mut neighbours = |bounds: &Bounds, visit: &mut dyn FnMut(_)| {
            let mut offer =
                |Side { definition, motion, .. }, path, stance| visit(Neighbour { definition, motion, path, stance });
            for resting in [&self.resting.scenery, &self.resting.sleepers] {
                resting.for_each_overlap(&bounds.coarse(), |resident| {
                    let side = Resident::side(resident);
                    if side.bounds.overlaps(bounds) && is_met(side.motion.id) {
                        offer(side, *side.path, None);
                    }
                });
            }
            tree.for_each_overlap(&bounds.coarse(), near, |other| {
                let side = slots.side(other);
                if announced[other].overlaps(bounds) && is_met(side.motion.id) {
                    met.push([before.id, side.motion.id]);
                    let path = match outlook {
                        Outlook::AsTheyStand => Path::still(side.motion),
                        Outlook::OnTheirWays if side.definition.is_dynamic() => expected_path(side, tick),
                        Outlook::OnTheirWays => *side.path,
                    };
                    offer(side, path, Stance::find(&awake.stances, side.definition, side.motion.id));
                }
            });
        };
        let (mut stance, definition): (_, &Definition) = (*before, &self.definitions[slot]);
        let result = buffers.lend((definition, &awake.bodies[slot], before), carry, &mut neighbours, |mover| {
            let result = work(mover, &mut stance);
            searched.push((stance.id, mover.searched().coarse()));
            result
        });
        self.awake.stances[index] = stance;
        result
    }
}

/// A body goes on as it is going. Gravity is left out, since most bodies that a character meets rest on something.
fn expected_path(Side { definition, motion, .. }: Side<'_>, tick: f32) -> Path {
    Path::still(motion).going(definition, motion.velocity * tick, motion.angular_velocity * tick)
}

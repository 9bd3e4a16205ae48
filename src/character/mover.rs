//! A character in the course of one move, and what that move leaves in its stance.

use smallvec::SmallVec;

use super::capsule::Capsule;
use super::surroundings::{Lists, Surroundings, Touch, Viewpoint};
use super::wardrobe::Wardrobe;
use super::{Neighbours, Spot, Stance};
use crate::body::{Definition, Motion, Size, capped};
use crate::broad_phase::Bounds;
use crate::math::{DVec3, Real, Vec3, sin_cos};
use crate::{ColliderId, limits};

/// Room that one move hands on to the next.
#[derive(Default)]
pub(crate) struct Buffers {
    lists: Lists,
    pub wardrobe: Wardrobe,
}

impl Buffers {
    /// Starts a move. `carry` is how far the character's ground takes it.
    pub fn lend<'a, T>(
        &mut self,
        character: (&'a Definition, &Motion, &Stance),
        carry: DVec3,
        neighbours: Neighbours<'a, '_>,
        work: impl FnOnce(&mut Mover<'a, '_>) -> T,
    ) -> T {
        let mut mover = Mover::new(character, carry, neighbours, std::mem::take(&mut self.lists));
        let result = work(&mut mover);
        self.lists = mover.around.into_lists();
        result
    }
}

pub(crate) struct Mover<'a, 'b> {
    pub(super) around: Surroundings<'a, 'b>,
    pub(super) up: DVec3,
    /// The cosine and the tangent of the slope limit.
    pub(super) least_rise: f64,
    pub(super) gradient: f64,
    pub(super) step: f64,
    /// From where they started, as are the offsets of the spots here.
    pub feet: DVec3,
    pub(super) ground: Option<Ground>,
    /// What has stopped it or turned it aside.
    pub(super) bumps: SmallVec<[Bump; 8]>,
    pub(super) is_squeezed: bool,
    /// Squeezed by what cannot give way.
    pub(super) is_stuck: bool,
    pub(super) crusher: Option<ColliderId>,
}

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub spot: Spot,
    pub is_steep: bool,
    /// Whether it was found beyond the edge of a step.
    pub is_tread: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Bump {
    pub spot: Spot,
    pub is_loose: bool,
    pub is_light: bool,
}

impl<'a, 'b> Mover<'a, 'b> {
    fn new(
        (definition, motion, stance): (&'a Definition, &Motion, &Stance),
        carry: DVec3,
        neighbours: Neighbours<'a, 'b>,
        lists: Lists,
    ) -> Self {
        let up = (motion.rotation * Vec3::Y).flushed().widen().normalize_or_zero();
        let view = Viewpoint {
            id: motion.id,
            origin: motion.position,
            part: definition.parts.get(0).expect("a character keeps its capsule"),
            mass: definition.mass,
            ground: stance.support().map(|spot| spot.collider),
            carry,
        };
        // Ground that is meant to be at the limit must not be over it by its rounding.
        let (sine, cosine) = sin_cos(stance.controller.max_slope + 2e-4);
        Self {
            around: Surroundings::new(view, Capsule::new(stance.size, up), neighbours, lists),
            up,
            least_rise: cosine.into(),
            gradient: (sine / cosine).into(),
            step: stance.controller.step_height.into(),
            feet: DVec3::splat(0.0),
            ground: stance.ground.map(|spot| Ground { spot, is_steep: stance.is_steep, is_tread: false }),
            bumps: SmallVec::new(),
            is_squeezed: stance.is_squeezed,
            is_stuck: false,
            crusher: stance.crusher,
        }
    }

    /// Moves by a displacement among things that stand still.
    pub fn displace(&mut self, stance: &mut Stance, displacement: DVec3) {
        self.expect(displacement);
        if !self.is_held() {
            self.recover();
        }
        if stance.is_lost {
            self.ground = self.find_ground(self.feet);
        }
        self.travel(displacement);
        self.report(stance);
    }

    /// What it has hit, measured from where it started.
    pub fn hits(&self) -> impl Iterator<Item = &Spot> {
        self.bumps.iter().map(|bump| &bump.spot)
    }

    /// A collider that leaves no room for another size, with the feet where they are.
    pub fn obstruction(&mut self, size: Size) -> Option<ColliderId> {
        let then = Capsule::new(size, self.up);
        // A wider capsule dips into a slope, and is lifted out of it.
        let is_ground = |touch: &Touch| self.up.dot(touch.normal) >= self.least_rise;
        let overlaps = self.around.touches(&then, self.feet, -then.gap - then.play());
        overlaps
            .iter()
            .find(|touch| !is_ground(touch) || touch.distance < -0.5 * then.radius)
            .map(|touch| touch.collider)
    }

    /// The box in which it has looked.
    pub fn searched(&self) -> Bounds {
        let [min, max] = self.around.searched;
        Bounds::new(self.around.view.origin, min.narrow(), max.narrow()).padded()
    }

    /// Gathers at once all that an ordinary move would ask for by degrees.
    pub(super) fn expect(&mut self, displacement: DVec3) {
        let (capsule, carry) = (self.around.capsule, self.around.view.carry);
        let length = displacement.length().lesser(capsule.radius);
        let climb = self.up * if self.is_grounded() { self.step + self.gradient * length } else { 0.0 };
        let [from, to] = [self.feet - climb.abs(), self.feet + climb.abs()];
        self.around.cover(capsule.bounds(from.min(from + carry), to.max(to + carry), length + 2.0 * capsule.gap));
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.ground.is_some_and(|ground| !ground.is_steep)
    }

    pub(super) fn is_walkable(&self, normal: DVec3) -> bool {
        self.up.dot(normal) >= self.least_rise
    }

    pub(super) fn spot(&self, touch: &Touch) -> Spot {
        let (obstacle, collider) = (self.around.obstacle(touch), touch.collider);
        let (offset, normal, tag) =
            (touch.point.narrow(), touch.normal.narrow().flushed(), obstacle.tag(touch.triangle));
        let spot = Spot { collider, offset, normal, velocity: Vec3::ZERO, tag };
        let velocity = obstacle.velocity_at(obstacle.arm(self, touch.point));
        Spot { velocity: capped(velocity + spot.belt(obstacle.part, obstacle.shape.rotation), limits::SPEED), ..spot }
    }

    /// A face that it meets again is noted once.
    pub(super) fn bump(&mut self, touch: &Touch) {
        let spot = self.spot(touch);
        if !self.bumps.iter().any(|bump| (bump.spot.collider, bump.spot.normal) == (spot.collider, spot.normal)) {
            let obstacle = self.around.obstacle(touch);
            let is_light = obstacle.body.definition.is_dynamic() && !self.may_tread_on(touch);
            self.bumps.push(Bump { spot, is_loose: obstacle.is_loose(), is_light });
        }
    }

    /// Leaves in a stance what it touches.
    pub(super) fn report(&self, stance: &mut Stance) {
        let last = |is_it: &dyn Fn(f64) -> bool| {
            let mut spots = self.bumps.iter().rev().map(|bump| bump.spot);
            spots.find(|spot| is_it(self.up.dot(spot.normal.widen()))).map(|spot| self.seen_from_feet(spot))
        };
        stance.wall = last(&|rise| rise.abs() < self.least_rise);
        stance.ceiling = last(&|rise| rise <= -self.least_rise);
        stance.ground = self.ground.map(|ground| self.seen_from_feet(ground.spot));
        stance.is_steep = self.ground.is_some_and(|ground| ground.is_steep);
        (stance.is_squeezed, stance.crusher, stance.is_lost) = (self.is_squeezed, self.crusher, false);
    }

    fn seen_from_feet(&self, spot: Spot) -> Spot {
        Spot { offset: (spot.offset.widen() - self.feet).narrow().flushed(), ..spot }
    }
}

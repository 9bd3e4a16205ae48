//! Keeping out of things that the character has not walked into: those that move, and those that it was put in.
//!
//! Every way out lies in front of a plane of each piece that is near, so it never leads through one. If there is none,
//! the character is *squeezed* and stays where it is.

use smallvec::SmallVec;

use super::Mover;
use super::capsule::Capsule;
use super::planes::{Plane, Planes, nearest_allowed};
use super::surroundings::{Hit, Obstacle, Touch};
use crate::BodyKind;
use crate::math::{DVec3, Real};
use crate::tolerances::{SLOP, WEDGE_GAIN};

/// Each round takes the planes anew, which on flat faces changes nothing.
const MOST_ROUNDS: usize = 5;

/// Which colliders have a say. When all leave no room, fewer are asked.
#[derive(Clone, Copy, PartialEq)]
enum Say {
    All,
    /// Not dynamic bodies or characters, which give way in their turn.
    Firm,
    /// Nor what moves.
    Still,
}

/// How to read the touches, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// Ground lifts it straight up, so that it does not creep down a slope.
    Upright,
    /// Only the firm colliders, each by its own normal.
    Firm,
    /// The same, but a floor of triangles by their faces: sunk in one, it is hemmed in by their edges.
    Faces,
}

impl Mover<'_, '_> {
    /// All that comes before its own move in a tick. Returns how far it was pushed.
    pub(super) fn make_room(&mut self) -> DVec3 {
        let was_held = self.crusher.is_some();
        if self.is_held() {
            return DVec3::splat(0.0);
        }
        // A crusher that is only now leaving could seem to come from the other side.
        let is_overrun = !was_held && self.give_way();
        let pushed = if was_held { self.feet } else { self.feet - self.around.view.carry };
        self.is_squeezed |= is_overrun;
        self.recover();
        self.is_squeezed |= is_overrun;
        pushed
    }

    /// Whether its crusher is still in it. The way out of that could lead to either side, and so is not taken.
    pub(super) fn is_held(&mut self) -> bool {
        let Some(crusher) = self.crusher else { return false };
        let capsule = self.around.capsule;
        self.is_stuck = self.around.touches(&capsule, self.feet, -capsule.gap).iter().any(|it| it.collider == crusher);
        self.crusher = self.is_stuck.then_some(crusher);
        self.is_stuck
    }

    /// Goes with its ground, and ahead of what would run into it. Returns whether it had nowhere to go.
    pub fn give_way(&mut self) -> bool {
        let (carry, still) = (self.around.view.carry, DVec3::splat(0.0));
        self.expect(still);
        let fastest = self.around.obstacles.iter().fold(carry.length(), |most, it| it.shift.length().greater(most));
        if fastest == 0.0 {
            return false;
        }
        let mut try_with = |say| self.way_ahead(say, WEDGE_GAIN * fastest);
        let free = try_with(Say::All).or_else(|| try_with(Say::Firm));
        self.feet = free.or_else(|| try_with(Say::Still)).unwrap_or(still);
        if let Some(ground) = &mut self.ground {
            ground.spot.offset += self.feet.narrow();
        }
        free.is_none()
    }

    /// Seen from a collider that has arrived, the character starts where that collider would have carried it.
    fn way_ahead(&mut self, say: Say, longest: f64) -> Option<DVec3> {
        let (capsule, carry) = (self.around.capsule, self.around.view.carry);
        let (mut way, mut planes) = (carry, Planes::new());
        let has_say = |obstacle: &Obstacle<'_>| match say {
            Say::All => true,
            Say::Firm => !obstacle.is_loose(),
            Say::Still => !obstacle.is_loose() && obstacle.shift == DVec3::splat(0.0),
        };
        for _ in 0..2 * MOST_ROUNDS {
            self.around.cover(capsule.bounds(DVec3::splat(0.0), way, 0.0));
            let start = |obstacle: &Obstacle<'_>| has_say(obstacle).then_some(obstacle.shift);
            let Some(Hit { fraction, touch, .. }) = self.around.cast_at_each(&capsule, start, way).1 else {
                return Some(way);
            };
            let stop = self.around.obstacle(&touch).shift.lerp(way, fraction);
            let is_wall = self.is_bank(&touch) && self.find_tread(stop, &touch).is_none();
            let normal = if is_wall { capsule.level(touch.normal).normalize_or_zero() } else { touch.normal };
            planes.push(Plane { normal, least: normal.dot(stop) });
            way = nearest_allowed(carry, &planes).filter(|way| way.length() <= longest)?;
        }
        None
    }

    /// Whether a touch is of steep ground, up which nothing may push it from where it stands.
    fn is_bank(&self, touch: &Touch) -> bool {
        self.is_grounded() && self.up.dot(touch.normal) > 0.0 && !self.is_walkable(touch.normal)
    }

    /// Gets its gap back, or at least gets out.
    pub(super) fn recover(&mut self) {
        let (start, was_squeezed) = (self.feet, std::mem::take(&mut self.is_squeezed));
        if self.get_out(was_squeezed) {
            return;
        }
        let whole = self.around.capsule;
        (self.feet, self.around.capsule) = (start, whole.bare());
        if !self.get_out(was_squeezed) {
            (self.feet, self.is_squeezed, self.is_stuck) = (start, true, true);
            let through = self.around.touches(&whole, start, -whole.radius);
            let is_driven = |it: &&Touch| self.around.obstacle(it).body.definition.nature.kind == BodyKind::Kinematic;
            self.crusher = through.iter().find(is_driven).map(|touch| touch.collider);
        }
    }

    fn get_out(&mut self, was_squeezed: bool) -> bool {
        let capsule = self.around.capsule;
        let mut readings = &[Reading::Upright, Reading::Firm, Reading::Faces][..];
        for round in 1.. {
            let overlaps = self.around.touches(&capsule, self.feet, -0.01 * capsule.play());
            let deepest =
                |reading| overlaps.iter().filter_map(|touch| self.depth(touch, reading)).fold(0.0, f64::greater);
            let depth = deepest(readings[0]);
            if depth <= 0.01 * capsule.play() || round > MOST_ROUNDS {
                let (of_all, of_firm) = (deepest(Reading::Upright), deepest(Reading::Firm));
                self.is_squeezed = of_all > 2.0 * capsule.gap;
                return of_firm <= capsule.gap;
            }
            if self.is_pinned(&overlaps, was_squeezed) {
                return false;
            }
            let longest = WEDGE_GAIN * depth + capsule.gap;
            match (self.way_out(readings[0], DVec3::splat(0.0), longest), readings) {
                (Some(way), _) => self.feet += way,
                (None, [Reading::Upright, rest @ ..]) => {
                    // Going halfway between those that press on it passes a push down a row.
                    let loose = overlaps.iter().filter(|touch| self.around.obstacle(touch).is_loose());
                    let ways = loose.filter_map(|it| Some(it.normal * self.depth(it, Reading::Upright)?.greater(0.0)));
                    let wish = capsule.level(ways.fold(DVec3::splat(0.0), |sum, way| sum + way * 0.5));
                    let way = self.way_out(Reading::Firm, wish, longest);
                    (self.feet, readings) = (self.feet + way.unwrap_or_default(), rest);
                }
                (None, [_, rest @ ..]) if !rest.is_empty() => readings = rest,
                (None, _) => break,
            }
        }
        false
    }

    /// How far it must go along a touch's normal, if that collider has a say. The solver lets a dynamic body lean on
    /// the capsule itself.
    fn depth(&self, touch: &Touch, reading: Reading) -> Option<f64> {
        let obstacle = self.around.obstacle(touch);
        let leans = obstacle.body.definition.is_dynamic() && !self.is_walkable(touch.normal);
        let allowance = if leans { self.around.capsule.gap + f64::from(SLOP) } else { 0.0 };
        (reading == Reading::Upright || !obstacle.is_loose()).then_some(-touch.distance - allowance)
    }

    /// Whether something has reached its core from a side to which the shortest way out might not lead back: a crusher
    /// that has come on, or a ceiling that is lower than its middle.
    fn is_pinned(&mut self, overlaps: &[Touch], was_squeezed: bool) -> bool {
        let (capsule, up) = (self.around.capsule, self.up);
        let is_through = |touch: &&Touch| touch.distance <= -capsule.radius && !self.around.obstacle(touch).is_loose();
        let through: SmallVec<[Touch; 4]> = overlaps.iter().filter(is_through).copied().collect();
        if through.is_empty() || was_squeezed {
            return !through.is_empty();
        }
        let foot = Capsule { high: capsule.low, ..capsule };
        let near = self.around.touches(&foot, self.feet, capsule.high);
        let stands =
            near.iter().any(|touch| touch.distance.abs() < 2.0 * capsule.gap && self.is_walkable(touch.normal));
        let is_overhead = |touch: &Touch| {
            let is_same = |other: &&Touch| (other.collider, other.triangle) == (touch.collider, touch.triangle);
            near.iter().find(is_same).is_some_and(|it| it.distance > -foot.radius && up.dot(it.normal) < -0.5)
        };
        stands && through.iter().any(|touch| self.is_walkable(touch.normal) && is_overhead(touch))
    }

    fn way_out(&mut self, reading: Reading, wish: DVec3, longest: f64) -> Option<DVec3> {
        let capsule = self.around.capsule;
        let touches = self.around.touches(&capsule, self.feet, longest);
        let planes: Planes = touches.iter().filter_map(|touch| self.plane(touch, reading)).collect();
        nearest_allowed(wish, &planes).filter(|way| way.length() <= longest)
    }

    fn plane(&self, touch: &Touch, reading: Reading) -> Option<Plane> {
        let (capsule, overlaps) = (self.around.capsule, touch.distance < 0.0);
        let face = (reading == Reading::Faces && overlaps).then(|| self.around.on_face(touch, self.feet)).flatten();
        let touch = face.filter(|face| self.is_walkable(face.normal)).unwrap_or(*touch);
        let least = self.depth(&touch, reading)?;
        let way = match reading {
            Reading::Upright if overlaps && self.is_walkable(touch.normal) => self.up,
            _ if least.abs() < capsule.gap && self.is_bank(&touch) => capsule.level(touch.normal).normalize_or_zero(),
            _ => touch.normal,
        };
        Some(Plane { normal: way, least: least * way.dot(touch.normal).inverse_or_zero() })
    }
}

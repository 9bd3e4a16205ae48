//! The check after the solve, which follows the ways that particles and rigid bodies really went.
//!
//! The solver's planes are those of the start of the tick, so a hard blow or a quick turn can outrun them. A particle
//! that went into a collider, and a face that reached its [`Heart`], ride along with it from that moment. A dynamic
//! body that cannot carry its faces is *caught* by the first of them instead.

use super::Meeting;
use super::view::{Frames, View};
use crate::body::Traveller;
use crate::math::{DVec3, Real, Vec3};
use crate::proximity::{Closest, Heart};
use crate::tolerances::TAUT_STRETCH;

/// In metres. A way that nears a face by less runs along it, and this is divided by.
const LEAST_APPROACH: f64 = 1e-9;

/// A particle that goes less far than this, in metres, is at rest.
const LEAST_WAY: f64 = 1e-4;
/// Carrying a face can draw its neighbours in. In the first few rounds they slide. Then they ride from the start of the tick, where
/// nothing had crossed, so each round settles some for good.
const GENTLE_ROUNDS: usize = 4;
const ROUNDS: usize = 64;

/// Buffers, with an entry for each particle.
#[derive(Default)]
pub(crate) struct Marks {
    /// A bit for each side of a heart's box that it stays beyond through a leg.
    zones: Vec<u8>,
    riding: Vec<bool>,
}

/// Where a rigid body would first go through a face.
#[derive(Clone, Copy)]
pub(crate) struct Catch {
    /// The share of the tick before that.
    pub fraction: f32,
    pub face: [u32; 3],
    /// Whether any face that it would go through can give no more.
    pub is_taut: bool,
    /// The sum of the squares of how far it would have to carry the corners of those faces, in m². It is infinite if
    /// one is pinned.
    pub burden: f32,
}

/// The ways of all particles, as one collider sees them.
struct Passage<'a> {
    view: View<'a>,
    frames: Frames,
    starts: &'a [Vec3],
    marks: &'a mut Marks,
}

impl Meeting<'_> {
    pub fn catch(&self, obstacle: Traveller<'_>, moves: &[Vec3], marks: &mut Marks) -> Option<Catch> {
        let mut first: Option<Catch> = None;
        for (view, _) in self.views(obstacle, longest(moves)).filter(|(view, _)| view.is_two_way()) {
            let Some(heart) = Heart::new(view.part.shape.geometry()) else { continue };
            let mut passage = Passage::new(view, &self.soft.state.particles.positions, marks);
            let legs = passage.legs().len() as f64;
            for leg in passage.legs() {
                passage.zone(&heart, leg, moves);
                for &face in &self.soft.definition.faces {
                    let Some((share, _)) = passage.pierce(&heart, face, leg, moves) else { continue };
                    let fraction = ((leg as f64 + share) / legs) as f32;
                    let catch = first.get_or_insert(Catch { fraction, face, is_taut: false, burden: 0.0 });
                    if fraction < catch.fraction {
                        (catch.fraction, catch.face) = (fraction, face);
                    }
                    let is_pinned = face.into_iter().any(|corner| self.soft.is_pinned(corner));
                    catch.is_taut |= is_pinned || self.is_taut(face, moves);
                    catch.burden += if is_pinned { f32::INFINITY } else { 0.0 };
                    for [from, to] in face.map(|corner| passage.course(corner as usize, leg, moves)) {
                        catch.burden += ((to - from) * (legs - leg as f64 - share)).length_squared() as f32;
                    }
                }
            }
        }
        first
    }

    /// Lets a rigid body carry along what would have gone into it.
    pub fn stop_crossings(
        &self,
        obstacle: Traveller<'_>,
        moves: &mut [Vec3],
        velocities: &mut [Vec3],
        marks: &mut Marks,
    ) {
        let (starts, definition) = (&self.soft.state.particles.positions, &*self.soft.definition);
        for (view, may_reach) in self.views(obstacle, longest(moves)).filter(|(view, _)| view.is_two_way()) {
            let (heart, mut passage) = (Heart::new(view.part.shape.geometry()), Passage::new(view, starts, marks));
            let mut ride = |passage: &mut Passage<'_>, moves: &mut [Vec3], particle: usize, at: [DVec3; 2]| {
                let is_free = !self.soft.is_pinned(particle as u32);
                is_free && passage.ride(particle, at, [&mut moves[particle], &mut velocities[particle]], self.tick)
            };
            for particle in (0..starts.len()).filter(|&particle| may_reach(starts[particle], 0.0)) {
                let entry = passage.legs().find_map(|leg| passage.entry(particle, leg, moves, definition.def.radius));
                entry.map(|entry| ride(&mut passage, moves, particle, entry));
            }
            let Some(heart) = heart else { continue };
            for round in 0..ROUNDS {
                let mut is_changed = false;
                for leg in passage.legs() {
                    passage.zone(&heart, leg, moves);
                    for &face in &definition.faces {
                        let Some((share, touch)) = passage.pierce(&heart, face, leg, moves) else { continue };
                        for corner in face.map(|corner| corner as usize) {
                            let place = if round < GENTLE_ROUNDS {
                                passage.slide(corner, (leg, share), -touch.normal, moves)
                            } else {
                                passage.course(corner, 0, moves)[0]
                            };
                            is_changed |= ride(&mut passage, moves, corner, [place, -touch.normal]);
                        }
                    }
                }
                if !is_changed && (round >= GENTLE_ROUNDS || !passage.marks.riding.contains(&true)) {
                    break;
                }
            }
        }
    }

    fn is_taut(&self, face: [u32; 3], moves: &[Vec3]) -> bool {
        let (rest, starts) = (&self.soft.definition.def.particles, &self.soft.state.particles.positions);
        let girth = |[a, b, c]: [Vec3; 3]| (b - a).length() + (c - b).length() + (a - c).length();
        let [then, now] = [face.map(|at| rest[at as usize]), face.map(|at| starts[at as usize] + moves[at as usize])];
        girth(now) > TAUT_STRETCH * girth(then)
    }

    /// Whether a face has been drawn as far from a particle as it can go, or has it for a corner.
    pub fn is_leashed(&self, face: [u32; 3], particle: u32, moves: &[Vec3]) -> bool {
        let (rest, starts) = (&self.soft.definition.def.particles, &self.soft.state.particles.positions);
        let (near, far) = (face[0] as usize, particle as usize);
        let apart = (starts[near] - starts[far]) + (moves[near] - moves[far]);
        face.contains(&particle) || apart.length() > TAUT_STRETCH * (rest[near] - rest[far]).length()
    }
}

impl<'a> Passage<'a> {
    fn new(view: View<'a>, starts: &'a [Vec3], marks: &'a mut Marks) -> Self {
        marks.riding.clear();
        marks.riding.resize(starts.len(), false);
        Self { frames: view.frames(), view, starts, marks }
    }

    fn legs(&self) -> std::ops::Range<usize> {
        0..self.frames.len() - 1
    }

    /// Where a particle starts and ends a leg. One that rides goes straight in the collider's frame.
    #[inline]
    fn course(&self, particle: usize, leg: usize, moves: &[Vec3]) -> [DVec3; 2] {
        let at = |frame: usize| self.frames[frame].moving_in(self.starts[particle], moves[particle]);
        if self.marks.riding[particle] {
            [leg, leg + 1].map(|frame| at(0).lerp(at(self.legs().end), self.frames[frame].share))
        } else {
            [at(leg), at(leg + 1)]
        }
    }

    /// Where a particle ends, if after a share of a leg it goes no further against a normal.
    fn slide(&self, particle: usize, (leg, share): (usize, f64), normal: DVec3, moves: &[Vec3]) -> DVec3 {
        let ([from, to], [_, end]) =
            (self.course(particle, leg, moves), self.course(particle, self.legs().end - 1, moves));
        end - normal * normal.dot(end - from.lerp(to, share)).lesser(0.0)
    }

    /// Where a particle is last clear of the collider, if it goes in on this leg, and the normal where it does.
    #[inline]
    fn entry(&self, particle: usize, leg: usize, moves: &[Vec3], radius: f32) -> Option<[DVec3; 2]> {
        let [from, to] = self.course(particle, leg, moves);
        let way = to - from;
        if way.length_squared() < LEAST_WAY * LEAST_WAY || self.view.field.is_clear(from, way) {
            return None;
        }
        let (distance, normal, _) = self.view.field.crossing(from, way)?;
        let margin = f64::from(radius) / (-normal.dot(way)).greater(LEAST_APPROACH);
        Some([from + way * (distance / way.length() - margin).greater(0.0), normal])
    }

    fn zone(&mut self, heart: &Heart<'_>, leg: usize, moves: &[Vec3]) {
        let ([min, max], mut zones) = (heart.bounds(), std::mem::take(&mut self.marks.zones));
        let bits = |room: DVec3| u8::from(room.x > 0.0) | u8::from(room.y > 0.0) << 1 | u8::from(room.z > 0.0) << 2;
        zones.clear();
        zones.extend((0..moves.len()).map(|particle| {
            let [from, to] = self.course(particle, leg, moves);
            bits(min - from.max(to)) | bits(from.min(to) - max) << 3
        }));
        self.marks.zones = zones;
    }

    /// The share of a leg after which a face reaches the heart, and where. The zones must be those of that leg.
    #[inline]
    fn pierce(&self, heart: &Heart<'_>, face: [u32; 3], leg: usize, moves: &[Vec3]) -> Option<(f64, Closest)> {
        let [a, b, c] = face.map(|corner| corner as usize);
        if self.marks.zones[a] & self.marks.zones[b] & self.marks.zones[c] != 0 {
            return None;
        }
        let courses = [a, b, c].map(|corner| self.course(corner, leg, moves));
        heart.pierced_by(courses.map(|[from, _]| from), courses.map(|[from, to]| to - from))
    }

    /// Ends a particle's tick at a point of the collider's frame, where it no longer closes in along a normal. Returns
    /// whether that is anywhere new.
    fn ride(
        &mut self,
        particle: usize,
        [point, normal]: [DVec3; 2],
        [moved, velocity]: [&mut Vec3; 2],
        tick: f32,
    ) -> bool {
        let end = &self.frames[self.legs().end];
        let (normal, way) =
            ((end.axes * normal).narrow(), (end.point_out(point) - self.starts[particle].widen()).narrow());
        *velocity -= normal * normal.dot(*velocity - self.view.pace(end, point) / tick).lesser(0.0);
        self.marks.riding[particle] = true;
        std::mem::replace(moved, way) != way
    }
}

fn longest(moves: &[Vec3]) -> f32 {
    moves.iter().fold(0.0, |most, moved| moved.length_squared().greater(most)).root()
}

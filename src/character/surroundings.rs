//! The convex pieces of all that is near a character, where they will be at the end of the tick, and casts among them.
//!
//! They are gathered again whenever a question reaches beyond the last gathering, and are kept in the order of their
//! ids. Each remembers a plane that it lies behind, which answers most questions without measuring it.

use smallvec::SmallVec;

use super::Stance;
use super::capsule::Capsule;
use super::fragment::{Fragment, Nearest};
use crate::body::{Definition, Motion, Part, Path};
use crate::broad_phase::Bounds;
use crate::geometry::Aabb;
use crate::math::{DVec3, Matrix, Position, Real, Vec3};
use crate::proximity::{Placed, closest_to_point};
use crate::tolerances::ONE_WAY_COSINE;
use crate::{BodyId, ColliderId, TriangleTag};

/// A cast that grazes a curve halves its distance in each.
const MOST_ADVANCES: usize = 24;

/// A body near a character.
#[derive(Clone, Copy)]
pub(crate) struct Neighbour<'a> {
    pub definition: &'a Definition,
    pub motion: &'a Motion,
    /// The way that it is going.
    pub path: Path,
    /// If it is a character, unless a step finds it asleep.
    pub stance: Option<&'a Stance>,
}

/// Visits at least the bodies in a box that a character may meet. The order does not matter.
pub(crate) type Neighbours<'a, 'b> = &'b mut dyn FnMut(&Bounds, &mut dyn FnMut(Neighbour<'a>));

/// A collider near a character.
pub(super) struct Obstacle<'a> {
    pub id: ColliderId,
    /// With the path that it is taken to go.
    pub body: Neighbour<'a>,
    pub part: &'a Part,
    /// At the end of that path.
    pub shape: Placed<'a>,
    /// How far the path would carry the character's feet.
    pub shift: DVec3,
}

struct Piece<'a> {
    fragment: Fragment<'a>,
    obstacle: u32,
    triangle: Option<u32>,
    /// All of it lies below this height along this normal.
    normal: DVec3,
    height: f64,
}

/// Where a capsule is nearest to a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub collider: ColliderId,
    pub triangle: Option<u32>,
    /// Beyond the gap that the character keeps.
    pub distance: f64,
    pub normal: DVec3,
    pub point: DVec3,
}

pub(super) type Touches = SmallVec<[Touch; 16]>;

/// The character, as its surroundings need to know it.
pub(super) struct Viewpoint<'a> {
    pub id: BodyId,
    /// Its feet at the start, from which all else is measured.
    pub origin: Position,
    pub part: &'a Part,
    pub mass: f32,
    pub ground: Option<ColliderId>,
    /// How far its ground takes it in this tick.
    pub carry: DVec3,
}

pub(super) struct Surroundings<'a, 'b> {
    neighbours: Neighbours<'a, 'b>,
    pub view: Viewpoint<'a>,
    pub capsule: Capsule,
    /// The corners of what the last gathering covered, and of what all have.
    covered: Option<[DVec3; 2]>,
    pub searched: [DVec3; 2],
    pub obstacles: Vec<Obstacle<'a>>,
    pieces: Vec<Piece<'a>>,
    triangles: Vec<u32>,
}

/// Its lists while they are empty.
#[derive(Default)]
pub(super) struct Lists(Vec<Obstacle<'static>>, Vec<Piece<'static>>, Vec<u32>);

/// How far a path takes a point that is fixed to its body.
pub(crate) fn carried(path: &Path, definition: &Definition, point: Position) -> DVec3 {
    if path.turn == Vec3::ZERO {
        return path.shift.widen();
    }
    let ((position, rotation), arm) = (path.end(definition), point.offset_from(path.position));
    position.offset_from(path.position) + rotation.widen() * (path.rotation.widen().inverse() * arm) - arm
}

impl Obstacle<'_> {
    /// Whether it can give way, and so never has the last word.
    pub fn is_loose(&self) -> bool {
        self.body.definition.is_mover()
    }

    pub fn tag(&self, triangle: Option<u32>) -> Option<TriangleTag> {
        Some(self.shape.geometry.as_surface()?.tag(triangle?))
    }

    fn blocks(&self, normal: DVec3) -> bool {
        self.part.fitting.one_way.is_none_or(|way| (self.shape.rotation * way).dot(normal.narrow()) >= ONE_WAY_COSINE)
    }
}

impl<'a> Viewpoint<'a> {
    /// The path that a body is taken to go. The solver may stop a dynamic one at any moment, and a character that had
    /// counted on its going would ram it. So one only keeps pace with the character's ground, unless it is that ground,
    /// or is heavy and coming nearer.
    fn expect(&self, body: &Neighbour<'a>, part: &Part, capsule: &Capsule) -> Path {
        let Neighbour { definition, motion, path, .. } = body;
        if !definition.is_dynamic() || self.ground.is_some_and(|ground| ground.body() == motion.id) {
            return *path;
        }
        let own = carried(path, definition, self.origin);
        let paced = self.carry * (own.dot(self.carry) * self.carry.length_squared().inverse_or_zero()).within(0.0, 1.0);
        let is_coming = || {
            let shape = part.placed(motion.position.offset_from(self.origin), motion.rotation);
            let nearest = closest_to_point(capsule.core(DVec3::splat(0.0)).at(0.5), &shape, f32::MAX);
            nearest.is_some_and(|nearest| nearest.normal.dot(own - paced) > 0.0)
        };
        let is_pushy = definition.mass > self.mass && own != paced && is_coming();
        if is_pushy { *path } else { path.going(definition, paced.narrow(), Vec3::ZERO) }
    }

    fn obstacle(&self, body: &Neighbour<'a>, part: &'a Part, capsule: &Capsule) -> Obstacle<'a> {
        let (definition, path) = (body.definition, self.expect(body, part, capsule));
        let (position, rotation) = path.end(definition);
        Obstacle {
            id: ColliderId::new(body.motion.id, part.index),
            body: Neighbour { path, ..*body },
            part,
            shape: part.placed(position.offset_from(self.origin), rotation),
            // Another character has made sure not to walk into this one.
            shift: if definition.is_character() { self.carry } else { carried(&path, definition, self.origin) },
        }
    }
}

impl<'a, 'b> Surroundings<'a, 'b> {
    pub fn new(view: Viewpoint<'a>, capsule: Capsule, neighbours: Neighbours<'a, 'b>, lists: Lists) -> Self {
        let Lists(obstacles, pieces, triangles) = lists;
        let (obstacles, pieces, searched) = (emptied(obstacles), emptied(pieces), [DVec3::splat(0.0); 2]);
        Self { neighbours, view, capsule, covered: None, searched, obstacles, pieces, triangles }
    }

    pub fn into_lists(self) -> Lists {
        Lists(emptied(self.obstacles), emptied(self.pieces), self.triangles)
    }

    /// Lets the next gathering leave behind what the last one covered.
    pub fn move_on(&mut self) {
        self.covered = None;
    }

    /// Makes sure of every piece in a box.
    #[inline]
    pub fn cover(&mut self, [min, max]: [DVec3; 2]) {
        match self.covered {
            Some([low, high]) if low.min(min) == low && high.max(max) == high => {}
            Some([low, high]) => {
                let spare = DVec3::splat(0.5 * self.capsule.radius);
                self.gather([low.min(min - spare), high.max(max + spare)]);
            }
            None => self.gather([min, max]),
        }
    }

    fn gather(&mut self, region @ [min, max]: [DVec3; 2]) {
        let Self { view, capsule, obstacles, .. } = self;
        (self.covered, self.searched) = (Some(region), [self.searched[0].min(min), self.searched[1].max(max)]);
        obstacles.clear();
        (self.neighbours)(&Bounds::new(view.origin, min.narrow(), max.narrow()).padded(), &mut |body| {
            let Neighbour { definition, path, stance, .. } = &body;
            // One that stands on its head goes along with it.
            if stance.and_then(Stance::support).is_some_and(|spot| spot.collider.body() == view.id) {
                return;
            }
            let mut offer = |part: &'a Part| {
                obstacles.extend(part.collides_with(view.part).then(|| view.obstacle(&body, part, capsule)));
            };
            if definition.parts.tree().is_none() {
                return definition.parts.iter().for_each(offer);
            }
            let middle = path.rotation.widen().inverse() * (view.origin.offset_from(path.position) + (min + max) * 0.5);
            let radius = 0.5 * (max - min).length() + carried(path, definition, view.origin).length();
            definition.parts.near(middle, radius as f32 + capsule.radius as f32).into_iter().for_each(&mut offer);
        });
        obstacles.sort_unstable_by_key(|obstacle| obstacle.id);
        self.pieces.clear();
        (0..self.obstacles.len()).for_each(|index| self.break_up(index, region));
    }

    fn break_up(&mut self, index: usize, [min, max]: [DVec3; 2]) {
        let Self { obstacles, pieces, triangles, capsule, .. } = self;
        let Obstacle { shape, shift, part, .. } = &obstacles[index];
        let (start, riding) = (capsule.core(DVec3::splat(0.0)), capsule.core(*shift));
        let mut add = |fragment: Fragment<'a>, triangle| {
            // A character that is on its way through a one-way surface is not held by it.
            if part.fitting.one_way.is_none() || fragment.nearest(&riding).distance > capsule.radius - 2.0 * capsule.gap
            {
                let face = fragment.nearest_on_face(&start).map(|face| (face.normal, face.normal.dot(face.point)));
                let (normal, height) = face.unwrap_or((capsule.up, f64::INFINITY));
                pieces.push(Piece { fragment, obstacle: index as u32, triangle, normal, height });
            }
        };
        let Some(surface) = shape.geometry.as_surface() else {
            return Fragment::solid(shape).into_iter().for_each(|solid| add(solid, None));
        };
        let axes = Matrix::from_rotation(shape.rotation.widen());
        let middle = axes.transpose() * ((min + max + *shift) * 0.5 - shape.position);
        let half = axes.transpose().abs() * ((max - min + shift.abs()) * 0.5);
        triangles.clear();
        let bounds = Aabb { min: (middle - half).narrow(), max: (middle + half).narrow() };
        surface.triangles_in(&bounds, &mut |triangle| triangles.push(triangle));
        triangles.sort_unstable();
        for &triangle in &*triangles {
            let corners = surface.corners(triangle).map(|corner| shape.position + axes * corner.widen());
            add(Fragment::triangle(corners), Some(triangle));
        }
    }

    /// The collider of a touch that was found since the last [`Self::move_on`].
    pub fn obstacle(&self, touch: &Touch) -> &Obstacle<'a> {
        &self.obstacles[self.obstacles.partition_point(|obstacle| obstacle.id < touch.collider)]
    }

    /// The pieces within `range` of a capsule, in the order of their ids.
    pub fn touches(&mut self, capsule: &Capsule, feet: DVec3, range: f64) -> Touches {
        self.cover(capsule.bounds(feet, feet, range.greater(0.0)));
        let mut touches = Touches::new();
        for piece in &mut self.pieces {
            if piece.clearance(capsule, feet) <= range {
                let (nearest, obstacle) = (piece.measure(capsule, feet), &self.obstacles[piece.obstacle as usize]);
                let is_touch = nearest.distance <= range && obstacle.blocks(nearest.normal);
                touches.extend(is_touch.then(|| piece.touch(obstacle, nearest)));
            }
        }
        touches
    }

    /// The same touch with the whole plane of its triangle, if it has one.
    pub fn on_face(&self, touch: &Touch, feet: DVec3) -> Option<Touch> {
        let key = |piece: &Piece<'_>| (self.obstacles[piece.obstacle as usize].id, piece.triangle);
        let piece = &self.pieces[self.pieces.binary_search_by_key(&(touch.collider, touch.triangle), key).ok()?];
        let Nearest { distance, normal, point } = piece.fragment.nearest_on_face(&self.capsule.core(feet))?;
        Some(Touch { distance: distance - self.capsule.radius, normal, point, ..*touch })
    }

    /// The share of its travel after which a capsule meets something, and what.
    pub fn cast(&mut self, capsule: &Capsule, from: DVec3, travel: DVec3) -> Option<(f64, Touch)> {
        self.cover(capsule.bounds(from, from + travel, 0.0));
        let (fraction, first) = self.cast_at_each(capsule, |_| Some(from), from + travel);
        first.map(|hit| (fraction, hit.touch))
    }

    /// Casts a capsule to one place, from a start of each collider's own, among what has been gathered. Returns the
    /// share of the way that is free, and the first hit.
    #[inline]
    pub fn cast_at_each(
        &mut self,
        capsule: &Capsule,
        start: impl Fn(&Obstacle<'a>) -> Option<DVec3>,
        to: DVec3,
    ) -> (f64, Option<Hit>) {
        let (mut free, mut first): (f64, Option<Hit>) = (1.0, None);
        for piece in &mut self.pieces {
            let obstacle = &self.obstacles[piece.obstacle as usize];
            if let Some(from) = start(obstacle)
                && piece.clearance(capsule, from).lesser(piece.clearance(capsule, to)) < -0.5 * capsule.play()
                && let Some(hit) = piece.cast(obstacle, capsule, from, to - from)
                && obstacle.blocks(hit.touch.normal)
            {
                free = free.lesser(hit.fraction);
                // At a seam the next piece's edge is met as early as the face, but is not gone into as soon.
                first = first.filter(|first| first.beyond_play <= hit.beyond_play).or(Some(hit));
            }
        }
        (free, first)
    }
}

pub(super) struct Hit {
    /// The shares of the travel at which the capsule reaches the piece, and has used up its play.
    pub fraction: f64,
    beyond_play: f64,
    pub touch: Touch,
}

impl Piece<'_> {
    /// The distance is at least this.
    #[inline]
    fn clearance(&self, capsule: &Capsule, feet: DVec3) -> f64 {
        capsule.bottom(feet, self.normal) - self.height
    }

    #[inline]
    fn measure(&mut self, capsule: &Capsule, feet: DVec3) -> Nearest {
        let nearest = self.fragment.nearest(&capsule.core(feet));
        (self.normal, self.height) = (nearest.normal, nearest.normal.dot(nearest.point));
        Nearest { distance: nearest.distance - capsule.radius, ..nearest }
    }

    fn touch(&self, obstacle: &Obstacle<'_>, Nearest { distance, normal, point }: Nearest) -> Touch {
        Touch { collider: obstacle.id, triangle: self.triangle, distance, normal, point }
    }

    /// The distance is a convex function of the travel, so Newton's method never passes a hit. It aims at the far side
    /// of the play, and a way that stays short of that is no hit. Nor is one that starts deeper and goes no deeper.
    fn cast(&mut self, obstacle: &Obstacle<'_>, capsule: &Capsule, from: DVec3, travel: DVec3) -> Option<Hit> {
        let (play, mut share) = (capsule.play(), 0.0);
        for advance in 1..=MOST_ADVANCES {
            let nearest @ Nearest { distance, normal, .. } = self.measure(capsule, from + travel * share);
            let closing = -normal.dot(travel);
            if distance - closing * (1.0 - share) >= (-play).lesser(distance - 0.002 * play) {
                break;
            }
            let beyond_play = share + (distance + play) / closing;
            if distance <= -0.5 * play || advance == MOST_ADVANCES {
                let fraction = (share + distance.lesser(0.0) / closing).greater(0.0);
                return Some(Hit { fraction, beyond_play, touch: self.touch(obstacle, nearest) });
            }
            share = beyond_play;
        }
        None
    }
}

/// Keeps the room of a list whose items borrow, for items that borrow something else.
fn emptied<T, U>(mut items: Vec<T>) -> Vec<U> {
    items.clear();
    items.into_iter().filter_map(|_| None).collect()
}

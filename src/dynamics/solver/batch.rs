//! A register's worth of contacts, and the passes over it. All of this is arithmetic on values already gathered.

use super::bodies::{InverseMass, Twist, join, split};
use super::frame::Frame;
use super::friction::Friction;
use super::normal::Normals;
use super::softness::Softness;
use crate::collision::{MAX_POINTS, Point};
use crate::dynamics::{Contact, Link};
use crate::lanes::Lanes;
use crate::math::{Vec3, Vector};
use crate::settings::Timing;
use crate::tolerances::{RECYCLE_AGEING, SLOP};

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Batch<L> {
    pub frame: Frame<L>,
    softness: Softness<L>,
    friction: Friction<L>,
    normals: Normals<L>,
    restitution: L,
    /// Gravity along the normal, where only the first body feels it.
    fall: L,
    /// The relative velocity at the start of the tick, if any lane bounces.
    approach: Twist<L>,
}

impl<L: Lanes> Batch<L> {
    pub fn new(zero: L) -> Self {
        Self {
            frame: Frame::splat(zero),
            softness: Softness { bias_rate: zero, mass_scale: zero },
            friction: Friction::splat(zero),
            normals: Normals::splat(zero),
            restitution: zero,
            fall: zero,
            approach: Twist::splat(zero),
        }
    }

    /// `lane` gives each lane's contact, of which none has more than `count` points.
    #[inline(always)]
    pub fn prepare<'a>(
        &mut self,
        zero: L,
        lane: impl Fn(usize) -> (&'a Contact, &'a Link),
        count: usize,
        masses: [InverseMass<L>; 2],
        timing: &Timing,
    ) {
        macro_rules! gather {
            (|$contact:pat_param, $link:pat_param| $row:expr) => {
                zero.gather(
                    #[inline(always)]
                    |index| {
                        let ($contact, $link) = lane(index);
                        $row
                    },
                )
            };
        }
        let [nx, ny, nz, friction, fx, fy, fz, twist] =
            gather!(|c, _| join(c.normal, c.friction, c.friction_impulse, c.twist_impulse));
        let [i0, i1, i2, i3, restitution, ..] = gather!(|c, _| {
            let [a, b, e, d] = c.impulses;
            [a, b, e, d, c.restitution, c.drift, 0.0, 0.0]
        });
        let [ox, oy, oz, used, stiffening, ..] = gather!(|_, link| {
            join(link.offset, link.point_count.into(), Vec3::X * if link.b_is_dynamic { 1.0 } else { 2.0 }, 0.0)
        });
        let mut points = [(Vector::splat(zero), zero); MAX_POINTS];
        for pair in 0..count.div_ceil(2) {
            let [a, b, c, d, e, f, g, h] = gather!(|c, _| {
                let (first, second) = (c.points[2 * pair], c.points[2 * pair + 1]);
                join(first.position, first.separation, second.position, second.separation)
            });
            (points[2 * pair], points[2 * pair + 1]) = (Vector::split([a, b, c, d]), Vector::split([e, f, g, h]));
        }

        let normal = Vector::new(nx, ny, nz);
        let (centre, separation) = centre(&points[..count], used);
        let tangent = normal.perpendicular();
        self.frame.normal = normal;
        self.frame.tangents = [tangent, normal.cross(tangent)];
        self.frame.levers = [centre, centre - normal * separation - Vector::new(ox, oy, oz)];
        self.frame.masses = masses;
        self.softness = Softness::of_contact(stiffening, timing.substep);
        self.friction = Friction::new(&self.frame, friction, Vector::new(fx, fy, fz), twist);
        self.normals.prepare(&self.frame, count);
        let impulses = [i0, i1, i2, i3];
        for (index, &(position, separation)) in points[..count].iter().enumerate() {
            let is_used = zero.constant(index as f32).below(used);
            self.normals.prepare_point(index, &self.frame, is_used, position - centre, separation, impulses[index]);
        }
        let gravity = Vector::new(
            zero.constant(timing.gravity.x),
            zero.constant(timing.gravity.y),
            zero.constant(timing.gravity.z),
        );
        self.fall = L::select(zero.below(masses[1].linear), zero, gravity.dot(normal));
        self.restitution = restitution;
    }

    #[inline(always)]
    pub fn note_approach(&mut self, velocities: &[Twist<L>; 2]) {
        self.approach = self.frame.relative(velocities);
    }

    #[inline(always)]
    pub fn warm_start(&self, velocities: &mut [Twist<L>; 2]) {
        let (normal, friction) = (self.normals.warm_start(&self.frame), self.friction.impulse(&self.frame));
        self.frame.apply(
            &Twist { linear: normal.linear + friction.linear, angular: normal.angular + friction.angular },
            velocities,
        );
    }

    /// Pushes overlaps out. Friction waits for [`Self::relax`], where it sees no velocity that is only a bias.
    #[inline(always)]
    pub fn solve(&mut self, velocities: &mut [Twist<L>; 2], timing: &Timing) {
        let impulse = self.normals.solve(&self.frame, &self.frame.relative(velocities), Some(&self.softness), timing);
        self.frame.apply(&impulse, velocities);
    }

    /// Takes the push back out of the velocities, now that it has moved the bodies.
    #[inline(always)]
    pub fn relax(&mut self, velocities: &mut [Twist<L>; 2], displacements: &[Twist<L>; 2], timing: &Timing) {
        self.normals.follow(&self.frame, &self.frame.relative(displacements));
        let impulse = self.normals.solve(&self.frame, &self.frame.relative(velocities), None, timing);
        self.normals.end_substep();
        self.frame.apply(&impulse, velocities);
        let impulse = self.friction.solve(&self.frame, &self.frame.relative(velocities), self.normals.load());
        self.frame.apply(&impulse, velocities);
    }

    #[inline(always)]
    pub fn bounce(&self, velocities: &mut [Twist<L>; 2], timing: &Timing) {
        let after = self.frame.relative(velocities);
        let impulse = self.normals.bounce(&self.frame, [&self.approach, &after], self.restitution, self.fall, timing);
        self.frame.apply(&impulse, velocities);
    }

    /// Hands `write` each lane's result. `moved` holds each body's displacement and swing.
    #[inline(always)]
    pub fn finish(&self, zero: L, moved: [(Twist<L>, L); 2], mut write: impl FnMut(usize, Outcome)) {
        let [(a, swing_a), (b, swing_b)] = moved;
        let turning = a.angular.length() * swing_a + b.angular.length() * swing_b;
        let drift = (a.linear - b.linear).length() + turning + zero.constant(RECYCLE_AGEING);
        let (mut points, mut pressed) = ([zero; 8], zero);
        for (index, row) in self.normals.points[..self.normals.count].iter().enumerate() {
            (points[index], points[MAX_POINTS + index]) = (row.impulse.flushed(), row.separation.flushed());
            pressed = pressed + row.total_impulse;
        }
        let mut rows = [[0.0; 8]; crate::lanes::MAX_WIDTH];
        L::scatter(
            points,
            #[inline(always)]
            |lane, row| rows[lane] = row,
        );
        let mut rest = [[0.0; 8]; crate::lanes::MAX_WIDTH];
        let friction = self.friction.impulse(&self.frame).linear.flushed();
        L::scatter(
            join(
                friction,
                self.friction.twist.flushed(),
                Vector::new(drift.lesser(zero.constant(1e9)), pressed, zero),
                zero,
            ),
            #[inline(always)]
            |lane, row| rest[lane] = row,
        );
        for lane in 0..L::WIDTH {
            write(lane, Outcome { points: &rows[lane], rest: &rest[lane] });
        }
    }
}

/// One contact's result.
pub(super) struct Outcome<'a> {
    /// The impulses, then the separations.
    points: &'a [f32; 8],
    /// The friction and twist impulses, the drift, and the total normal impulse.
    rest: &'a [f32; 8],
}

impl Outcome<'_> {
    /// Updates the contact, and says whether it touched in this tick.
    #[inline(always)]
    pub fn store(&self, contact: &mut Contact) -> bool {
        let (Twist { linear: friction, angular: Vector { x: drift, y: pressed, .. } }, twist) = split(*self.rest);
        (contact.friction_impulse, contact.twist_impulse) = (friction, twist);
        contact.drift += drift;
        let mut touched = pressed > 0.0;
        for (index, Point { separation, .. }) in contact.points.iter_mut().enumerate() {
            let is_used = index < usize::from(contact.point_count);
            contact.impulses[index] = self.points[index];
            *separation = if is_used { self.points[MAX_POINTS + index] } else { 0.0 };
            touched |= is_used & (*separation < SLOP);
        }
        touched
    }
}

/// The centre of the first `used` points and its separation. Points that stand off count for little, so that a box on
/// one edge slides and pivots on that edge.
#[inline(always)]
fn centre<L: Lanes>(points: &[(Vector<L>, L)], used: L) -> (Vector<L>, L) {
    let (zero, one) = (used.constant(0.0), used.constant(1.0));
    let mut least = points[0].1;
    for (index, &(_, separation)) in points.iter().enumerate().skip(1) {
        least = L::select(used.constant(index as f32).below(used), least.lesser(separation), least);
    }
    let (mut position_sum, mut separation_sum, mut total) = (Vector::splat(zero), zero, zero);
    for (index, &(position, separation)) in points.iter().enumerate() {
        let height = (separation - least.greater(zero)).greater(zero) * used.constant(1.0 / SLOP);
        let weight = L::select(used.constant(index as f32).below(used), one / (one + height * height), zero);
        position_sum += position * weight;
        (separation_sum, total) = (separation_sum + separation * weight, total + weight);
    }
    let scale = total.inverse_or_zero();
    (position_sum * scale, separation_sum * scale)
}

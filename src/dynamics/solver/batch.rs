//! A register's worth of contacts, and the passes over it. All of this is arithmetic on values already gathered.

use super::bodies::{InverseMass, Twist, join, split};
use super::frame::Frame;
use super::friction::Friction;
use super::normal::{NormalPass, Normals};
use super::softness::Softness;
use crate::collision::{MAX_POINTS, Point};
use crate::dynamics::{Contact, Link, Tuning};
use crate::lanes::{Lanes, MAX_WIDTH, Row};
use crate::math::{Vec3, Vector};
use crate::settings::Timing;
use crate::tolerances::{BOUNCE_SPEED, RECYCLE_AGEING, RECYCLE_TURN_WEIGHT, SLEEP_SPEED, SLOP};

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Batch<L> {
    pub frame: Frame<L>,
    softness: Softness<L>,
    /// 0 in the tick of an impact, and else 1. An impact's friction does not come again, and applying it again would
    /// add energy, since it is not taken back until after the bodies have moved.
    is_steady: L,
    normals: Normals<L>,
    friction: Friction<L>,
    restitution: L,
    /// The relative acceleration along the normal that gravity gives.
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
            is_steady: zero,
            restitution: zero,
            fall: zero,
            approach: Twist::splat(zero),
        }
    }

    /// No lane's contact has more than `count` points. Each mass comes with its body's share of gravity. There are
    /// `tunings` only if some lane has one; a lane that has none gets the same bits either way.
    #[inline(always)]
    pub fn prepare(
        &mut self,
        zero: L,
        lanes: &[(&Contact, &Link); MAX_WIDTH],
        count: usize,
        [(mass_a, gravity_a), (mass_b, gravity_b)]: [(InverseMass<L>, L); 2],
        tunings: Option<&[Tuning]>,
        timing: &Timing,
    ) {
        let mut rows = [[0.0; 8]; MAX_WIDTH];
        macro_rules! gather {
            (|$contact:pat_param, $link:pat_param| $row:expr) => {{
                for (row, &($contact, $link)) in rows[..L::WIDTH].iter_mut().zip(lanes) {
                    *row = $row;
                }
                zero.columns(&rows)
            }};
        }
        let [nx, ny, nz, friction, fx, fy, fz, restitution] =
            gather!(|c, _| join(c.normal, c.friction, c.friction_impulse, c.restitution));
        let [cx, cy, cz, _, i0, i1, i2, i3] = gather!(|c, _| {
            let [first, second, third, fourth] = c.impulses;
            join(c.couple_impulse, c.drift, Vec3::new(first, second, third), fourth)
        });
        let [ox, oy, oz, stiffening, used, closing_speed, ..] = gather!(|_, link| join(
            link.offset,
            link.stiffening,
            Vec3::new(link.point_count.into(), link.closing_speed, 0.0),
            0.0
        ));
        let mut points = [(Vector::splat(zero), zero); MAX_POINTS];
        for pair in 0..count.div_ceil(2) {
            let [a, b, c, d, e, f, g, h] = gather!(|c, _| {
                let (first, second) = (c.points[2 * pair], c.points[2 * pair + 1]);
                join(first.position, first.separation, second.position, second.separation)
            });
            (points[2 * pair], points[2 * pair + 1]) = (Vector::split([a, b, c, d]), Vector::split([e, f, g, h]));
        }

        let (normal, (centre, separation)) = (Vector::new(nx, ny, nz), centre(&points[..count], used));
        let mut tangent = normal.perpendicular();
        self.frame.normal = normal;
        self.frame.levers = [centre, centre - normal * separation - Vector::new(ox, oy, oz)];
        self.frame.masses = [mass_a, mass_b];
        let mut extras = None;
        if let Some(tunings) = tunings {
            macro_rules! gather_tuning {
                (|$tuning:ident| $row:expr) => {
                    gather!(|_, link| {
                        let $tuning = link.tuning.map_or(&Tuning::NEUTRAL, |index| &tunings[index as usize]);
                        $row
                    })
                };
            }
            let [sx, sy, sz, ratio, gx, gy, gz, rolling] =
                gather_tuning!(|t| join(t.slip, t.grip_ratio, t.grip, t.rolling_resistance));
            let [ax, ay, az, scale_a, bx, by, bz, scale_b] =
                gather_tuning!(|t| join(t.mobility[0], t.mass_scales[0], t.mobility[1], t.mass_scales[1]));
            let [spinning, ..] = gather_tuning!(|t| [t.spinning_resistance; 8]);
            self.frame.masses =
                [mass_a.scaled(Vector::new(ax, ay, az), scale_a), mass_b.scaled(Vector::new(bx, by, bz), scale_b)];
            tangent = Vector::select(ratio.below(zero.constant(1.0)), Vector::new(gx, gy, gz), tangent);
            extras = Some((Vector::new(sx, sy, sz), ratio, rolling, spinning));
        }
        self.frame.tangents = [tangent, normal.cross(tangent)];

        self.softness = Softness::of_contact(stiffening, timing.substep);
        let response = self.normals.prepare(&self.frame, count);
        let impulses = [i0, i1, i2, i3];
        for (index, &(position, separation)) in points[..self.normals.count].iter().enumerate() {
            let is_used = zero.constant(index as f32).below(used);
            self.normals.prepare_point(
                index,
                &self.frame,
                &response,
                is_used,
                (position - centre, separation),
                impulses[index],
            );
        }
        let couple = Vector::new(cx, cy, cz);
        self.friction.prepare(&self.frame, friction, Vector::new(fx, fy, fz), couple);
        if let Some((slip, ratio, rolling, spinning)) = extras {
            // The least mass against rocking about any tangent, or a little less.
            let rolling_mass =
                (response.diagonal.y.greater(response.diagonal.z) + response.mixed.x.magnitude()).inverse_or_zero();
            self.friction.tune(&self.frame, slip, ratio, [rolling, spinning], rolling_mass, couple);
        }
        let gravity = Vector::new(
            zero.constant(timing.gravity.x),
            zero.constant(timing.gravity.y),
            zero.constant(timing.gravity.z),
        );
        self.fall = gravity.dot(normal) * (gravity_a - gravity_b);
        self.restitution = restitution;
        self.is_steady = L::select(closing_speed.below(zero.constant(BOUNCE_SPEED)), zero.constant(1.0), zero);
    }

    #[inline(always)]
    pub fn note_approach(&mut self, velocities: &[Twist<L>; 2]) {
        self.approach = self.frame.relative(velocities);
    }

    #[inline(always)]
    pub fn warm_start(&mut self, velocities: &mut [Twist<L>; 2]) {
        self.friction.keep(self.is_steady);
        let (normal, friction) = (self.normals.warm_start(&self.frame), self.friction.impulse(&self.frame));
        self.frame.apply(
            &Twist { linear: normal.linear + friction.linear, angular: normal.angular + friction.angular },
            velocities,
        );
    }

    /// Pushes overlaps out. Friction waits for [`Self::relax`], where it sees no velocity that is only a bias.
    #[inline(always)]
    pub fn solve(&mut self, velocities: &mut [Twist<L>; 2], timing: &Timing) {
        let impulse =
            self.normals.solve(&self.frame, &self.frame.relative(velocities), NormalPass::Push(&self.softness), timing);
        self.frame.apply(&impulse, velocities);
    }

    /// Takes the push back out of the velocities, now that it has moved the bodies.
    #[inline(always)]
    pub fn relax(
        &mut self,
        velocities: &mut [Twist<L>; 2],
        displacements: &[Twist<L>; 2],
        horizon: f32,
        timing: &Timing,
    ) {
        self.normals.follow(&self.frame, &self.frame.relative(displacements));
        let impulse =
            self.normals.solve(&self.frame, &self.frame.relative(velocities), NormalPass::Relax { horizon }, timing);
        self.normals.end_substep();
        self.frame.apply(&impulse, velocities);
        let impulse = self.friction.solve(&self.frame, &self.frame.relative(velocities), self.normals.load());
        self.frame.apply(&impulse, velocities);
    }

    #[inline(always)]
    pub fn bounce(&mut self, velocities: &mut [Twist<L>; 2], timing: &Timing) {
        let after = self.frame.relative(velocities);
        let impulse = self.normals.bounce(&self.frame, [&self.approach, &after], self.restitution, self.fall, timing);
        self.frame.apply(&impulse, velocities);
    }

    /// Hands `write` each lane's result. `moved` holds each body's displacement and swing.
    #[inline(always)]
    pub fn finish(&mut self, zero: L, moved: [(Twist<L>, L); 2], mut write: impl FnMut(usize, Outcome<'_>)) {
        let [(a, swing_a), (b, swing_b)] = moved;
        let turning = a.angular.length() * swing_a + b.angular.length() * swing_b;
        let drift = (a.linear - b.linear).length()
            + turning * zero.constant(RECYCLE_TURN_WEIGHT)
            + zero.constant(RECYCLE_AGEING);
        let (mut points, mut totals) = ([zero; 8], [zero; 8]);
        for (index, row) in self.normals.points[..self.normals.count].iter().enumerate() {
            (points[index], points[MAX_POINTS + index]) = (row.impulse.flushed(), row.separation.flushed());
            totals[index] = row.total_impulse.greater(zero).flushed();
        }
        self.friction.keep(self.is_steady);
        let friction = self.friction.impulse(&self.frame);
        let friction = join(
            friction.linear.flushed(),
            drift.lesser(zero.constant(Contact::STALE)),
            friction.angular.flushed(),
            zero,
        );
        let mut rows = [[[0.0; 8]; MAX_WIDTH]; 3];
        for (columns, rows) in [points, totals, friction].iter().zip(&mut rows) {
            L::rows(columns, rows);
        }
        let [points, totals, friction] = &rows;
        for (lane, ((points, totals), friction)) in points[..L::WIDTH].iter().zip(totals).zip(friction).enumerate() {
            write(lane, Outcome { points, totals, friction });
        }
    }
}

/// One contact's result.
pub(super) struct Outcome<'a> {
    /// The impulses, then the separations.
    points: &'a Row,
    /// The impulses of the whole tick.
    totals: &'a Row,
    /// The friction's impulse, the drift, and the friction's couple.
    friction: &'a Row,
}

impl Outcome<'_> {
    /// Updates the contact, and says whether it has begun to touch or has hit.
    #[inline(always)]
    pub fn store(&self, contact: &mut Contact, link: &Link, timing: &Timing) -> bool {
        let (friction, drift) = split(*self.friction);
        (contact.friction_impulse, contact.couple_impulse) = (friction.linear, friction.angular);
        contact.drift += drift;
        let (mut presses, mut is_near) = (false, false);
        for (index, Point { separation, .. }) in contact.points.iter_mut().enumerate() {
            let is_used = index < usize::from(contact.point_count);
            (contact.impulses[index], contact.total_impulses[index]) = (self.points[index], self.totals[index]);
            *separation = if is_used { self.points[MAX_POINTS + index] } else { 0.0 };
            presses |= self.totals[index] > 0.0;
            is_near |= is_used & (*separation < SLOP);
        }
        // A body that is about to land begins in the tick that has its impulse.
        let touches = presses | (is_near & (link.closing_speed < SLEEP_SPEED));
        (touches & !contact.is_touching) | (presses & (link.closing_speed > timing.hit_speed))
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

//! The few quantities that all joints are made of, each with its gradient, for one joint or a register of them.

use crate::math::{Matrix, Quaternion, Real, Vector, quick};

/// The direction of a shorter vector, in metres, is rounding.
const LEAST_LENGTH: f32 = 1e-6;

/// Near half a turn of swing, twist and the swing's direction lose their meaning. Their gradients stop growing here.
const LEAST_DIVISOR: f32 = 0.02;
/// Gears whose anchors are nearer than this, in metres, do not lean on each other.
const LEAST_GEAR_SPACING: f32 = 0.02;

/// A number that follows from how two frames lie. An index is that of a frame's x, y or z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Measure {
    /// The gap between the anchors, along an axis of the world.
    Gap(u8),
    /// That gap along an axis of the first frame.
    Slide(u8),
    /// Its length, less the joint's own.
    Span,
    /// The first rope of a pulley plus the ratio times the second, less the joint's length.
    Rope,
    /// The rotation from the target to the second frame, as a vector in that frame.
    Turn(u8),
    /// The sine of the angle between the two frames' `axis`, as a vector in the first.
    Tilt { axis: u8, about: u8 },
    /// That angle itself.
    Swing { axis: u8, about: u8 },
    /// How far the swing of x is beyond an ellipse.
    Cone,
    /// The turn about an axis that is left when its swing is undone.
    Twist(u8),
    /// How far an axis of the first frame and an earlier one of the second are from square, about the third.
    Square { first: u8, second: u8 },
    /// The turn about the first frame's `axis` that its `pointer` needs to reach the second's.
    Lead { axis: u8, pointer: u8 },
    /// The same about the second frame's.
    Trail { axis: u8, pointer: u8 },
    /// All turning so far about an axis of the first frame.
    Spin(u8),
    /// All of the first frame's turning about its x, plus the ratio times the second's.
    Gear,
    /// All of the first frame's travel along its x, less the ratio times the second's turning about its own.
    Rack,
}

/// How a measure changes with the velocities of the two bodies: a row of the Jacobian.
#[derive(Clone, Copy)]
pub(crate) struct Gradient<T> {
    pub linear: [Vector<T>; 2],
    pub angular: [Vector<T>; 2],
}

/// How two frames lie, in the world's orientation.
pub(crate) struct Pose<T> {
    pub frames: [Quaternion<T>; 2],
    pub axes: [[Vector<T>; 3]; 2],
    /// From each body's centre to its anchor.
    pub levers: [Vector<T>; 2],
    pub gap: Vector<T>,
    pub ropes: [Vector<T>; 2],
    /// The joint's [constants](super::recipe::Recipe::constants).
    constants: [T; 8],
    /// The three [`Measure::Turn`]s, once one has been read.
    turn: Option<Vector<T>>,
}

impl Measure {
    /// Whether the gradient has no linear part.
    #[inline(always)]
    pub fn is_angular(self) -> bool {
        !matches!(self, Self::Gap(_) | Self::Slide(_) | Self::Span | Self::Rope | Self::Gear | Self::Rack)
    }

    /// Which of the joint's remembered angles it is, if poses alone do not tell it.
    #[inline(always)]
    pub fn memory(self) -> Option<usize> {
        match self {
            Self::Twist(axis) | Self::Lead { axis, .. } | Self::Trail { axis, .. } | Self::Spin(axis) => {
                Some(axis.into())
            }
            Self::Gear | Self::Rack => Some(0),
            _ => None,
        }
    }

    /// The value, given what the pose says and what the motion since the last reading has made of the remembered one.
    #[inline(always)]
    pub fn reconcile<T: Real>(self, read: T, reckoned: T) -> T {
        if matches!(self, Self::Spin(_) | Self::Gear | Self::Rack) { reckoned } else { quick::unwrap(read, reckoned) }
    }
}

impl<T: Real> Pose<T> {
    #[inline(always)]
    pub fn new(
        frames: [Quaternion<T>; 2],
        levers: [Vector<T>; 2],
        gap: Vector<T>,
        ropes: [Vector<T>; 2],
        constants: [T; 8],
    ) -> Self {
        let axes = [Matrix::from_rotation(frames[0]).0, Matrix::from_rotation(frames[1]).0];
        Self { frames, axes, levers, gap, ropes, constants, turn: None }
    }

    /// A measure's value and gradient. An angle is within half a turn of zero, and a running total is zero.
    #[inline(always)]
    pub fn read(&mut self, measure: Measure) -> (T, Gradient<T>) {
        let [.., ratio, _, length, _] = self.constants;
        let (zero, one) = (ratio.constant(0.0), ratio.constant(1.0));
        let (levers, gap) = (self.levers, self.gap);
        match measure {
            Measure::Gap(axis) => {
                let mut direction = Vector::splat(zero);
                direction[axis.into()] = one;
                (gap[axis.into()], pull([-direction, direction], levers))
            }
            Measure::Slide(axis) => (gap.dot(self.first(axis)), self.slide(axis)),
            Measure::Span => {
                let (span, direction) = polar(gap, self.first(0));
                (span - length, pull([-direction, direction], levers))
            }
            Measure::Rope => {
                let (first, second) = (polar(self.ropes[0], self.first(0)), polar(self.ropes[1], self.first(0)));
                (first.0 + second.0 * ratio - length, pull([first.1, second.1 * ratio], levers))
            }
            Measure::Turn(axis) => (self.turn()[axis.into()], couple(self.second(axis))),
            Measure::Tilt { axis, about } => {
                (self.first(axis).cross(self.second(axis)).dot(self.first(about)), couple(self.first(about)))
            }
            Measure::Swing { axis, about } => self.swing(axis, Some(about)),
            Measure::Cone => self.swing(0, None),
            Measure::Square { first, second } => {
                let (cosine, about) = polar(self.second(second).cross(self.first(first)), self.first(second));
                let (angle, sign) = (
                    quick::atan2(self.first(first).dot(self.second(second)), cosine),
                    if first - second == 2 { -one } else { one },
                );
                (angle * sign, couple(about * sign))
            }
            Measure::Twist(_) | Measure::Lead { .. } | Measure::Trail { .. } => self.angle(measure),
            Measure::Spin(axis) => (zero, couple(self.first(axis))),
            Measure::Gear => {
                // Teeth press the two apart across the line between them. That balances the torques, so that a
                // gearbox turns with whatever carries it.
                let angular = [self.first(0), self.second(0) * ratio];
                let spacing = gap.length_squared().greater(zero.constant(LEAST_GEAR_SPACING * LEAST_GEAR_SPACING));
                let force = gap.cross(angular[0] + angular[1]) / spacing;
                let teeth = pull([-force, force], levers);
                (zero, Gradient { angular: [teeth.angular[0] + angular[0], teeth.angular[1] + angular[1]], ..teeth })
            }
            Measure::Rack => {
                let (slide, roll) = (self.slide(0), self.second(0) * ratio);
                (zero, Gradient { angular: [slide.angular[0] - roll, slide.angular[1] + roll], ..slide })
            }
        }
    }

    #[inline(always)]
    fn first(&self, axis: u8) -> Vector<T> {
        self.axes[0][usize::from(axis)]
    }

    #[inline(always)]
    fn second(&self, axis: u8) -> Vector<T> {
        self.axes[1][usize::from(axis)]
    }

    /// The direction turns with the first body, so that body is held at the second's anchor.
    #[inline(always)]
    fn slide(&self, axis: u8) -> Gradient<T> {
        pull([-self.first(axis), self.first(axis)], [self.levers[0] + self.gap, self.levers[1]])
    }

    #[inline(always)]
    fn turn(&mut self) -> Vector<T> {
        if let Some(turn) = self.turn {
            return turn;
        }
        let [x, y, z, w, ..] = self.constants;
        let error = (self.frames[0] * Quaternion::from_xyzw(x, y, z, w)).inverse() * self.frames[1];
        let sine = error.vector().length();
        let scale = quick::atan2(sine, error.w.magnitude()) * sine.inverse_or_zero();
        *self.turn.insert(error.vector() * T::select(error.w.below(w.constant(0.0)), -(scale + scale), scale + scale))
    }

    #[inline(always)]
    fn angle(&self, measure: Measure) -> (T, Gradient<T>) {
        let (sine, cosine, about) = match measure {
            Measure::Lead { axis, pointer } | Measure::Trail { axis, pointer } => {
                let about = if let Measure::Lead { .. } = measure { self.first(axis) } else { self.second(axis) };
                let (from, to) = (self.first(pointer), self.second(pointer));
                (from.cross(to).dot(about), from.dot(to), about)
            }
            _ => {
                let axis = measure.memory().unwrap_or(0) as u8;
                let ([a, b], u, v) = ([self.first(axis), self.second(axis)], (axis + 1) % 3, (axis + 2) % 3);
                let divisor = (a.dot(b) + a.x.constant(1.0)).greater(a.x.constant(LEAST_DIVISOR));
                (
                    self.second(u).dot(self.first(v)) - self.second(v).dot(self.first(u)),
                    self.second(u).dot(self.first(u)) + self.second(v).dot(self.first(v)),
                    (a + b) / divisor,
                )
            }
        };
        (quick::atan2(sine, cosine), couple(about))
    }

    /// The swing `θ n` of an axis, along another axis or else along the outward normal of the cone.
    #[inline(always)]
    fn swing(&self, axis: u8, about: Option<u8>) -> (T, Gradient<T>) {
        let (from, to) = (self.first(axis), self.second(axis));
        let ((sine, radial), cosine) = (polar(from.cross(to), self.first((axis + 1) % 3)), from.dot(to));
        let (angle, one) = (quick::atan2(sine, cosine), sine.constant(1.0));
        let (value, along) = if let Some(about) = about {
            (radial.dot(self.first(about)) * angle, self.first(about))
        } else {
            // The ellipse is ρ = 1, where ρ = θ · `reach`. Its distance is (ρ − 1) / |∇ρ|, to first order.
            let [.., over_y, over_z, _, _] = self.constants;
            let (y, z) = (radial.dot(self.first(1)) * over_y, radial.dot(self.first(2)) * over_z);
            let reach = (y * y + z * z).root();
            let (slope, outward) = polar(self.first(1) * (y * over_y) + self.first(2) * (z * over_z), radial);
            ((angle * reach - one) * reach * slope.inverse_or_zero(), outward)
        };
        // θ changes with the spin about n, and n with the spin about the second axis crossed with n.
        let floor = one.constant(LEAST_DIVISOR);
        let stretch = T::select(angle.below(floor), one, angle / sine.greater(floor));
        (value, couple(radial * along.dot(radial) + to.cross(radial) * (along.dot(from.cross(radial)) * stretch)))
    }
}

/// A vector's length, and its direction or else `fallback`.
#[inline(always)]
fn polar<T: Real>(vector: Vector<T>, fallback: Vector<T>) -> (T, Vector<T>) {
    let length = vector.length();
    (length, Vector::select(length.constant(LEAST_LENGTH).below(length), vector / length, fallback))
}

/// A force on each body, at a lever from its centre.
#[inline(always)]
fn pull<T: Real>(linear: [Vector<T>; 2], levers: [Vector<T>; 2]) -> Gradient<T> {
    Gradient { linear, angular: [levers[0].cross(linear[0]), levers[1].cross(linear[1])] }
}

/// A torque on the second body, and its opposite on the first.
#[inline(always)]
fn couple<T: Real>(about: Vector<T>) -> Gradient<T> {
    Gradient { linear: [Vector::splat(about.x.constant(0.0)); 2], angular: [-about, about] }
}

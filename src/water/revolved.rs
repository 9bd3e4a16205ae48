//! The wet part of a solid of revolution, as a sum of discs along its y axis.
//!
//! Each disc's wet segment has a closed form. Gauss's rule sums them, between the heights at which the waterline meets
//! the rim, so that nothing that it sums has a kink.

use std::f64::consts::PI;

use arrayvec::ArrayVec;

use super::displacement::{Displacement, Under};
use crate::geometry::Geometry;
use crate::math::{DVec3, Real, wide_atan2};

/// The places and weights of Gauss's rule of six points on -1 to 1, each for both signs.
const GAUSS: [[f64; 2]; 3] = [
    [0.238_619_186_083_196_9, 0.467_913_934_572_691],
    [0.661_209_386_466_264_5, 0.360_761_573_048_138_6],
    [0.932_469_514_203_152, 0.171_324_492_379_170_4],
];
/// The axis counts as tilted by at least this sine. Upright, the whole cut would lie in one disc.
const LEAST_TILT: f64 = 1e-8;

/// A slice of a ball or a cone, in which the square of the radius is a quadratic in y.
pub(super) struct Zone {
    span: [f64; 2],
    /// From the constant term up.
    square: [f64; 3],
}

impl Zone {
    fn of_ball([radius, centre]: [f64; 2], span: [f64; 2]) -> Self {
        Self { span, square: [radius * radius - centre * centre, 2.0 * centre, -1.0] }
    }

    /// Each end is a radius and a height.
    fn of_cone([[bottom, low], [top, high]]: [[f64; 2]; 2]) -> Self {
        let slope = (top - bottom) * (high - low).inverse_or_zero();
        let middle = bottom - slope * low;
        Self { span: [low, high], square: [middle * middle, 2.0 * middle * slope, slope * slope] }
    }

    pub fn add_to(&self, sum: &mut Displacement, Under { normal, height }: Under) {
        let level = DVec3 { y: 0.0, ..normal };
        let outward = if level.length() > LEAST_TILT { level.normalize_or_zero() } else { DVec3::new(1.0, 0.0, 0.0) };
        let (tilt, along) = (level.length().greater(LEAST_TILT), DVec3::new(-outward.z, 0.0, outward.x));
        let ([low, high], [c0, c1, c2]) = (self.span, self.square);

        // The waterline meets the rim where `(height − normal.y · y)² = tilt² · radius²`.
        let (a, b) = (normal.y * normal.y - tilt * tilt * c2, height * normal.y + 0.5 * tilt * tilt * c1);
        let spread = height * (height * c2 + normal.y * c1)
            + normal.y * normal.y * c0
            + tilt * tilt * (0.25 * c1 * c1 - c0 * c2);
        let far = b + (tilt * spread.greater(0.0).root()).copysign(b);
        let [one, other] = [far / a, (height * height - tilt * tilt * c0) / far].map(|root| root.within(low, high));

        let bounds = [low, one.lesser(other), one.greater(other), high];
        for pair in bounds.windows(2).filter(|pair| pair[0] < pair[1]) {
            let (middle, half) = (0.5 * (pair[0] + pair[1]), 0.5 * (pair[1] - pair[0]));
            for (place, weight) in GAUSS.into_iter().flat_map(|[place, weight]| [(-place, weight), (place, weight)]) {
                let (y, thickness) = (middle + half * place, half * weight);
                let (square, axis) = ((c0 + y * (c1 + y * c2)).greater(0.0), DVec3::new(0.0, y, 0.0));
                let cut = (height - normal.y * y) / tilt;
                let chord = (square - cut * cut).greater(0.0).root();
                let area = match chord > 0.0 {
                    true => square * wide_atan2(chord, -cut) + cut * chord,
                    false if cut > 0.0 => PI * square,
                    false => continue,
                };
                sum.volume += area * thickness;
                sum.moment += (axis * area - outward * (2.0 / 3.0 * chord * chord * chord)) * thickness;
                let spokes =
                    [-1.0, 1.0].map(|side| along * (side * chord / 3.0.root())).into_iter().filter(|_| chord > 0.0);
                sum.waterline.extend(spokes.map(|spoke| (axis + outward * cut + spoke, chord * thickness / tilt)));
            }
        }
    }
}

/// None, unless the shape is a capsule or a cone of some kind.
pub(super) fn zones(geometry: &Geometry) -> ArrayVec<Zone, 3> {
    let (balls, sine) = match geometry {
        Geometry::Capsule(capsule) => ([-1.0, 1.0].map(|end| (capsule.radius, end * capsule.half_height)), 0.0),
        Geometry::TaperedCapsule(capsule) => (capsule.balls(), f64::from(capsule.taper())),
        Geometry::Cone(cone) => {
            let ends = [[cone.bottom_radius, -cone.half_height], [cone.top_radius, cone.half_height]];
            return ArrayVec::from_iter([Zone::of_cone(ends.map(|end| end.map(f64::from)))]);
        }
        _ => return ArrayVec::new(),
    };
    let balls @ [bottom, top] = balls.map(|(radius, centre)| [f64::from(radius), f64::from(centre)]);
    let seams = balls.map(|[radius, centre]| [radius * (1.0 - sine * sine).root(), centre + radius * sine]);
    ArrayVec::from([
        Zone::of_ball(bottom, [bottom[1] - bottom[0], seams[0][1]]),
        Zone::of_cone(seams),
        Zone::of_ball(top, [seams[1][1], top[1] + top[0]]),
    ])
}

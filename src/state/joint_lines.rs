//! A joint as lines: its frames, what ties them together, and its limits.

use std::f32::consts::TAU;

use super::Joint;
use crate::joint::{Law, Measure, Pose, Terms};
use crate::math::{self, Position, Quat, Real, Vec3};

/// The length of a frame's x, and the radius of arcs and cones, in metres. Its y and z are shorter.
const SIZE: f32 = 0.2;
/// The segments of an arc or a rim.
const SEGMENTS: u8 = 24;
/// A limit that is further than this, in metres, is open.
const FURTHEST: f32 = 1e5;

impl Joint<'_> {
    pub(super) fn lines(&self, line: &mut dyn FnMut(Position, Position)) {
        let (pose, anchors, recipe) = (self.pose(), self.anchors(), &self.definition.recipe);
        for (anchor, axes) in anchors.into_iter().zip(pose.axes) {
            axes.into_iter()
                .zip([1.0, 0.5, 0.25])
                .for_each(|(axis, share)| line(anchor, anchor + axis * (share * SIZE)));
        }
        let way = recipe.wheels.map_or(anchors.to_vec(), |[first, second]| vec![anchors[0], first, second, anchors[1]]);
        way.windows(2).filter(|ends| ends[0] != ends[1]).for_each(|ends| line(ends[0], ends[1]));

        let laws = recipe.layout.laws.iter().zip(&recipe.terms);
        for (&(_, axis), &terms) in laws.filter(|((law, _), _)| matches!(law, Law::Stop | Law::SoftStop)) {
            let points =
                outline(recipe.layout.measures[usize::from(axis)], Terms::from_row(terms), &pose, recipe.constants);
            points.windows(2).for_each(|ends| line(anchors[0] + ends[0], anchors[0] + ends[1]));
        }
    }
}

/// A path that shows a measure's limits, from the first anchor.
fn outline(measure: Measure, terms: Terms<f32>, pose: &Pose<f32>, constants: [f32; 8]) -> Vec<Vec3> {
    let ([first, second], [min, max]) = (pose.axes, terms.range);
    let [.., over_y, over_z, length, _] = constants;
    let shares = (0..=SEGMENTS).map(|segment| f32::from(segment) / f32::from(SEGMENTS));
    let fan = |about: Vec3, pointer: Vec3| {
        let from = if min < -FURTHEST { max.lesser(FURTHEST) - TAU } else { min };
        let turned =
            |share: f32| Quat::from_axis_angle(about, from + share * (max - from).lesser(TAU)) * pointer * SIZE;
        [Vec3::ZERO].into_iter().chain(shares.clone().map(turned)).chain([Vec3::ZERO]).collect()
    };
    // A bar with a tick at each end that is closed.
    let bar = |along: Vec3, zero: f32| {
        let (tick, ends) =
            (along.perpendicular() * (0.25 * SIZE), [min, max].into_iter().filter(|end| end.abs() <= FURTHEST));
        ends.map(|end| along * (zero + end)).flat_map(|end| [end, end + tick, end - tick, end]).collect()
    };
    let of = |axes: [Vec3; 3], axis: u8| axes[usize::from(axis % 3)];
    match measure {
        Measure::Slide(axis) => bar(of(first, axis), 0.0),
        Measure::Span => bar(pose.gap.normalize_or_zero(), length),
        Measure::Twist(axis) => fan(of(first, axis), of(first, axis + 1)),
        Measure::Lead { axis, pointer } | Measure::Swing { about: axis, axis: pointer } => {
            fan(of(first, axis), of(first, pointer))
        }
        Measure::Trail { axis, pointer } => fan(of(second, axis), of(first, pointer)),
        Measure::Square { first: axis, second: pointer } => fan(of(first, 3 - axis - pointer), of(first, pointer)),
        Measure::Cone => {
            let rim = shares.clone().map(|share| math::sin_cos(share * TAU));
            let rim = rim.map(|(z, y)| {
                Quat::from_scaled_axis(first[1] * (y / over_y) + first[2] * (z / over_z)) * first[0] * SIZE
            });
            let spoke = |(index, point): (usize, Vec3)| {
                if index % 6 == 3 { vec![point, Vec3::ZERO, point] } else { vec![point] }
            };
            rim.enumerate().flat_map(spoke).collect()
        }
        _ => Vec::new(),
    }
}

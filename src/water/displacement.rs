//! The part of a convex shape that is under a plane, in the shape's own frame.

use std::f64::consts::PI;

use smallvec::SmallVec;

use super::revolved;
use crate::geometry::{Block, Geometry, Polytope};
use crate::math::{DVec3, Real};

/// All that has `normal · p < height`.
#[derive(Clone, Copy)]
pub(super) struct Under {
    pub normal: DVec3,
    pub height: f64,
}

#[derive(Default)]
pub(super) struct Displacement {
    pub volume: f64,
    /// The volume times its centre.
    pub moment: DVec3,
    /// Points with areas, over which a sum of any quadratic is its integral over the cut.
    pub waterline: SmallVec<[(DVec3, f64); 24]>,
}

impl Displacement {
    /// Nothing, for a shape that has no inside.
    pub fn of(geometry: &Geometry, under: Under) -> Self {
        let mut sum = Self::default();
        match geometry {
            Geometry::Sphere(sphere) => sum.add_ball(sphere.radius.into(), under),
            Geometry::Cuboid(cuboid) => sum.add_polytope(Block::new(-cuboid.half, cuboid.half).polytope(), under),
            Geometry::Hull(hull) => sum.add_polytope(hull.polytope(), under),
            _ => revolved::zones(geometry).iter().for_each(|zone| zone.add_to(&mut sum, under)),
        }
        sum
    }

    fn add_ball(&mut self, radius: f64, Under { normal, height }: Under) {
        let depth = (radius + height).within(0.0, 2.0 * radius);
        let rim_squared = depth * (2.0 * radius - depth);
        self.volume += PI * depth * depth * (radius - depth / 3.0);
        self.moment -= normal * (0.25 * PI * rim_squared * rim_squared);
        if rim_squared > 0.0 {
            let across = normal.perpendicular() * (0.5 * rim_squared).root();
            let spokes = [across, -across, normal.cross(across), across.cross(normal)];
            self.waterline.extend(spokes.map(|spoke| (normal * height + spoke, 0.25 * PI * rim_squared)));
        }
    }

    /// Each face's wet part is the base of a pyramid whose tip is in the plane, so the cut itself adds no volume.
    fn add_polytope(&mut self, polytope: Polytope<'_>, Under { normal, height }: Under) {
        let first = polytope.vertices[0].widen();
        let tip = first - normal * (normal.dot(first) - height);
        let mut wet: SmallVec<[DVec3; 16]> = SmallVec::new();
        for outline in (0..polytope.planes.len()).map(|face| polytope.outline(face)) {
            let corner = |place: usize| polytope.vertices[usize::from(outline[place % outline.len()])].widen() - tip;
            let (mut exit, mut entry) = (None, None);
            wet.clear();
            for (from, to) in (0..outline.len()).map(|place| (corner(place), corner(place + 1))) {
                let (start, end) = (normal.dot(from), normal.dot(to));
                wet.extend((start < 0.0).then_some(from));
                if (start < 0.0) != (end < 0.0) {
                    let crossing = from.lerp(to, start / (start - end));
                    *(if start < 0.0 { &mut exit } else { &mut entry }) = Some(crossing);
                    wet.push(crossing);
                }
            }
            for pair in wet.windows(2).skip(1) {
                let volume = wet[0].dot(pair[0].cross(pair[1])) / 6.0;
                self.volume += volume;
                self.moment += (tip + (wet[0] + pair[0] + pair[1]) * 0.25) * volume;
            }
            if let Some((exit, entry)) = exit.zip(entry) {
                let third = entry.cross(exit).dot(normal) / 6.0;
                self.waterline.extend([entry, exit, entry + exit].map(|twice| (tip + twice * 0.5, third)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::math::{Quat, Random};
    use crate::proximity::{Placed, closest_to_point};

    fn shapes() -> [Shape; 8] {
        let wedge = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.7, 0.0], [0.0, 0.0, 0.9], [0.8, 0.5, 0.7]];
        let shapes = [
            Shape::sphere(0.7),
            Shape::cuboid([1.0, 0.6, 1.8]),
            Shape::hull(wedge),
            Shape::capsule(0.4, 1.9),
            Shape::tapered_capsule(0.6, 0.2, 1.8),
            Shape::cylinder(0.5, 1.5),
            Shape::cone(0.8, 1.4),
            Shape::tapered_cylinder(0.3, 0.7, 1.0),
        ];
        shapes.map(Result::unwrap)
    }

    fn cuts() -> impl Iterator<Item = Under> {
        let mut random = Random::new(4);
        let axes = [[0.0, 1.0, 0.0], [0.0, -1.0, 0.0], [1.0, 0.0, 0.0]].map(|[x, y, z]| DVec3::new(x, y, z));
        let others: Vec<_> = (0..9).map(|_| random.unit_vector().widen().normalize_or_zero()).collect();
        axes.into_iter().chain(others).flat_map(|normal| [-0.27, 0.01, 0.33].map(|height| Under { normal, height }))
    }

    #[test]
    fn volume_and_centre_are_those_of_the_points_that_are_inside_and_under() {
        let mut random = Random::new(5);
        for shape in shapes() {
            let placed = Placed::new(shape.geometry(), DVec3::splat(0.0), Quat::IDENTITY);
            let points = (0..60_000).map(|_| [0; 3].map(|_| f64::from(random.range(-1.0..1.0_f32))));
            let points = points.map(|[x, y, z]| DVec3::new(x, y, z));
            let inside: Vec<_> = points.filter(|&point| closest_to_point(point, &placed, 0.0).is_some()).collect();
            for under in cuts() {
                let wet = inside.iter().filter(|point| under.normal.dot(**point) < under.height);
                let (count, sum) =
                    wet.fold((0.0, DVec3::splat(0.0)), |(count, sum), &point| (count + 1.0, sum + point));
                let found = Displacement::of(shape.geometry(), under);
                assert!((found.volume - count / 7500.0).abs() < 0.04, "{shape:?}: {}", found.volume);
                assert!((found.moment - sum / 7500.0).length() < 0.025, "{shape:?}: {:?}", found.moment);
            }
        }
    }

    #[test]
    fn both_sides_make_the_whole_and_the_waterline_is_the_rate_of_the_volume() {
        for (shape, under) in shapes().iter().flat_map(|shape| cuts().map(move |under| (shape, under))) {
            let at = |normal, height| Displacement::of(shape.geometry(), Under { normal, height });
            let (whole, Under { normal, height }) = (shape.form().mass_properties().unwrap(), under);
            let (low, high) = (at(normal, height), at(-normal, -height));
            assert!((low.volume + high.volume - whole.mass).abs() < 1e-5, "{shape:?}");
            assert!((low.moment + high.moment - whole.centre * whole.mass).length() < 1e-5, "{shape:?}");
            let rate = (at(normal, height + 1e-4).volume - at(normal, height - 1e-4).volume) / 2e-4;
            let area = low.waterline.iter().fold(0.0, |sum, (_, area)| sum + area);
            assert!((area - rate).abs() < 0.01, "{shape:?}: {area} against {rate}");
        }
    }
}

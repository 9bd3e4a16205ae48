//! One convex piece of a collider, and its distance from a capsule's core. All but hulls and curved shapes have a closed
//! form.

use crate::collision::Segment;
use crate::geometry::Geometry;
use crate::math::{DVec3, Matrix};
use crate::proximity::{Guest, Placed};

/// Cores nearer than this, in metres, cross: the direction between them would be rounding.
const CROSSING: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) enum Fragment<'a> {
    /// It is solid from both sides.
    Triangle {
        corners: [DVec3; 3],
        normal: DVec3,
    },
    Block {
        middle: DVec3,
        axes: Matrix<f64>,
        half: DVec3,
    },
    /// A capsule or a sphere.
    Rod {
        core: Segment<f64>,
        radius: f64,
    },
    HalfSpace {
        point: DVec3,
        normal: DVec3,
    },
    Other(Guest<'a>),
}

/// Where a fragment is nearest to a core, or the shortest way out of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub distance: f64,
    /// Out of the fragment.
    pub normal: DVec3,
    /// The plane through it with that normal has all of the fragment behind it.
    pub point: DVec3,
}

impl<'a> Fragment<'a> {
    /// `None` for a surface or an empty shape.
    pub fn solid(shape: &Placed<'a>) -> Option<Self> {
        let (middle, axes) = (shape.position, Matrix::from_rotation(shape.rotation.widen()));
        let rod = |half: f32, radius: f32| {
            let half = axes.0[1] * f64::from(half);
            Self::Rod { core: Segment::between(middle - half, middle + half), radius: radius.into() }
        };
        Some(match shape.geometry {
            Geometry::Cuboid(cuboid) => Self::Block { middle, axes, half: cuboid.half.widen() },
            Geometry::Sphere(sphere) => rod(0.0, sphere.radius),
            Geometry::Capsule(capsule) => rod(capsule.half_height, capsule.radius),
            Geometry::HalfSpace => Self::HalfSpace { point: middle, normal: axes.0[1] },
            _ => Self::Other(Guest::new(shape)?),
        })
    }

    pub fn triangle(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self::Triangle { corners, normal: (b - a).cross(c - a).normalize_or_zero() }
    }

    #[inline]
    pub fn nearest(&self, core: &Segment<f64>) -> Nearest {
        match *self {
            Self::Triangle { corners, normal } => to_triangle(core, corners, normal),
            Self::Block { middle, axes, half } => {
                let back = axes.transpose();
                let local = to_block(&Segment { start: back * (core.start - middle), span: back * core.span }, half);
                Nearest { normal: axes * local.normal, point: middle + axes * local.point, ..local }
            }
            Self::Rod { core: other, radius } => to_rod(core, &other, radius),
            Self::HalfSpace { point, normal } => to_plane(core, point, normal),
            Self::Other(solid) => {
                let closest = solid.nearest_to_segment([core.start, core.end()]);
                Nearest { distance: closest.distance, normal: closest.normal, point: closest.on_b }
            }
        }
    }

    /// The same for a triangle's whole plane, on the side of the core's middle.
    #[inline]
    pub fn nearest_on_face(&self, core: &Segment<f64>) -> Option<Nearest> {
        let Self::Triangle { corners, normal } = *self else { return None };
        Some(to_face(core, corners[0], normal))
    }
}

#[inline]
fn to_plane(core: &Segment<f64>, point: DVec3, normal: DVec3) -> Nearest {
    let lowest = if normal.dot(core.span) < 0.0 { core.end() } else { core.start };
    let distance = normal.dot(lowest - point);
    Nearest { distance, normal, point: lowest - normal * distance }
}

#[inline]
fn to_face(core: &Segment<f64>, point: DVec3, normal: DVec3) -> Nearest {
    to_plane(core, point, if normal.dot(core.at(0.5) - point) < 0.0 { -normal } else { normal })
}

fn to_triangle(core: &Segment<f64>, [a, b, c]: [DVec3; 3], normal: DVec3) -> Nearest {
    let (face, edges) = (to_face(core, a, normal), [[a, b], [b, c], [c, a]].map(|[a, b]| Segment::between(a, b)));
    let is_within = |edge: &Segment<f64>, point: DVec3| edge.span.cross(point - edge.start).dot(normal) >= 0.0;
    let holds = |point: DVec3| edges.iter().all(|edge| is_within(edge, point));
    let crossing = || core.at(normal.dot(a - core.start) / normal.dot(core.span));
    if holds(if face.distance >= 0.0 { face.point } else { crossing() }) {
        return face;
    }
    // The lower end is usually the nearest, and is proved so if the core leads away from there.
    let over = core.start - normal * normal.dot(core.start - a);
    let beyond = edges.iter().filter(|edge| !is_within(edge, over)).map(|edge| edge.at(edge.nearest(core.start)));
    let nearest = beyond.map(|point| (core.start - point, point)).reduce(nearer);
    if let Some(nearest) =
        nearest.filter(|(way, _)| way.dot(core.span) >= 0.0).and_then(|(way, point)| apart(way, point))
    {
        return nearest;
    }
    let on_edges = edges.iter().map(|edge| {
        let (on_core, on_edge) = core.closest_lanes(edge);
        (core.at(on_core) - edge.at(on_edge), edge.at(on_edge))
    });
    // A core that crosses the plane beside the triangle may still end over it.
    let over = [core.start, core.end()].map(|end| (normal * normal.dot(end - a), end - normal * normal.dot(end - a)));
    let on_face = over.into_iter().filter(|&(_, point)| face.distance < 0.0 && holds(point));
    on_edges.chain(on_face).reduce(nearer).and_then(|(way, point)| apart(way, point)).unwrap_or(face)
}

/// Of two ways from a point to a core.
#[inline]
fn nearer(best: (DVec3, DVec3), next: (DVec3, DVec3)) -> (DVec3, DVec3) {
    if next.0.length_squared() < best.0.length_squared() { next } else { best }
}

fn to_rod(core: &Segment<f64>, other: &Segment<f64>, radius: f64) -> Nearest {
    let (on_core, on_other) = core.closest_lanes(other);
    let point = other.at(on_other);
    let cores = apart(core.at(on_core) - point, point).unwrap_or_else(|| {
        let ways = [core.span.cross(other.span), across(core.span), across(other.span), DVec3::new(1.0, 0.0, 0.0)];
        let normal = ways.into_iter().find(|way| way.length() > CROSSING).unwrap_or_default().normalize_or_zero();
        Nearest { distance: 0.0, normal, point }
    });
    Nearest { distance: cores.distance - radius, point: point + cores.normal * radius, ..cores }
}

/// In the block's frame. The slope of the squared distance along the core rises, and is straight between the places at
/// which the core crosses the planes of the faces.
fn to_block(core: &Segment<f64>, half: DVec3) -> Nearest {
    let outside = |t: f64| core.at(t) - core.at(t).max(-half).min(half);
    let slope = |t: f64| (t, outside(t).dot(core.span));
    let (mut before, mut after) = (slope(0.0), slope(1.0));
    let t = if before.1 >= 0.0 {
        0.0
    } else if after.1 <= 0.0 {
        1.0
    } else {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let t = (side * half[axis] - core.start[axis]) / core.span[axis];
            if before.0 < t && t < after.0 {
                let there = slope(t);
                *(if there.1 < 0.0 { &mut before } else { &mut after }) = there;
            }
        }
        before.0 + (after.0 - before.0) * before.1 / (before.1 - after.1)
    };
    apart(outside(t), core.at(t) - outside(t)).unwrap_or_else(|| out_of_block(core, half))
}

/// The shortest way out is along an axis, or across one and the core.
#[cold]
fn out_of_block(core: &Segment<f64>, half: DVec3) -> Nearest {
    let axes = [DVec3::new(0.0, 1.0, 0.0), DVec3::new(1.0, 0.0, 0.0), DVec3::new(0.0, 0.0, 1.0)];
    let ways = axes.into_iter().chain(axes.map(|axis| axis.cross(core.span))).filter(|way| way.length() > CROSSING);
    let normals = ways.map(DVec3::normalize_or_zero).flat_map(|normal| [normal, -normal]);
    let exits = normals.map(|normal| to_plane(core, normal * normal.abs().dot(half), normal));
    exits.reduce(|best, next| if next.distance > best.distance { next } else { best }).expect("there are axes")
}

#[inline]
fn apart(way: DVec3, point: DVec3) -> Option<Nearest> {
    let distance = way.length();
    (distance > CROSSING).then(|| Nearest { distance, normal: way / distance, point })
}

fn across(span: DVec3) -> DVec3 {
    span.cross(if span.x.abs() < span.y.abs() { DVec3::new(1.0, 0.0, 0.0) } else { DVec3::new(0.0, 1.0, 0.0) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;
    use crate::math::{Quat, Random, Real};
    use crate::proximity::penetration;

    #[test]
    fn closed_forms_agree_with_the_general_search() {
        let mut random = Random::new(1);
        let shapes = [Shape::cuboid([2.0, 0.3, 1.0]), Shape::capsule(0.2, 1.5), Shape::sphere(0.4)].map(Result::unwrap);
        for round in 0..4000 {
            let [start, span, a, b, c] = [(); 5].map(|()| (random.unit_vector() * random.range(0.0..2.0_f32)).widen());
            let rotation = Quat::from_scaled_axis(random.unit_vector() * [0.0, 2.0][round % 2]);
            let core = Segment { start, span: [span, DVec3::new(0.0, 1.0, 0.0), DVec3::splat(0.0)][round % 3] };
            for shape in shapes.iter().map(|shape| Placed::new(shape.geometry(), a * 0.2, rotation)) {
                let exact = Fragment::solid(&shape).unwrap().nearest(&core);
                let searched = Fragment::Other(Guest::new(&shape).unwrap()).nearest(&core);
                assert!((exact.distance - searched.distance).abs() < 1e-5, "{round}: {exact:?} {searched:?}");
            }
            let furthest = |points: &[DVec3], way: DVec3| {
                points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap()
            };
            let (ends, corners) = ([core.start, core.end()], [a, b, c]);
            let searched = penetration(&|way| furthest(&ends, way), &|way| furthest(&corners, way), 9.0).unwrap();
            let exact = Fragment::triangle(corners).nearest(&core);
            assert!((exact.distance.greater(0.0) - searched.distance.greater(0.0)).abs() < 1e-6, "{round}: {exact:?}");
        }
    }
}

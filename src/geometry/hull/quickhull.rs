//! The triangulated hull of a cloud, by Quickhull (Barber, Dobkin and Huhdanpaa), always adding the furthest point.
//!
//! Points are put on an integer grid, where the side of a plane that a point is on has an exact answer. The surface is
//! therefore closed and convex after every step, with no tolerances, however the points repeat or line up.

use std::collections::BTreeSet;

use super::face::Face;
use super::sides;
use crate::geometry::limits::MAX_HULL_FACES;
use crate::math::{DVec3, Real, Vec3};

/// Grid coordinates are under 2³⁹, so differences are under 2⁴⁰ and a determinant of them is under 2¹²³.
const GRID_BITS: u64 = 39;

type Point = [i64; 3];

/// A closed convex surface of triangles. Its vertices are some of the given points, unrounded and in their order.
pub(super) struct Surface {
    pub vertices: Vec<DVec3>,
    /// Counter-clockwise as seen from outside.
    pub triangles: Vec<[u16; 3]>,
}

impl Surface {
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        self.triangles.iter().filter_map(|triangle| Face::fit(&self.vertices, triangle))
    }
}

/// Stops at the vertex limit. `None` if the points lie in one plane.
pub(super) fn triangulate(points: &[Vec3]) -> Option<Surface> {
    let grid = quantise(points);
    let mut facets = tetrahedron(&grid)?;
    distribute(&grid, 0..grid.len() as u32, &mut facets);
    while facets.len() < MAX_HULL_FACES
        && let Some(eye) = furthest_outside(&facets)
    {
        add_vertex(&grid, &mut facets, eye);
    }
    let used = Vec::from_iter(facets.iter().flat_map(|facet| facet.corners).collect::<BTreeSet<u32>>());
    let renumber = |point: u32| used.partition_point(|&other| other < point) as u16;
    Some(Surface {
        vertices: used.iter().map(|&point| points[point as usize].widen()).collect(),
        triangles: facets.iter().map(|facet| facet.corners.map(renumber)).collect(),
    })
}

/// The scale is a power of two, so that all but the smallest coordinates land on the grid exactly.
fn quantise(points: &[Vec3]) -> Vec<Point> {
    const FRACTION_BITS: u64 = (1 << 52) - 1;
    let largest = points.iter().map(|point| point.abs().max_element()).fold(f32::MIN_POSITIVE, Real::greater);
    let power_of_two_above = 2.0 * f64::from_bits(f64::from(largest).to_bits() & !FRACTION_BITS);
    let scale = (1_u64 << GRID_BITS) as f64 / power_of_two_above;
    points.iter().map(|point| (point.widen() * scale).to_array().map(|steps| steps as i64)).collect()
}

/// A triangle of the surface so far.
struct Facet {
    corners: [u32; 3],
    origin: Point,
    normal: [i128; 3],
    inverse_length: f64,
    /// The points that it is in charge of, all strictly in front of it. A point outside is in one facet's charge.
    outside: Vec<u32>,
    /// The furthest of those, and its distance.
    furthest: Option<(u32, f64)>,
}

impl Facet {
    fn new(grid: &[Point], corners: [u32; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| grid[corner as usize]);
        let normal = cross(difference(b, a), difference(c, a));
        let inverse_length = length(normal).inverse_or_zero();
        Self { corners, origin: a, normal, inverse_length, outside: Vec::new(), furthest: None }
    }

    /// How far a point is in front, times the length of the normal. It is exact.
    fn height(&self, point: Point) -> i128 {
        let [x, y, z] = difference(point, self.origin);
        self.normal[0] * x + self.normal[1] * y + self.normal[2] * z
    }

    /// How far a point is in front, if it is.
    fn distance(&self, point: Point) -> Option<f64> {
        let height = self.height(point);
        if height > 0 { Some(height as f64 * self.inverse_length) } else { None }
    }
}

/// A large first solid: two points far apart, the furthest from their line, and the furthest from that plane.
fn tetrahedron(grid: &[Point]) -> Option<Vec<Facet>> {
    let furthest = |measure: &dyn Fn(Point) -> f64| {
        greatest(grid.iter().zip(0_u32..).map(|(&point, index)| (index, measure(point))))
            .filter(|&(_, distance)| distance > 0.0)
            .map(|(index, _)| (index, grid[index as usize]))
    };
    let (a, start) = furthest(&|point| length(difference(point, grid[0])))?;
    let (b, end) = furthest(&|point| length(difference(point, start)))?;
    let (c, _) = furthest(&|point| length(cross(difference(end, start), difference(point, start))))?;
    let base = Facet::new(grid, [a, b, c]);
    let (d, apex) = furthest(&|point| base.height(point).abs() as f64)?;
    let (b, c) = if base.height(apex) < 0 { (b, c) } else { (c, b) };
    Some([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].map(|corners| Facet::new(grid, corners)).into())
}

fn furthest_outside(facets: &[Facet]) -> Option<u32> {
    greatest(facets.iter().filter_map(|facet| facet.furthest)).map(|(point, _)| point)
}

/// Replaces the facets that `eye` sees with a cone from their horizon. There are too few for adjacency to pay.
fn add_vertex(grid: &[Point], facets: &mut Vec<Facet>, eye: u32) {
    let visible: Vec<Facet> = facets.extract_if(.., |facet| facet.height(grid[eye as usize]) > 0).collect();
    let edges: BTreeSet<[u32; 2]> = visible.iter().flat_map(|facet| sides(&facet.corners)).collect();
    let horizon = edges.iter().filter(|&&[from, to]| !edges.contains(&[to, from]));
    let mut cone: Vec<Facet> = horizon.map(|&[from, to]| Facet::new(grid, [from, to, eye])).collect();
    distribute(grid, visible.into_iter().flat_map(|facet| facet.outside), &mut cone);
    facets.append(&mut cone);
}

/// Gives each point to the facet that it is furthest in front of. One that is in front of none is inside for good.
fn distribute(grid: &[Point], points: impl Iterator<Item = u32>, facets: &mut [Facet]) {
    for point in points {
        let place = grid[point as usize];
        let seen = facets.iter_mut().filter_map(|facet| facet.distance(place).map(|distance| (facet, distance)));
        if let Some((facet, distance)) = greatest(seen) {
            facet.outside.push(point);
            facet.furthest = greatest(facet.furthest.into_iter().chain([(point, distance)]));
        }
    }
}

/// The first of the candidates with the greatest measure.
fn greatest<T>(candidates: impl Iterator<Item = (T, f64)>) -> Option<(T, f64)> {
    candidates.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

fn difference(a: Point, b: Point) -> [i128; 3] {
    [(a[0] - b[0]).into(), (a[1] - b[1]).into(), (a[2] - b[2]).into()]
}

fn cross(a: [i128; 3], b: [i128; 3]) -> [i128; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn length([x, y, z]: [i128; 3]) -> f64 {
    DVec3::new(x as f64, y as f64, z as f64).length()
}

//! Convex hulls with polygonal faces.
//!
//! Building only chooses vertices and outlines. All else is derived from those by [`Hull::from_faces`], so a stored
//! hull loads to the same bits, even after the builder has changed.

mod distance;
mod edges;
mod face;
mod mass;
mod merge;
mod prune;
mod quickhull;
#[cfg(test)]
mod tests;

use std::fmt;

use self::face::Face;
use super::digest::Digester;
use super::{Aabb, Convex, Edge, Form, Geometry, MassProperties, Plane, Polytope, StoredShape, limits, outline};
use crate::Digest;
use crate::error::Error;
use crate::math::{DVec3, Real, Vec3};

const FLAT: Error = Error::FlatHull { min_thickness: limits::MIN_HULL_THICKNESS };
/// How much more warp a finished hull may have than the builder allows, since building changes the thickness by
/// which the tolerance is set.
const LENIENCE: f64 = 4.0;

/// A convex polyhedron. No vertex is in front of a plane, and a face's own are behind it by no more than noise.
pub(crate) struct Hull {
    vertices: Vec<Vec3>,
    planes: Vec<Plane>,
    edges: Vec<Edge>,
    outlines: Vec<u16>,
    starts: Vec<u16>,
    bounds: Aabb,
    mass_properties: MassProperties,
    inner_radius: f32,
    digest: Digest,
}

impl Hull {
    pub(super) fn new(points: impl IntoIterator<Item = Vec3>) -> Result<Self, Error> {
        let points = limits::collect_at_most("hull points", points, limits::MAX_HULL_POINTS)?;
        limits::check_coordinates("hull coordinate", &points)?;
        let rough = quickhull::triangulate(&points).ok_or(FLAT)?;
        let tolerance = tolerance(&rough.vertices, rough.faces())?;
        let corners = prune::corners(&rough.vertices, tolerance);
        let surface = quickhull::triangulate(&corners).ok_or(FLAT)?;
        let polygons = merge::polygons(&surface, tolerance);

        let mut starts = vec![0];
        for polygon in &polygons {
            starts.push(starts[starts.len() - 1] + polygon.len() as u16);
        }
        Self::from_faces(surface.vertices.into_iter().map(DVec3::narrow).collect(), polygons.concat(), starts)
    }

    /// Checks that the faces, laid out as in [`Polytope`], bound a convex solid, and derives the rest.
    pub fn from_faces(vertices: Vec<Vec3>, outlines: Vec<u16>, starts: Vec<u16>) -> Result<Self, Error> {
        require(vertices.len() <= limits::MAX_HULL_VERTICES, "it has too many vertices")?;
        limits::check_coordinates("hull coordinate", &vertices)?;
        let polygons = split_outlines(&outlines, &starts)?;
        let edges = edges::pair_up(vertices.len(), &polygons)?;

        let wide: Vec<DVec3> = vertices.iter().map(|vertex| vertex.widen()).collect();
        let faces: Option<Vec<Face>> = polygons.iter().map(|polygon| Face::fit(&wide, polygon)).collect();
        let faces = faces.ok_or(Error::MalformedHull { reason: "a face is not a convex polygon" })?;
        let tolerance = LENIENCE * tolerance(&wide, faces.iter().copied())?;
        require(faces.iter().all(|face| face.warp() <= tolerance), "it is not convex, or a face is not flat")?;
        let mass_properties = mass::integrate(&wide, &polygons).ok_or(FLAT)?;
        let inner_radius = faces.iter().map(|face| face.clearance(mass_properties.centre)).fold(f64::MAX, Real::lesser);

        let mut digester = Digester::new("hull");
        digester.points(&vertices).list(&outlines, u16::to_le_bytes).list(&starts, u16::to_le_bytes);
        Ok(Self {
            planes: faces.iter().map(Face::plane).collect(),
            bounds: Aabb::around(vertices.iter().copied()),
            inner_radius: inner_radius.greater(0.0) as f32,
            digest: digester.finish(),
            mass_properties,
            vertices,
            edges,
            outlines,
            starts,
        })
    }

    #[inline(always)]
    pub fn polytope(&self) -> Polytope<'_> {
        let Self { vertices, planes, edges, outlines, starts, .. } = self;
        Polytope { vertices, planes, edges, outlines, starts }
    }
}

/// The height up to which a bump on this hull is noise. A flat hull has none, and is refused.
fn tolerance(vertices: &[DVec3], faces: impl Iterator<Item = Face>) -> Result<f64, Error> {
    let thickness = faces.map(|face| face.thickness()).reduce(Real::lesser).ok_or(FLAT)?;
    if (thickness as f32) < limits::MIN_HULL_THICKNESS {
        return Err(FLAT);
    }
    let largest = vertices.iter().map(|vertex| vertex.abs().max_element()).fold(0.0, Real::greater);
    let noise = limits::HULL_NOISE.greater(largest * limits::HULL_RELATIVE_NOISE);
    Ok(noise.lesser(thickness * limits::HULL_NOISE_PER_THICKNESS))
}

fn split_outlines<'a>(outlines: &'a [u16], starts: &[u16]) -> Result<Vec<&'a [u16]>, Error> {
    require(starts.len() <= limits::MAX_HULL_FACES + 1, "it has too many faces")?;
    let end = starts.last().map(|&end| usize::from(end));
    require(starts.first() == Some(&0) && end == Some(outlines.len()), "its faces do not span its outlines")?;
    require(starts.is_sorted_by(|&start, &end| end.saturating_sub(start) >= 3), "a face has under three vertices")?;
    Ok(starts.windows(2).map(|range| &outlines[range[0].into()..range[1].into()]).collect())
}

fn require(condition: bool, reason: &'static str) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(Error::MalformedHull { reason }) }
}

/// The edges of an outline, in order, each from one vertex to the next.
fn sides<T: Copy>(outline: &[T]) -> impl Iterator<Item = [T; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

impl Form for Hull {
    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn mass_properties(&self) -> Option<MassProperties> {
        Some(self.mass_properties)
    }

    fn centroid(&self) -> Vec3 {
        self.mass_properties.centre.narrow()
    }

    fn inner_radius(&self) -> f32 {
        self.inner_radius
    }

    fn core_reach(&self, from: Vec3) -> f32 {
        self.vertices.iter().map(|&vertex| (vertex - from).length_squared()).fold(0.0, Real::greater).root()
    }

    fn as_convex(&self) -> Option<&dyn Convex> {
        Some(self)
    }

    fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        outline::polytope(self.polytope(), line);
    }

    fn heap_bytes(&self) -> usize {
        let Polytope { vertices, planes, edges, outlines, starts } = self.polytope();
        let faces = size_of_val(planes) + size_of_val(outlines) + size_of_val(starts);
        size_of::<Self>() + size_of_val(vertices) + size_of_val(edges) + faces
    }

    fn digest(&self) -> Digest {
        self.digest
    }

    fn stored(&self) -> StoredShape {
        let Self { vertices, outlines, starts, .. } = self;
        StoredShape::Hull { vertices: vertices.clone(), outlines: outlines.clone(), starts: starts.clone() }
    }
}

impl Convex for Hull {
    #[inline]
    fn support(&self, direction: Vec3) -> Vec3 {
        let mut best = (self.vertices[0], f32::NEG_INFINITY);
        for &vertex in &self.vertices {
            if vertex.dot(direction) > best.1 {
                best = (vertex, vertex.dot(direction));
            }
        }
        best.0
    }

    fn scaled(&self, scale: Vec3) -> Result<Geometry, Error> {
        Ok(Geometry::Hull(Self::new(self.vertices.iter().map(|vertex| vertex.times(scale)))?.into()))
    }
}

impl fmt::Debug for Hull {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Hull")
            .field("vertices", &self.vertices.len())
            .field("faces", &self.planes.len())
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}

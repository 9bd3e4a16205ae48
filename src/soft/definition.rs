//! A checked description of a soft body and its constraints, which all snapshots share.

use super::surface::{enclosed_volume, wings};
use super::{Batch, SoftDef};
use crate::math::{Real, Vec3};
use crate::{Digest, Error};

pub(crate) struct SoftDefinition {
    pub def: SoftDef,
    /// Each with its length.
    pub edges: Vec<Batch<2, 1>>,
    pub diagonals: Vec<Batch<2, 1>>,
    /// Each with four weights, by which its particles sum to a vector as long as its angle, and that angle at rest.
    pub folds: Vec<Batch<4, 5>>,
    /// Each with its volume.
    pub tetrahedra: Vec<Batch<4, 1>>,
    /// What it encloses at rest, if it has a pressure.
    pub volume: f32,
    /// Its triangles, or if it has none its edges, each with its end twice, or else its particles.
    pub faces: Vec<[u32; 3]>,
    /// The sides of its triangles, each with its end twice.
    pub sides: Vec<[u32; 3]>,
    /// Whether it is as limp and loosely joined as a cloth or a rope.
    pub is_weave: bool,
    /// The longest side of its faces, in metres.
    pub spacing: f32,
    pub digest: Digest,
}

impl SoftDefinition {
    pub fn new(def: SoftDef) -> Result<Self, Error> {
        let def = def.checked()?;
        let (count, place) = (def.particles.len(), |particle: u32| def.particles[particle as usize]);
        let lengths = |pairs: &[[u32; 2]]| {
            Batch::pack(pairs.iter().map(|&[a, b]| ([a, b], [(place(a) - place(b)).length()])), count)
        };
        let volume = |&corners: &[u32; 4]| {
            let [a, b, c, d] = corners.map(place);
            (corners, [(b - a).cross(c - a).dot(d - a) / 6.0])
        };
        let fold = |(corners, weights): ([u32; 4], [f32; 4])| {
            let sum = (1..4).fold(Vec3::ZERO, |sum, at| sum + (place(corners[at]) - place(corners[0])) * weights[at]);
            (corners, [weights[0], weights[1], weights[2], weights[3], sum.length()])
        };
        let faces: Vec<_> = match (&def.triangles[..], &def.edges[..]) {
            ([], []) => (0..count as u32).map(|particle| [particle; 3]).collect(),
            ([], edges) => edges.iter().map(|&[a, b]| [a, b, b]).collect(),
            (triangles, _) => triangles.to_vec(),
        };
        let sides = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut degrees = vec![0_u32; count];
        def.edges.as_flattened().iter().for_each(|&end| degrees[end as usize] += 1);
        let is_limp = def.bend.is_none() && def.pressure.is_none() && def.tetrahedra.is_empty();
        Ok(Self {
            is_weave: is_limp && degrees.iter().all(|&degree| degree <= 4),
            sides: wings(&def.triangles).into_keys().map(|[a, b]| [a, b, b]).collect(),
            volume: def.pressure.map_or(Ok(0.0), |_| enclosed_volume(&def.triangles, &def.particles))?,
            edges: lengths(&def.edges),
            diagonals: lengths(&def.diagonals),
            folds: Batch::pack(def.bend.iter().flat_map(|_| folds(&def)).map(fold), count),
            tetrahedra: Batch::pack(def.tetrahedra.iter().map(volume), count),
            spacing: sides.fold(0.0, |longest, [a, b]| (place(a) - place(b)).length().greater(longest)),
            digest: Digest::buffered::<{ 16 * 1024 }>(&def),
            faces,
            def,
        })
    }

    pub fn heap_bytes(&self) -> usize {
        let SoftDef { particles, edges, diagonals, triangles, tetrahedra, .. } = &self.def;
        let lists = size_of_val(&**particles) + size_of_val(&**edges) + size_of_val(&**diagonals);
        let batches = size_of_val(&*self.edges) + size_of_val(&*self.diagonals) + size_of_val(&*self.folds);
        lists
            + batches
            + size_of_val(&**triangles)
            + size_of_val(&**tetrahedra)
            + size_of_val(&*self.tetrahedra)
            + size_of_val(&*self.faces)
    }
}

/// The weights sum to zero, and cancel on a flat fold or a straight joint. This is the linear measure of bending of
/// Bergou and others, which needs no angle and no normal.
fn folds(def: &SoftDef) -> Vec<([u32; 4], [f32; 4])> {
    let place = |particle: u32| def.particles[particle as usize];
    if def.triangles.is_empty() {
        let mut neighbours = vec![Vec::new(); def.particles.len()];
        def.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).for_each(|[a, b]| neighbours[a as usize].push(b));
        let joint = |(middle, ends): (u32, Vec<u32>)| {
            let ends: [u32; 2] = ends.try_into().ok().filter(|[a, b]: &[u32; 2]| a != b)?;
            let [a, b] = ends.map(|end| 1.0 / (place(end) - place(middle)).length());
            // A particle that is named twice takes the later of its two moves.
            Some(([middle, middle, ends[0], ends[1]], [0.0, -(a + b), a, b]))
        };
        return (0..).zip(neighbours).filter_map(joint).collect();
    }
    let fold = |([from, to], wings): ([u32; 2], [Vec<u32>; 2])| {
        let wings: [u32; 2] = wings.concat().try_into().ok().filter(|[a, b]: &[u32; 2]| a != b)?;
        let side = place(to) - place(from);
        let [(a, a_along), (b, b_along)] = wings.map(|wing| {
            let (arm, along) =
                (place(wing) - place(from), (place(wing) - place(from)).dot(side) / side.length_squared());
            (1.0 / (arm - side * along).length().greater(1e-3 * side.length()), along)
        });
        let far = a * a_along + b * b_along;
        Some(([from, to, wings[0], wings[1]], [far - (a + b), -far, a, b]))
    };
    wings(&def.triangles).into_iter().filter_map(fold).collect()
}

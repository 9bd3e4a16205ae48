//! The usual soft bodies.

use std::collections::BTreeMap;

use super::SoftDef;
use super::soft_def::pairs;
use crate::error::{check_count_within, check_range};
use crate::math::Vec3;
use crate::{Error, limits};

impl SoftDef {
    /// A straight rope of so many particles, from the first to the last.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for fewer than two particles, and [`Error::TooMany`].
    pub fn rope(from: impl Into<Vec3>, to: impl Into<Vec3>, particles: u32) -> Result<Self, Error> {
        let (from, to) = (from.into(), to.into());
        check_counts(&[particles])?;
        let rope = Self::new((0..particles).map(|index| from.lerp(to, share(index, particles))));
        Ok(Self { edges: (1..particles).map(|index| [index - 1, index]).collect(), ..rope })
    }

    /// A level sheet of this size along x and z, centred on the origin and facing up, with so many particles along
    /// each. They go row by row from -z, and each row from -x.
    ///
    /// # Errors
    /// As for [`Self::rope`].
    pub fn cloth([width, length]: [f32; 2], counts @ [columns, rows]: [u32; 2]) -> Result<Self, Error> {
        check_counts(&counts)?;
        check_size(&[width, length])?;
        let place = |index| {
            [width * (share(index % columns, columns) - 0.5), 0.0, length * (share(index / columns, rows) - 0.5)]
        };
        let mut cloth = Self::new((0..columns * rows).map(place));
        for a in 0..columns * rows {
            let ([b, c, d], has_right, has_next) =
                ([a + 1, a + columns, a + columns + 1], a % columns + 1 < columns, a / columns + 1 < rows);
            cloth.edges.extend([has_right.then_some([a, b]), has_next.then_some([a, c])].into_iter().flatten());
            // Diagonals that alternate give the cloth no slant.
            if has_right && has_next {
                let is_even = (a % columns + a / columns).is_multiple_of(2);
                cloth.diagonals.push(if is_even { [b, c] } else { [a, d] });
                cloth.triangles.extend(if is_even { [[a, c, b], [b, c, d]] } else { [[a, c, d], [a, d, b]] });
            }
        }
        Ok(cloth)
    }

    /// A skin of triangles, with an edge along each of their sides. A closed one can take a [`Self::pressure`].
    pub fn surface(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        let triangles: Vec<_> = triangles.into_iter().collect();
        Self { edges: edges_of(&triangles), triangles, ..Self::new(vertices) }
    }

    /// A ball that is filled with air to 2 kPa. It has 42 particles at a detail of 1, 162 at 2, and 642 at 3.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a detail over 6, or a radius that is not positive.
    pub fn ball(radius: f32, detail: u32) -> Result<Self, Error> {
        check_range("detail", detail, 0.0..=6.0)?;
        check_range("the radius of the ball", radius, 1e-3..=limits::PARTICLE_PLACE)?;
        let (mut vertices, mut triangles) = icosahedron();
        for _ in 0..detail {
            let mut middles = BTreeMap::new();
            let mut middle = |a: u32, b: u32| {
                *middles.entry([a.min(b), a.max(b)]).or_insert_with(|| {
                    vertices.push((vertices[a as usize] + vertices[b as usize]).normalize_or_zero());
                    vertices.len() as u32 - 1
                })
            };
            let split = |&[a, b, c]: &[u32; 3]| {
                let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
                [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
            };
            triangles = triangles.iter().flat_map(split).collect();
        }
        Ok(Self { pressure: Some(2000.0), ..Self::surface(vertices.into_iter().map(|unit| unit * radius), triangles) })
    }

    /// A solid of tetrahedra, with an edge along each of theirs. Its surface is the faces that no two share.
    pub fn solid(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        tetrahedra: impl IntoIterator<Item = [u32; 4]>,
    ) -> Self {
        let (tetrahedra, bare): (Vec<_>, _) = (tetrahedra.into_iter().collect(), Self::new(vertices));
        let place = |particle: u32| bare.particles.get(particle as usize).copied().unwrap_or_default();
        let mut faces = BTreeMap::new();
        for &[a, b, c, d] in &tetrahedra {
            let is_right_handed = (place(b) - place(a)).cross(place(c) - place(a)).dot(place(d) - place(a)) > 0.0;
            let [b, c] = if is_right_handed { [b, c] } else { [c, b] };
            for face in [[a, c, b], [a, b, d], [b, c, d], [c, a, d]] {
                let mut key = face;
                key.sort_unstable();
                faces.entry(key).and_modify(|shared| *shared = None).or_insert(Some(face));
            }
        }
        Self { edges: edges_of(&tetrahedra), triangles: faces.into_values().flatten().collect(), tetrahedra, ..bare }
    }

    /// A box of tetrahedra, centred on the origin, with so many particles along each axis. They go along x first, then
    /// along y.
    ///
    /// # Errors
    /// As for [`Self::rope`].
    pub fn block(size: impl Into<Vec3>, counts: [u32; 3]) -> Result<Self, Error> {
        check_counts(&counts)?;
        let (size, strides) = (size.into(), [1, counts[0], counts[0] * counts[1]]);
        check_size(&size.to_array())?;
        let cell = |index: u32| [0, 1, 2].map(|axis| index / strides[axis] % counts[axis]);
        let place =
            |index: u32| Vec3::from([0, 1, 2].map(|axis| size[axis] * (share(cell(index)[axis], counts[axis]) - 0.5)));
        let all = 0..strides[2] * counts[2];
        let cubes = all.clone().filter(|&index| (0..3).all(|axis| cell(index)[axis] + 1 < counts[axis]));
        // Five to a cube, mirrored from each cube to the next so that their faces match.
        let tetrahedra = cubes.flat_map(|index| {
            let mirror = cell(index).iter().sum::<u32>() % 2;
            let corner =
                |bits: u32| (0..3).fold(index, |sum, axis| sum + ((bits ^ mirror) >> axis & 1) * strides[axis]);
            [[0, 1, 2, 4], [3, 1, 2, 7], [5, 1, 4, 7], [6, 2, 4, 7], [1, 2, 4, 7]].map(|corners| corners.map(corner))
        });
        Ok(Self::solid(all.map(place), tetrahedra))
    }
}

fn share(index: u32, count: u32) -> f32 {
    index as f32 / (count - 1) as f32
}

fn check_size(edges: &[f32]) -> Result<(), Error> {
    edges.iter().try_for_each(|&edge| check_range("size", edge, 0.0..=2.0 * limits::PARTICLE_PLACE))
}

fn check_counts(counts: &[u32]) -> Result<(), Error> {
    let total = counts.iter().fold(1_usize, |total, &count| total.saturating_mul(count as usize));
    check_count_within("particles", total, limits::PARTICLES)?;
    counts.iter().try_for_each(|&count| check_range("a count of particles", count, 2.0..=limits::PARTICLES as f64))
}

fn edges_of<const N: usize>(elements: &[[u32; N]]) -> Vec<[u32; 2]> {
    let mut edges: Vec<_> = elements.iter().flat_map(pairs).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// Its faces are the triples of neighbours, whose cosine is positive.
fn icosahedron() -> (Vec<Vec3>, Vec<[u32; 3]>) {
    const GOLDEN: f32 = 1.618_034;
    let corner = |index: usize| {
        let mut corner = [0.0, [1.0, -1.0][index % 2], [GOLDEN, -GOLDEN][index / 2 % 2]];
        corner.rotate_left(index / 4);
        Vec3::from(corner).normalize_or_zero()
    };
    let triples = (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let is_face = |triple: &[usize; 3]| {
        let [a, b, c] = triple.map(corner);
        a.dot(b) > 0.0 && b.dot(c) > 0.0 && c.dot(a) > 0.0 && a.cross(b).dot(c) > 0.1
    };
    ((0..12).map(corner).collect(), triples.filter(is_face).map(|triple| triple.map(|index| index as u32)).collect())
}

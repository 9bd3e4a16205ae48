//! Cleaning is idempotent, and each edge knows the surface that lies beyond it.

use super::*;
use crate::math::Quat;
use crate::math::Random;

fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Mesh {
    Mesh::new(vertices.iter().copied(), triangles.iter().copied()).unwrap()
}

/// Triangles about the edge from vertex 0 to vertex 1, along z, which is edge 0 of each. The first is a floor that
/// faces up and reaches to +x. The others run the edge backwards, and reach to the given x and y.
fn hinge(wings: &[[f32; 2]], rotation: Quat) -> Mesh {
    let tips = wings.iter().map(|&[x, y]| Vec3::new(x, y, 0.5));
    let vertices = [Vec3::ZERO, Vec3::Z, Vec3::X].into_iter().chain(tips).map(|vertex| rotation * vertex);
    Mesh::new(vertices, [[0, 1, 2]].into_iter().chain((3..3 + wings.len() as u32).map(|tip| [1, 0, tip]))).unwrap()
}

/// Triangles between the points of a small lattice, so that many are degenerate, repeated or share an edge.
fn soup(random: &mut Random) -> Mesh {
    let vertices: Vec<Vec3> = (0..60).map(|_| random.point().to_array().map(f32::round).into()).collect();
    mesh(&vertices, &(0..80).map(|_| [(); 3].map(|()| random.index(60) as u32)).collect::<Vec<_>>())
}

#[test]
fn copies_are_welded_and_degenerate_triangles_are_dropped() {
    let (unused, corner) = (Vec3::splat(9.0), Vec3::X + Vec3::Z);
    let vertices = [-Vec3::ZERO, unused, Vec3::Z, corner, Vec3::ZERO, corner, Vec3::X, Vec3::X * 2.0];
    let messy = mesh(&vertices, &[[0, 4, 2], [0, 2, 3], [0, 6, 7], [4, 5, 6], [1, 1, 1]]);
    let tidy = mesh(&[Vec3::ZERO, Vec3::Z, corner, Vec3::X], &[[0, 1, 2], [0, 2, 3]]);
    assert_eq!(messy.dropped(), [0, 2, 4]);
    assert_eq!((messy.source_index(0), messy.source_index(1)), (1, 3));
    assert_eq!((&messy.vertices, &messy.triangles), (&tidy.vertices, &tidy.triangles));
    let creases = [Crease::Sharp, Crease::Sharp, Crease::Flat];
    let first = Triangle { vertices: [0, 1, 2], normal: Vec3::Y, wings: [NO_WING, NO_WING, 3], creases };
    assert_eq!(messy.triangles[0], first);
}

#[test]
fn cleaning_twice_changes_nothing() {
    let mut random = Random::new(10);
    for _ in 0..100 {
        let once = soup(&mut random);
        let twice = Mesh::new(once.vertices.clone(), once.triangles.iter().map(|triangle| triangle.vertices)).unwrap();
        assert_eq!((&twice.vertices, &twice.triangles, twice.dropped()), (&once.vertices, &once.triangles, &[][..]));
    }
}

#[test]
fn a_crease_is_classed_by_its_bend() {
    // The slopes are the tangents of 0.4°, 0.6°, 34° and 36°.
    let cases = [
        ([-1.0, 0.0], Crease::Flat),
        ([-1.0, -0.007], Crease::Flat),
        ([-1.0, -0.0105], Crease::Gentle),
        ([-1.0, -0.6745], Crease::Gentle),
        ([-1.0, -0.7265], Crease::Sharp),
        ([1.0, -0.5], Crease::Sharp),
        ([1.0, 0.0], Crease::Sharp),
        ([0.0, 1.0], Crease::Flat),
        ([1.0, 0.5], Crease::Flat),
    ];
    let mut random = Random::new(11);
    for (wing, crease) in cases {
        let mesh = hinge(&[wing], random.rotation());
        assert!(mesh.triangles.iter().all(|triangle| triangle.creases[0] == crease), "{wing:?}");
    }
}

#[test]
fn the_wing_is_the_first_met_out_of_the_front() {
    // In the order met. The last is the floor's own underside.
    let wings = [[1.0, 0.1], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, -0.1], [1.0, 0.0]];
    let mut random = Random::new(12);
    for first in (0..wings.len()).cycle().take(300) {
        let mut rest = wings[first..].to_vec();
        let shift = random.index(rest.len());
        rest.rotate_right(shift);
        assert_eq!(hinge(&rest, random.rotation()).triangles[0].wings[0], 3 + shift as u32);
    }
}

#[test]
fn a_hundred_thousand_triangles_on_one_edge_pair_up() {
    let count = 100_000;
    // Each pair of blades bounds a wedge, though most wedges are too thin to be told from a two-sided sheet.
    let tips = (0..count).map(|blade| Vec3::new(1.0, blade as f32 * 0.01, 0.5));
    let blades = (0..count).map(|blade| if blade % 2 == 0 { [1, 0, 2 + blade] } else { [0, 1, 2 + blade] });
    let mesh = Mesh::new([Vec3::Z, Vec3::ZERO].into_iter().chain(tips), blades).unwrap();
    assert_eq!((mesh.triangles[0].wings[0], mesh.triangles[1].wings[0]), (3, 2));
    assert!(mesh.triangles.iter().all(|triangle| triangle.wings[0] != NO_WING));
}

#[test]
fn neighbours_and_queries_agree_with_a_scan() {
    let mut random = Random::new(13);
    for _ in 0..20 {
        let mesh = soup(&mut random);
        let all = || 0..mesh.vertices.len() as u32;
        let joined = |a, b| mesh.triangles.iter().any(|one| one.vertices.contains(&a) && one.vertices.contains(&b));
        for vertex in all() {
            let expected: Vec<_> = all().filter(|&other| other != vertex && joined(vertex, other)).collect();
            assert_eq!(mesh.neighbours.of(vertex), expected);
        }
        let (query, mut found) = (random.aabb(1.0, 0.5), vec![false; mesh.triangles.len()]);
        mesh.triangles_in(&query, &mut |triangle| found[triangle as usize] = true);
        for (triangle, found) in mesh.triangles.iter().zip(found) {
            assert_eq!(found, Aabb::around(corners(&mesh.vertices, triangle.vertices)).overlaps(&query));
        }
    }
}

//! Overlap and distance tell the same story, whichever shape comes first.

use super::{closest, place, sheet, solids, turned};
use crate::Shape;
use crate::math::{Quat, Random, Vec3};
use crate::proximity::overlaps;

#[test]
fn shapes_overlap_just_when_their_distance_is_not_positive() {
    let (mut random, guests) = (Random::new(4), solids(1.0));
    let bases = [solids(1.5), vec![sheet(2.0, 3), Shape::plane()]].concat();
    for (a, b) in guests.iter().flat_map(|a| bases.iter().map(move |b| (a, b))) {
        for _ in 0..100 {
            let a = place(a, random.unit_vector() * random.range(0.0..2.0_f32), turned(&mut random));
            let b = place(b, Vec3::ZERO, turned(&mut random));
            let distance = closest(&a, &b, f64::INFINITY).unwrap().distance;
            assert_eq!([overlaps(&a, &b), overlaps(&b, &a)], [distance <= 0.0; 2], "{distance}");
            assert!(closest(&b, &a, f64::INFINITY).is_none_or(|back| (back.distance - distance).abs() < 1e-3));
        }
    }
}

#[test]
fn empty_shapes_and_pairs_of_surfaces_never_overlap() {
    let shapes = [sheet(2.0, 1), Shape::plane(), Shape::empty(), Shape::sphere(1.0).unwrap()];
    let [mesh, plane, empty, ball] = shapes.each_ref().map(|shape| place(shape, Vec3::ZERO, Quat::IDENTITY));
    assert!(![(mesh, mesh), (mesh, plane), (plane, plane), (empty, ball)].iter().any(|(a, b)| overlaps(a, b)));
}

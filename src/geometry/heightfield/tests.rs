//! A heightfield is the mesh of its triangles, and an edit costs only its tiles.

use std::sync::Arc;

use super::tree::Content;
use super::*;
use crate::geometry::Mesh;
use crate::geometry::testing::found_in;
use crate::math::Random;

fn flat(columns: u32, rows: u32) -> Result<Heightfield, Error> {
    Heightfield::new(1.0, columns, std::iter::repeat_n(0.0, (columns * rows) as usize))
}

/// How many of `after`'s tiles are not shared with `before`.
fn new_tiles(before: &Node, after: &Node) -> usize {
    match (&before.content, &after.content) {
        (Content::Tile(old), Content::Tile(new)) => usize::from(!Arc::ptr_eq(old, new)),
        (Content::Branch(old), Content::Branch(new)) => {
            old.iter().flatten().zip(new.iter().flatten()).map(|(old, new)| new_tiles(old, new)).sum()
        }
        _ => unreachable!("an edit keeps the shape of the tree"),
    }
}

#[test]
fn triangles_and_their_neighbours_are_those_of_the_same_mesh() {
    let mut random = Random::new(20);
    for [columns, rows] in [[2, 2], [17, 17], [18, 3], [70, 35]] {
        let heights: Vec<_> = (0..columns * rows).map(|_| random.range(-0.4..0.4)).collect();
        let holes: Vec<_> = (0..(columns - 1) * (rows - 1)).map(|cell| cell > 0 && random.index(5) == 0).collect();
        let field = Heightfield::new(0.7, columns, heights.clone()).unwrap();
        let field = field.edited(&HeightfieldEdit::new(0, 0, columns - 1).holes(holes.clone())).unwrap();

        let vertices =
            grid([columns, rows]).zip(heights).map(|([x, z], y)| Vec3::new(x as f32 * 0.7, y, z as f32 * 0.7));
        let cells = grid(field.cells).zip(holes).map(|([x, z], is_hole)| (z * columns + x, is_hole));
        let halves = |c: u32| [[c, c + columns, c + 1], [c + 1, c + columns, c + columns + 1]];
        let mesh =
            Mesh::new(vertices, cells.flat_map(|(c, is_hole)| if is_hole { [[0; 3]; 2] } else { halves(c) })).unwrap();

        let describe = |surface: &dyn Surface, triangle: u32| {
            let ring = |corner: usize| {
                let sum = std::cell::Cell::new(DVec3::splat(0.0));
                surface.all_neighbours(triangle, corner, &|at| sum.replace(sum.get() + at.widen()).x.is_finite());
                sum.get()
            };
            let parts = [0, 1, 2].map(|i| (surface.wing(triangle, i), surface.crease(triangle, i), ring(i)));
            (surface.source_index(triangle), surface.corners(triangle), surface.normal(triangle), parts)
        };
        let on_samples = grid([columns, rows]).step_by(7).map(|sample| Aabb::around([field.sample(sample)]));
        let anywhere = (0..100).map(|_| random.aabb(15.0, 20.0));
        for query in on_samples.chain(anywhere).chain([field.bounds]) {
            let all = |surface: &dyn Surface| {
                found_in(surface, &query).into_iter().map(|triangle| describe(surface, triangle)).collect::<Vec<_>>()
            };
            assert_eq!(all(&field), all(&mesh));
        }
    }
}

#[test]
fn an_edit_to_a_large_field_copies_only_the_tiles_that_it_touches() {
    let field = flat(2048, 2048).unwrap();
    for (column, row, tiles) in [(1000, 1000, 1), (1024, 1000, 2), (1024, 1024, 4), (2047, 2047, 1)] {
        let edited = field.edited(&HeightfieldEdit::new(column, row, 1).heights([-2.0])).unwrap();
        assert_eq!(new_tiles(&field.root, &edited.root), tiles);
        assert_eq!((edited.bounds.min.y, edited.digest == field.digest), (-2.0, false));
    }
}

#[test]
fn equal_content_has_an_equal_digest_however_it_came_about() {
    let (mut random, mut heights) = (Random::new(21), vec![0.0; 50 * 40]);
    let mut field = flat(50, 40).unwrap();
    for _ in 0..30 {
        let [column, row, columns, rows] = [30, 20, 20, 20].map(|bound| random.index(bound) as u32);
        let mut patch = Vec::new();
        for [x, z] in grid([columns + 1, rows + 1]) {
            patch.push(random.range(-1.0..1.0));
            heights[((row + z) * 50 + column + x) as usize] = patch[patch.len() - 1];
        }
        let at = HeightfieldEdit::new(column, row, 1);
        let marked = at.clone().holes([true]).tags([TriangleTag { material: 1, user_data: 2 }]);
        let raised = HeightfieldEdit::new(column, row, columns + 1).heights(patch);
        for edit in [marked, raised, at.holes([false]).tags([TriangleTag::default()])] {
            let edited = field.edited(&edit).unwrap();
            assert_ne!(edited.digest, field.digest);
            field = edited;
        }
        let fresh = Heightfield::new(1.0, 50, heights.clone()).unwrap();
        assert_eq!((field.digest, field.bounds), (fresh.digest, fresh.bounds));
    }
}

#[test]
fn the_bounds_of_an_edit_hold_the_old_and_the_new_surface() {
    let field = flat(40, 40).unwrap();
    let raised = HeightfieldEdit::new(10, 20, 2).heights([3.0, 1.0]);
    assert_eq!(field.edit_bounds(&raised), Aabb { min: Vec3::new(9.0, 0.0, 19.0), max: Vec3::new(12.0, 3.0, 21.0) });
    let opened = HeightfieldEdit::new(10, 20, 1).holes([true]);
    assert_eq!(field.edit_bounds(&opened), Aabb { min: Vec3::new(10.0, 0.0, 20.0), max: Vec3::new(11.0, 0.0, 21.0) });
}

#[test]
fn fields_are_accepted_up_to_their_limits_and_no_further() {
    assert!(flat(2, 2).is_ok() && flat(16_385, 2).is_ok() && flat(2, 16_385).is_ok());
    for [columns, rows] in [[0, 2], [1, 2], [2, 1], [16_386, 2]] {
        assert!(matches!(flat(columns, rows), Err(Error::OutOfRange { .. })));
    }
    assert!(matches!(flat(2, 16_386), Err(Error::TooMany { .. })));
    assert!(matches!(Heightfield::new(1.0, 2, [0.0; 5]), Err(Error::RaggedRows { .. })));
    assert!(Heightfield::new(5e4, 3, [0.0; 6]).is_ok() && Heightfield::new(5e4, 4, [0.0; 8]).is_err());
}

#[test]
fn edits_are_accepted_up_to_the_border_and_no_further() {
    let edit = |edit: HeightfieldEdit| flat(5, 4).unwrap().edited(&edit).map(drop);
    let at = HeightfieldEdit::new;
    for accepted in [at(3, 2, 2).heights([1e5; 4]), at(2, 1, 2).holes([true; 4]), at(u32::MAX, u32::MAX, 0)] {
        assert_eq!(edit(accepted), Ok(()));
    }
    let tags = [TriangleTag::default(); 2];
    for outside in [at(4, 2, 2).heights([0.0; 2]), at(0, 3, 1).holes([true]), at(u32::MAX, 0, 2).tags(tags)] {
        assert!(matches!(edit(outside), Err(Error::EditOutsideField { .. })));
    }
    for ragged in [at(0, 0, 2).heights([0.0; 3]), at(0, 0, 0).holes([true])] {
        assert!(matches!(edit(ragged), Err(Error::RaggedRows { .. })));
    }
    assert!(matches!(edit(at(0, 0, 1).heights([f32::NAN])), Err(Error::OutOfRange { .. })));
}

//! Queries find what is there now, to a millimetre, and change nothing.

use samestep::math::{Position, Quat, Random, Vec3};
use samestep::{
    BodyId, BodyKind, ColliderDef, ColliderId, Error, Filter, Hit, Probe, Query, Shape, TriangleTag, World,
};

use crate::support::*;

const DOWN: Vec3 = Vec3::new(0.0, -1.0, 0.0);

fn first(world: &World, probe: Probe<'_>) -> Option<Hit> {
    world.query().closest(probe).unwrap()
}

fn below(world: &World, x: f32) -> Option<BodyId> {
    first(world, Probe::ray([x, 50.0, 0.0], DOWN, 100.0)).map(|hit| hit.collider.body())
}

fn world_of(shape: Shape, position: impl Into<Position>) -> World {
    let mut world = space();
    world.add(fixed(shape, position));
    world
}

#[test]
fn a_million_rays_at_the_seams_of_a_heightfield_and_of_its_mesh_all_hit() {
    const ROW: u32 = 65;
    const CELL: f32 = 0.7;
    let mut random = Random::new(1);
    let heights: Vec<f32> = (0..ROW * ROW).map(|_| random.range(-2.0..2.0_f32)).collect();
    let vertex = |at: u32| Vec3::new((at % ROW) as f32 * CELL, heights[at as usize], (at / ROW) as f32 * CELL);
    let cells = (0..ROW * (ROW - 1)).filter(|corner| corner % ROW != ROW - 1);
    let triangles: Vec<_> = cells.flat_map(|c| [[c, c + ROW, c + 1], [c + 1, c + ROW, c + ROW + 1]]).collect();
    let mesh = Shape::mesh((0..ROW * ROW).map(vertex), triangles.iter().copied());
    let origin = Position::from([1234.5, -20.0, -987_654.3]);
    let worlds = [Shape::heightfield(CELL, ROW, heights.clone()), mesh].map(|shape| world_of(shape.unwrap(), origin));
    for ray in 0..1_000_000 {
        let (corners, edge) = (triangles[ray % triangles.len()], random.range(0..3_u32) as usize);
        let share = [0.0, 0.5, random.next_f32()][ray / triangles.len() % 3];
        let target = origin + vertex(corners[edge]).lerp(vertex(corners[(edge + 1) % 3]), share);
        for world in &worlds {
            let hit = first(world, Probe::ray(target + Vec3::Y * 10.0, DOWN, 20.0));
            assert!(hit.is_some_and(|hit| (hit.point - target).length() < 1e-3), "ray {ray}: {hit:?}");
        }
    }
}

#[test]
fn a_ray_sees_each_change_at_once_and_changes_no_hash() {
    let mut world = World::new();
    world.add(fixed(cuboid(8.0, 1.0, 8.0), [0.0, -0.5, 0.0]));
    let sleeper = world.add(dynamic(cube(1.0), [2.0, 0.5, 0.0]));
    world.run(60);
    let (faller, wall) =
        (world.add(dynamic(cube(1.0), [10.0, 9.0, 0.0])), world.add(fixed(cube(1.0), [20.0, 0.0, 0.0])));
    world.run(1);
    assert!(world.sleeps(sleeper));
    let (saved, ground) = (world.save(), below(&world, 0.0));
    let look = |world: &World, x: f32| {
        let (before, found) = ((world.hash(), world.save().to_bytes()), below(world, x));
        assert_eq!((world.hash(), world.save().to_bytes()), before);
        found
    };

    let newcomer = world.add(dynamic(sphere(0.5), [30.0, 0.0, 0.0]));
    for (body, x, beneath) in [(sleeper, 2.0, ground), (faller, 10.0, None), (wall, 20.0, None), (newcomer, 30.0, None)]
    {
        assert_eq!(look(&world, x), Some(body));
        world.teleport(body, [-40.0, 0.0, 0.0], Quat::IDENTITY).unwrap();
        assert_eq!([look(&world, x), look(&world, -40.0)], [beneath, Some(body)]);
        let moved = world.save();
        world.remove(body).unwrap();
        assert_eq!([look(&world, x), look(&world, -40.0)], [beneath, None]);
        assert!(moved.query().any(Probe::point([-40.0, 0.0, 0.0])).unwrap());
    }
    world.restore(&saved);
    assert_eq!([2.0, 10.0, 20.0, 30.0].map(|x| look(&world, x)), [Some(sleeper), Some(faller), Some(wall), None]);
}

#[test]
fn a_ray_follows_a_body_from_step_to_step() {
    let mut world = space();
    let ball = world.add(dynamic(sphere(0.2), [0.0; 3]).velocity([60.0, 0.0, 0.0]));
    for tick in 0..10 {
        assert_eq!([below(&world, tick as f32), below(&world, tick as f32 - 1.0)], [Some(ball), None]);
        world.run(1);
    }
}

#[test]
fn a_cube_that_starts_inside_a_box_reports_no_distance_and_its_depth() {
    let (mut random, probe) = (Random::new(2), cube(1.0));
    for size in [3.0, 100.0, 10_000.0, 100_000.0] {
        let world = world_of(cuboid(size, 4.0, size), [0.0, -2.0, 0.0]);
        let edge = f64::from(size) / 2.0;
        for round in 0..2000 {
            let mut anywhere = || edge * f64::from(random.range(-1.0..1.0_f32));
            let (x, z) = [(0.0, 0.0), (edge, edge), (-edge, anywhere()), (anywhere(), anywhere())][round.min(3)];
            let start = Probe::shape(&probe, [x, 0.4, z]);
            let hit = first(&world, start.along(random.unit_vector(), 5.0)).unwrap();
            assert_eq!((hit.distance, hit.normal), (0.0, Vec3::Y));
            assert_near(hit.depth, 0.1, 1e-5);
            assert_eq!(first(&world, start), Some(hit));
            assert!(!world.query().any(Probe::shape(&probe, [x, 0.501, z])).unwrap());
        }
    }
}

#[test]
fn hits_are_good_to_a_millimetre_however_long_the_cast_or_large_the_target() {
    let mut random = Random::new(3);
    let probes =
        [sphere(0.5), cube(1.0), capsule(0.2, 1.0), Shape::cylinder(0.5, 1.0).unwrap(), hull_box(1.0, 1.0, 1.0)];
    for size in [4.0, 1e3, 1e5] {
        let drum = Shape::cylinder(size / 2.0, 2.0).unwrap();
        let slabs = [cuboid(size, 2.0, size), hull_box(size, 2.0, size), drum].map(|slab| (slab, -1.0));
        for (target, height) in
            slabs.into_iter().chain([(terrain(4, size / 4.0, |_, _| 0.0), 0.0), (Shape::plane(), 0.0)])
        {
            let world = world_of(target.clone(), [0.0, height, 0.0]);
            for length in [3.0, 1e3, 1e6].repeat(20) {
                let aim = Vec3::new(random.range(-0.2..0.2_f32), 0.0, random.range(-0.2..0.2_f32)) * size;
                let back = Vec3 { y: random.range(0.01..2.0_f32), ..random.unit_vector() }.normalize_or_zero() * length;
                for (shape, lift) in probes.iter().map(|shape| (Some(shape), 0.5)).chain([(None, 0.0)]) {
                    let touch = Position::ORIGIN + aim + Vec3::Y * lift;
                    let probe = shape.map_or(Probe::point(touch + back), |shape| Probe::shape(shape, touch + back));
                    let hit = first(&world, probe.along(-back, f32::INFINITY)).unwrap();
                    let exact = back.to_array().map(f64::from).iter().map(|part| part * part).sum::<f64>().sqrt();
                    assert!((hit.distance - exact).abs() < 1e-3, "{shape:?} at {target:?} from {exact}: {hit:?}");
                    assert!(
                        (hit.point - touch).length() < 0.87 && (hit.point.y.to_num::<f32>()).abs() < 1e-3,
                        "{hit:?}"
                    );
                    assert!(hit.normal.y > 0.9999, "{shape:?} at {target:?}: {hit:?}");
                }
            }
        }
    }
}

#[test]
fn a_ray_from_across_the_world_hits_a_marble() {
    let round = [sphere(0.01), capsule(0.01, 0.1), Shape::cylinder(0.01, 0.1).unwrap()];
    for world in round.map(|shape| world_of(shape, [1.9e6, 0.0, 0.0])) {
        let hit = first(&world, Probe::ray([-1.9e6, 0.0, 0.006], Vec3::X, f32::INFINITY)).unwrap();
        assert!((hit.distance - (3.8e6 - 0.008)).abs() < 1e-5, "{hit:?}");
        assert!((hit.normal - Vec3::new(-0.8, 0.0, 0.6)).length() < 0.01, "{hit:?}");
    }
}

#[test]
fn a_point_finds_what_holds_it_and_what_is_nearest() {
    let mut world = space();
    let (block, ball) = (world.add(fixed(cube(2.0), [0.0; 3])), world.add(fixed(sphere(1.0), [5.0, 0.0, 0.0])));
    let summary = |probe| {
        let hits = world.query().all(probe).unwrap().into_iter();
        hits.map(|hit| (hit.collider.body(), hit.distance, hit.depth, hit.point.to_array()[0])).collect::<Vec<_>>()
    };
    assert_eq!(summary(Probe::point([0.75, 0.0, 0.0])), [(block, 0.0, 0.25, 1.0)]);
    assert_eq!(summary(Probe::ray([0.75, 0.0, 0.0], Vec3::X, 9.0)), [(block, 0.0, 0.25, 1.0), (ball, 3.25, 0.0, 4.0)]);
    assert_eq!(summary(Probe::point([3.0, 0.0, 0.0])), []);
    assert_eq!(summary(Probe::point([3.0, 0.0, 0.0]).within(1.0)), [(ball, 1.0, 0.0, 4.0)]);
    assert_eq!(summary(Probe::point([2.5, 0.0, 0.0]).within(9.0)), [(block, 1.5, 0.0, 1.0), (ball, 1.5, 0.0, 4.0)]);
}

#[test]
fn a_hit_names_its_triangle_and_passes_through_its_back_unless_asked() {
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0]];
    let tags = [7, 8, 9].map(|user_data| TriangleTag { user_data, ..Default::default() });
    let mesh = Shape::mesh(corners, [[0, 0, 1], [0, 1, 2], [2, 1, 3]]).unwrap().tagged(tags).unwrap();
    let (world, ball) = (world_of(mesh, [0.0; 3]), sphere(0.1));
    for (x, index) in [(1.0, 1), (2.0, 1), (3.0, 2)] {
        let triangle = first(&world, Probe::ray([x, 1.0, x], DOWN, 2.0)).unwrap().triangle.unwrap();
        assert_eq!((triangle.index, triangle.tag), (index, tags[index as usize]));
    }
    for probe in [Probe::point([1.0, -1.0, 1.0]), Probe::shape(&ball, [1.0, -1.0, 1.0])] {
        assert_eq!(first(&world, probe.along(Vec3::Y, 2.0)), None);
        assert_eq!(world.query().back_faces(true).closest(probe.along(Vec3::Y, 2.0)).unwrap().unwrap().normal, DOWN);
    }
}

#[test]
fn a_box_finds_the_colliders_whose_own_boxes_it_touches() {
    let mut world = space();
    let bodies = [
        fixed(sphere(1.0), [0.0, 5.0, 0.0]),
        fixed(cube(2.0), [10.0, 5.0, 0.0]).rotation(degrees(Vec3::Y, 45.0)),
        fixed(Shape::plane(), [0.0; 3]),
        fixed(terrain(2, 1.0, |x, _| x), [20.0, 5.0, 0.0]),
        fixed(Shape::empty(), [0.0, 5.0, 0.0]),
    ];
    let [ball, block, ground, ramp, _] = bodies.map(|body| ColliderId::new(world.add(body), 0));
    let found = |corner: [f32; 3], opposite: [f32; 3]| world.query().colliders_in(corner, opposite).unwrap();
    assert_eq!(found([0.99, 5.99, 0.99], [8.59, 9.0, 9.0]), [ball, block]);
    assert_eq!(found([1.001, 5.99, 0.99], [8.58, 9.0, 9.0]), []);
    assert_eq!(found([30.0, 9.0, 9.0], [-9.0, 0.0, -9.0]), [ball, block, ground, ramp]);
}

#[test]
fn a_snapshot_answers_on_other_threads_while_the_world_steps() {
    let mut world = World::new();
    world.add(floor());
    let falling = tower(&mut world, Vec3::Y * 5.0, 30);
    world.run(1);
    let (snapshot, ray) = (world.save(), Probe::ray([0.0, 50.0, 0.0], DOWN, 100.0));
    let heights: Vec<_> = falling.iter().rev().map(|&body| world.place(body).y + 0.5).chain([0.0]).collect();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                for hits in (0..200).map(|_| snapshot.query().all(ray).unwrap()) {
                    assert_eq!(hits.len(), heights.len());
                    hits.iter().zip(&heights).for_each(|(hit, &y)| assert_near(hit.point.y.to_num(), y, 1e-3));
                }
            });
        }
        world.run(60);
    });
}

#[test]
fn probes_are_accepted_up_to_their_limits_and_no_further() {
    let (world, ball) = (world_of(cube(1.0), [0.0; 3]), sphere(1.0));
    let (query, point) = (world.query(), Probe::point([0.0; 3]));
    let refusal = |probe| query.closest(probe).err();
    let turned = |w: f32| Probe::shape(&ball, [0.0; 3]).rotation(Quat::from([0.0, 0.0, 0.0, w]));
    let accepted = [
        Probe::point([2e6, -2e6, 2e6]).to([-2e6, 2e6, -2e6]),
        point.to([0.0; 3]),
        point.along([f32::from_bits(1), 0.0, 0.0], 0.0),
        point.along([f32::MAX; 3], f32::INFINITY),
        point.within(f32::INFINITY),
        turned(1e-6),
    ];
    assert_eq!(query.any_each(&accepted), Ok(vec![true; 6]));
    for outside in [2e6 + 0.001, f64::NAN].map(|x| [x, 0.0, 0.0]) {
        let refusals = [refusal(Probe::point(outside)), refusal(point.to(outside))];
        assert_eq!(refusals, [Some(Error::OutsideWorld), Some(Error::OutsideWorld)]);
        assert_eq!(query.colliders_in([0.0; 3], outside), Err(Error::OutsideWorld));
    }
    for x in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(refusal(point.along([x, 0.0, 0.0], 1.0)), Some(Error::NoDirection));
    }
    for probe in [point.within(-1e-9), point.within(f32::NAN), point.along(DOWN, -1.0), turned(0.0), turned(f32::NAN)] {
        assert!(matches!(refusal(probe), Some(Error::OutOfRange { .. })), "{probe:?}");
    }
    for shape in [terrain(1, 1.0, |_, _| 0.0), Shape::plane(), Shape::empty()] {
        assert_eq!(query.closest_each(&[point, Probe::shape(&shape, [0.0; 3])]), Err(Error::ProbeNotConvex));
    }
}

#[test]
fn each_filter_hides_just_its_colliders() {
    let mut world = space();
    let block = || ColliderDef::new(cube(1.0));
    let bodies = [
        fixed(block(), [0.0, 0.0, 0.0]),
        kinematic(block().filter(Filter::new(0b110, 0)), [2.0, 0.0, 0.0]),
        dynamic(block(), [4.0, 0.0, 0.0]),
        fixed(block().sensor(true), [6.0, 0.0, 0.0]),
        fixed(block().enabled(false), [8.0, 0.0, 0.0]),
        dynamic(block(), [10.0, 0.0, 0.0]).enabled(false),
    ];
    let [wall, lift, parcel, sensor, ..] = bodies.map(|body| world.add(body));
    for steps in [0, 1, 60] {
        world.run(steps);
        let ray = Probe::ray([-5.0, 0.0, 0.0], Vec3::X, 99.0);
        let seen = |query: Query<'_>| query.all(ray).unwrap().iter().map(|hit| hit.collider.body()).collect::<Vec<_>>();
        let query = world.query();
        assert_eq!(seen(query), [wall, lift, parcel]);
        assert_eq!(seen(query.sensors(true)), [wall, lift, parcel, sensor]);
        assert_eq!(seen(query.layers(0b100)), [lift]);
        assert_eq!(seen(query.kinds([BodyKind::Static, BodyKind::Dynamic])), [wall, parcel]);
        assert_eq!(seen(query.ignoring(wall)), [lift, parcel]);
        assert_eq!(seen(query.ignoring(wall).matching(&|collider| collider.body() != parcel)), [lift]);
    }
}

#[test]
fn a_ray_sees_an_origin_shift_and_a_moved_hitbox() {
    let mut world = space();
    let (awake, wall) = (world.add(dynamic(cube(1.0), [0.0; 3])), world.add(fixed(cube(1.0), [3.0, 0.0, 0.0])));
    world.add(dynamic(cube(1.0), [0.0, 0.0, 9.0]));
    world.run(1);
    let [edited, _] = [0.0, 9.0].map(|z| world.add(dynamic(cube(1.0), [6.0, 0.0, z])));
    assert_eq!([0.0, 3.0, 6.0].map(|x| below(&world, x)), [awake, wall, edited].map(Some));
    world.shift_origin([-100.0, 0.0, 0.0]).unwrap();
    assert_eq!([100.0, 103.0, 106.0].map(|x| below(&world, x)), [awake, wall, edited].map(Some));
    for (body, x) in [(awake, 120.0), (wall, 123.0), (edited, 126.0)] {
        world.move_collider(ColliderId::new(body, 0), [20.0, 0.0, 0.0], Quat::IDENTITY).unwrap();
        assert_eq!([below(&world, x - 20.0), below(&world, x)], [None, Some(body)]);
    }
}

#[test]
fn a_plane_that_is_offset_on_its_body_holds_points_right_up_to_its_surface() {
    for height in [0.1, 0.3, 0.6, -0.4, 77.7] {
        let mut world = world_of(cube(1.0), [9.0; 3]);
        world.add(fixed(ColliderDef::new(Shape::plane()).position([0.0, height, 0.0]), [0.0; 3]));
        let holds = |above: f32| world.query().any(Probe::point([0.0, height + above, 0.0])).unwrap();
        assert_eq!([holds(-0.001), holds(0.001)], [true, false], "{height}");
    }
}

#[test]
fn spawning_and_querying_by_turns_does_not_index_the_world_each_time() {
    let mut world = space();
    let pebble = sphere(0.2);
    for steps in [1, 0] {
        for x in (0..20_000).map(|index| (2 * index + steps) as f32) {
            let body = world.add(dynamic(pebble.clone(), [x, 0.0, 0.0]));
            assert_eq!(below(&world, x), Some(body));
        }
        world.run(steps);
    }
}

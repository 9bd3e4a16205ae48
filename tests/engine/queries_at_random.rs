//! On random scenes, queries agree with each other, and with a brute-force search that knows nothing of the engine.

use samestep::math::{Position, Quat, Random, Vec3};
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Hit, Probe, Shape, World};

use crate::support::*;

fn somewhere(random: &mut Random, half: f32) -> Vec3 {
    [(); 3].map(|()| random.range(-half..half)).into()
}

fn turned(random: &mut Random) -> Quat {
    Quat::from_scaled_axis(random.unit_vector() * random.range(0.0..3.0_f32))
}

fn solids() -> Vec<Shape> {
    let round = [Shape::cylinder(0.6, 1.0), Shape::cone(0.7, 1.5), Shape::tapered_capsule(0.6, 0.2, 2.0)];
    let plain = [sphere(0.7), capsule(0.4, 2.0), cuboid(2.0, 0.5, 1.0), hull_box(1.0, 1.5, 0.3)];
    plain.into_iter().chain(round.map(Result::unwrap)).collect()
}

fn surfaces() -> Vec<Shape> {
    let field = Shape::heightfield(0.5, 9, (0..81).map(|sample| (sample * 7 % 5) as f32 * 0.2)).unwrap();
    vec![terrain(6, 0.7, |x, z| 0.3 * x * z), field.scaled([-1.5, 1.0, 0.8]).unwrap(), field]
}

/// Bodies in every part of the state: static, asleep, awake and just edited; and compounds with and without a tree.
fn scene(seed: u64, origin: Position) -> World {
    let (mut random, mut world) = (Random::new(seed), space());
    let (solids, all) = (solids(), [solids(), surfaces(), vec![Shape::empty()]].concat());
    world.add(fixed(Shape::plane(), origin - Vec3::Y * 14.0).rotation(degrees(Vec3::X, 5.0)));
    for steps in [40, 1, 0] {
        for index in 0..30 {
            let (kind, shapes) = if index % 2 == 0 { (BodyKind::Static, &all) } else { (BodyKind::Dynamic, &solids) };
            let mut collider = || {
                let shape = shapes[random.range(0..shapes.len() as u32) as usize].clone();
                ColliderDef::new(shape).position(somewhere(&mut random, 2.0)).rotation(turned(&mut random))
            };
            let extra = [0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 20][index % 11];
            let body = (0..extra).fold(BodyDef::new(kind, collider()), |body, _| body.collider(collider()));
            world.add(body.position(origin + somewhere(&mut random, 14.0)).rotation(turned(&mut random)));
        }
        world.run(steps);
    }
    world
}

fn probes<'a>(seed: u64, origin: Position, shapes: &'a [Shape]) -> Vec<Probe<'a>> {
    let mut random = Random::new(seed);
    let probe = |index: usize| {
        let (start, end) = (origin + somewhere(&mut random, 15.0), origin + somewhere(&mut random, 15.0));
        let shape = Probe::shape(&shapes[index / 8 % shapes.len()], start).rotation(turned(&mut random));
        let probe = if index.is_multiple_of(2) { Probe::point(start) } else { shape };
        [probe.to(end), probe.to(end), probe, probe.within(4.0)][index / 2 % 4]
    };
    (0..400).map(probe).collect()
}

#[test]
fn the_closest_hit_is_the_first_of_all_hits() {
    let (world, shapes) = (scene(1, Position::ORIGIN), solids());
    assert!(world.bodies().any(|body| body.is_asleep()));
    let mut total = 0;
    for (index, probe) in probes(2, Position::ORIGIN, &shapes).into_iter().enumerate() {
        let hits = world.query().all(probe).unwrap();
        assert!(hits.is_sorted_by_key(|hit| (hit.distance, -hit.depth, hit.collider)));
        assert_eq!(world.query().closest(probe), Ok(hits.first().copied()), "probe {index}");
        assert_eq!(world.query().any(probe), Ok(!hits.is_empty()));
        total += hits.len();
    }
    assert!(total > 500, "{total}");
}

#[test]
fn answers_are_the_same_on_threads_after_loading_and_far_from_the_origin() {
    let (far, shapes) = (Position::from([1.5e6 + 0.123, -7e5, 33.3]), solids());
    let (mut world, near) = (scene(3, Position::ORIGIN), probes(4, Position::ORIGIN, &shapes));
    world.set_threads(if cfg!(feature = "rayon") { 3 } else { 1 }).unwrap();
    let hits: Vec<_> = near.iter().map(|&probe| world.query().all(probe).unwrap()).collect();
    assert_eq!(world.query().all_each(&near).unwrap(), hits);
    let loaded = samestep::Snapshot::from_bytes(&world.save().to_bytes()).unwrap();
    assert_eq!(loaded.query().all_each(&near).unwrap(), hits);

    let mut moved = scene(3, far).query().all_each(&probes(4, far, &shapes)).unwrap();
    for Hit { point, .. } in moved.iter_mut().flatten() {
        *point = Position::new(point.x - far.x, point.y - far.y, point.z - far.z);
    }
    assert_eq!(moved, hits);
}

/// A shape whose signed distance has a closed form.
struct Known {
    shape: Shape,
    distance: fn(Vec3) -> f32,
}

fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// From how far a point is beyond each of three pairs of sides that meet at right angles.
fn beyond(sides: Vec3) -> f32 {
    let most = larger(larger(sides.x, sides.y), sides.z);
    if most > 0.0 { sides.max(Vec3::ZERO).length() } else { most }
}

fn known() -> [Known; 6] {
    let block = |point: Vec3| beyond(point.abs() - Vec3::new(1.0, 0.25, 0.5));
    let drum = |p: Vec3| beyond(Vec3::new(Vec3 { y: 0.0, ..p }.length() - 0.6, p.y.abs() - 0.5, -9.0));
    let rod = |p: Vec3| Vec3 { y: larger(p.y.abs() - 0.6, 0.0), ..p }.length() - 0.4;
    let sheet = |point: Vec3| beyond(point.abs() - Vec3::new(1.5, 0.0, 1.5));
    [
        Known { shape: sphere(0.7), distance: |point| point.length() - 0.7 },
        Known { shape: capsule(0.4, 2.0), distance: rod },
        Known { shape: cuboid(2.0, 0.5, 1.0), distance: block },
        Known { shape: hull_box(2.0, 0.5, 1.0), distance: block },
        Known { shape: Shape::cylinder(0.6, 1.0).unwrap(), distance: drum },
        Known { shape: terrain(6, 0.5, |_, _| 0.0), distance: sheet },
    ]
}

/// Where a ball first comes within `skin` of a shape, by steps as long as the distance that is left.
fn march(distance: impl Fn(f32) -> f32, skin: f32, length: f32) -> Option<f32> {
    let step = |&gone: &f32| Some(gone + larger(distance(gone) - skin, 2e-5)).filter(|&next| next <= length);
    std::iter::successors(Some(0.0), step).find(|&gone| distance(gone) <= skin + 2e-5)
}

#[test]
fn hits_agree_with_marching_through_every_collider() {
    let (mut random, mut world, known, ball) = (Random::new(5), space(), known(), sphere(0.3));
    let mut colliders: Vec<(ColliderId, &Known, Vec3, Quat)> = Vec::new();
    for (key, count) in [1, 1, 1, 3, 1, 1, 30].repeat(4).into_iter().enumerate() {
        let (centre, rotation, id) = (somewhere(&mut random, 6.0), turned(&mut random), BodyId::from_key(key as u64));
        let mut collider = |index: u32| {
            let (known, offset, turn) = (&known[colliders.len() % 6], somewhere(&mut random, 4.0), turned(&mut random));
            colliders.push((ColliderId::new(id, index), known, centre + rotation * offset, rotation * turn));
            ColliderDef::new(known.shape.clone()).position(offset).rotation(turn)
        };
        let body =
            (1..count).fold(kinematic(collider(0), Position::ORIGIN + centre), |body, at| body.collider(collider(at)));
        world.add(body.rotation(rotation).key(key as u64));
        world.run(u32::from(key == 14));
    }
    for round in 0..600 {
        let (start, direction, radius) = (somewhere(&mut random, 9.0), random.unit_vector(), [0.0, 0.3][round % 2]);
        let origin = Position::ORIGIN + start;
        let probe = if radius > 0.0 { Probe::shape(&ball, origin) } else { Probe::point(origin) };
        let query = world.query().back_faces(true);
        let [hits, near] = [probe.along(direction, 20.0), probe.within(99.0)].map(|probe| query.all(probe).unwrap());
        for &(id, known, centre, rotation) in &colliders {
            let distance =
                |gone: f32| (known.distance)(rotation.inverse() * (start + direction * gone - centre)) - radius;
            let closest = near.iter().find(|hit| hit.collider == id).unwrap();
            assert_near(closest.distance as f32 - closest.depth, distance(0.0), 1e-4);

            // A grazing hit is ill-conditioned, so it need only lie between those of a larger and a smaller ball.
            let hit = hits.iter().find(|hit| hit.collider == id);
            let gone = hit.map_or(f32::INFINITY, |hit| hit.distance as f32);
            let is_sheet = (known.distance)(Vec3::ZERO) == 0.0;
            let [earliest, latest] = [1e-4, if is_sheet && radius == 0.0 { 0.0 } else { -1e-4 }]
                .map(|skin| march(distance, skin, 20.0).unwrap_or(f32::INFINITY));
            assert!(
                earliest <= gone && gone <= latest + 1e-3,
                "{round} {:?}: {earliest} {hit:?} {latest}",
                known.shape
            );
            assert!(hit.is_none_or(|hit| {
                (known.distance)(rotation.inverse() * (hit.point - Position::ORIGIN - centre)).abs() < 1e-3
            }));
        }
    }
}

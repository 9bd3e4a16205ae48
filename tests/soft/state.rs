//! Soft bodies in snapshots, queries and rollbacks.

use samestep::math::{Position, Vec3};
use samestep::soft::{Pin, SoftDef};
use samestep::{BodyDef, DebugLayer, Probe, Resimulation, SimdLevel, Snapshot, Subject, World};

use crate::rig::*;

/// Each kind of soft body, with a crate on it. They have the keys from 0, and the crates those from 10.
fn gallery(origin: Position) -> World {
    let mut world = World::new();
    world.add(fixed(terrain(12, 3.0, |x, _| 0.02 * x), origin));
    let forms = [
        SoftDef::cloth([2.0; 2], [13, 11]),
        SoftDef::rope([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 19),
        SoftDef::ball(0.5, 1),
        SoftDef::block([1.0; 3], [3; 3]),
    ];
    for (index, mut def) in (0..).zip(forms.map(Result::unwrap)) {
        let place = origin + Vec3::new(0.0, 1.0, 6.0 * index as f32 - 9.0);
        def.bend = Some(0.5);
        world.add(BodyDef::soft().mass(4.0).position(place).key(index));
        world.set_soft_body(key(index), def).unwrap();
        world.add(dynamic(cube(0.4), place + Vec3::Y).mass(5.0).key(10 + index));
    }
    world.pin(key(0), [0, 12], Pin::World).unwrap();
    world.pin(key(1), [9], Pin::Body(key(11))).unwrap();
    world
}

#[test]
fn lanes_threads_bytes_and_the_origin_change_no_bit() {
    let run = |origin: Position, change: &dyn Fn(&mut World)| {
        let mut world = gallery(origin);
        world.run(40);
        change(&mut world);
        world.run(60);
        world.shift_origin(origin).unwrap();
        world.hash()
    };
    let hash = run(Position::ORIGIN, &|world| world.set_threads(1).unwrap());
    for &level in SimdLevel::ALL.iter().filter(|level| level.is_available()) {
        assert_eq!(run(Position::ORIGIN, &|world| world.set_simd(level).unwrap()), hash, "{level}");
    }
    assert_eq!(run(Position::ORIGIN, &|world| world.set_threads(3).unwrap()), hash);
    assert_eq!(
        run(Position::ORIGIN, &|world| world.restore(&Snapshot::from_bytes(&world.save().to_bytes()).unwrap())),
        hash
    );
    assert_eq!(run([1e6, -3e5, 7.3e5].into(), &|_| ()), hash);
}

#[test]
fn a_rollback_reuses_the_soft_bodies_that_a_correction_misses() {
    let (mut plain, mut rolling) = (gallery(Position::ORIGIN), gallery(Position::ORIGIN));
    rolling.set_resimulation(Resimulation::Checked, 8).unwrap();
    let mut reused = 0;
    for frame in 0..40 {
        let confirmed = rolling.save();
        rolling.apply_impulse(key([0, 11, 2, 13][frame % 4]), [9.0, 0.0, 0.0]).unwrap();
        rolling.run(8);
        rolling.restore(&confirmed);
        for _ in 0..8 {
            [&mut rolling, &mut plain].into_iter().for_each(|world| world.run(1));
            assert_eq!(rolling.hash(), plain.hash());
            reused += rolling.stats().reused_bodies;
        }
    }
    assert!(reused > 300, "{reused}");
}

#[test]
fn a_sleeping_cloth_adds_nothing_to_a_kept_tick_and_a_steady_step_allocates_nothing() {
    let mut rig = Rig::new(soft(1.0, 0.01), sheet(32), [floor()]);
    rig.world.set_threads(1).unwrap();
    rig.world.run(10);
    assert!(rig.world.state().memory().awake > 24 * 1024);
    assert_eq!(allocation_counter::measure(|| rig.world.run(10)).count_total, 0);
    rig.world.run(60);
    assert!(rig.sleeps() && rig.world.state().memory().awake < 2048);
}

#[test]
fn a_difference_names_the_soft_body_and_the_particle() {
    let mut world = gallery(Position::ORIGIN);
    let before = world.save();
    world.move_pin(key(0), 12, [1.0, 1.5, -10.0]).unwrap();
    let differences = before.compare(world.state());
    assert_eq!(
        (differences[0].subject, &*differences[0].fields[0].path),
        (Subject::SoftBody(key(0)), "pins[1].point.y")
    );
}

#[test]
fn probes_hit_cloth_from_both_sides_and_rope_whether_awake_or_asleep() {
    let mut rig = Rig::within(space(), soft(1.0, 3.0), sheet(5), []);
    let rope = rig.world.add(soft(1.0, 1.0));
    rig.world.set_soft_body(rope, SoftDef::rope([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 4).unwrap()).unwrap();
    let ball = sphere(0.5);
    for ticks in [0, 1, 60] {
        rig.world.run(ticks);
        let hit = |probe| {
            rig.world
                .query()
                .closest(probe)
                .unwrap()
                .map(|hit| (hit.collider.body(), (hit.distance * 1e3).round() as u32))
        };
        assert_eq!(hit(Probe::ray([0.9, 5.0, 0.8], -Vec3::Y, 9.0)), Some((rig.id, 1990)));
        assert_eq!(hit(Probe::ray([0.2, 0.0, 0.3], Vec3::Y, 9.0)), Some((rig.id, 2990)));
        assert_eq!(hit(Probe::ray([0.2, 0.0, 0.0], Vec3::Y, 9.0)), Some((rope, 990)));
        assert_eq!(hit(Probe::ray([1.1, 0.0, 0.0], Vec3::Y, 9.0)), None);
        assert_eq!(hit(Probe::shape(&ball, [0.2, 9.0, 0.0]).along(-Vec3::Y, 9.0)), Some((rig.id, 5490)));
        assert_eq!(hit(Probe::point([2.0, 3.0, 0.0]).within(2.0)), Some((rig.id, 990)));
        assert_eq!(rig.world.query().colliders_in([0.9, 2.0, 0.9], [4.0; 3]).unwrap(), [first_collider(rig.id)]);
    }
    assert!(rig.sleeps());
}

#[test]
fn vertices_and_normals_are_ready_to_draw() {
    for def in [SoftDef::ball(0.5, 2), SoftDef::block([1.0; 3], [2; 3])] {
        let (rig, mut normals) = (Rig::new(soft(1.0, 7.0), def.unwrap(), []), Vec::new());
        rig.view().normals(&mut normals);
        assert!(
            rig.view().vertices().zip(normals).all(|(vertex, normal)| vertex.normalize_or_zero().dot(normal) > 0.99)
        );
        let mut lines = 0;
        rig.world.state().debug_lines(DebugLayer::SoftBodies, |_| lines += 1);
        assert_eq!(lines, rig.view().def().edges.len());
    }
}

//! What is refused, and what the limits allow.

use samestep::math::{Position, Random, Vec3};
use samestep::soft::{Pin, SoftDef};
use samestep::{BodyKind, Error, Snapshot};

use crate::rig::*;

#[test]
fn a_faulty_description_is_refused_with_its_cause() {
    type Fault = fn(&mut SoftDef);
    let faults: [(Fault, &str); 8] = [
        (|def| _ = def.triangles.pop(), "needs a closed surface, but the edge between particles"),
        (|def| def.triangles[3].swap(0, 1), "face opposite ways"),
        (|def| def.triangles.clear(), "encloses nothing"),
        (|def| def.edges.push([7, 7]), "between particles 7 and 7 has no length"),
        (|def| def.edges.push([0, 42]), "there is no particle 42"),
        (|def| def.particles.resize(65_537, Vec3::ZERO), "too many particles: the limit is 65536"),
        (|def| def.particles[0].x = f32::NAN, "place is NaN"),
        (|def| def.bend = Some(-1.0), "bend is -1"),
    ];
    let mut rig = Rig::new(soft(1.0, 0.0), sheet(3), []);
    let hash = rig.world.hash();
    for (fault, cause) in faults {
        let mut def = SoftDef::ball(0.5, 1).unwrap();
        fault(&mut def);
        let message = rig.world.set_soft_body(rig.id, def).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(matches!(
        rig.world.set_soft_body(rig.id, SoftDef::cloth([0.0, 1.0], [2, 2]).unwrap()),
        Err(Error::ShortEdge { .. })
    ));
    assert_eq!(rig.world.hash(), hash);
    assert!(matches!(SoftDef::cloth([1.0; 2], [u32::MAX; 2]), Err(Error::TooMany { .. })));
    assert!(SoftDef::cloth([1.0; 2], [256; 2]).is_ok() && SoftDef::block([1.0; 3], [2, 1, 2]).is_err());
}

#[test]
fn commands_that_make_no_sense_for_it_are_refused() {
    let Rig { mut world, id } = Rig::new(soft(1.0, 0.0), sheet(3), [floor()]);
    let hash = world.hash();
    assert!(matches!(world.pin(id, [0, 9], Pin::World), Err(Error::NoSuchParticle { .. })));
    assert!(matches!(world.pin(id, [0], Pin::Body(key(2))), Err(Error::NoSuchBody { .. })));
    assert!(matches!(world.move_pin(id, 0, Position::ORIGIN), Err(Error::NotPinned { .. })));
    assert!(matches!(world.set_wind(key(1), Vec3::X), Err(Error::NoParticles { .. })));
    let others = [
        world.pin(id, [0], Pin::Body(id)),
        world.set_soft_body(key(1), sheet(2)),
        world.add_collider(id, cube(1.0)).map(drop),
        world.set_kind(id, BodyKind::Dynamic),
        world.set_angular_velocity(id, Vec3::X),
        world.apply_force(id, Vec3::X),
    ];
    assert!(others.iter().all(|refused| matches!(refused, Err(Error::WrongKind { .. }))), "{others:?}");
    assert_eq!(world.hash(), hash);
}

#[test]
fn at_the_limits_the_state_stays_one_that_loads() {
    let mut random = Random::new(11);
    let mut pick = |choices: [f32; 3]| choices[random.range(0..3_u32) as usize];
    for round in 0..150 {
        let size = pick([2e-3, 1.0, 900.0]);
        let mut def = [SoftDef::ball(size, 0), SoftDef::block([size; 3], [2; 3]), SoftDef::cloth([size; 2], [3; 2])]
            [round % 3]
            .clone()
            .unwrap();
        (def.stretch, def.bend, def.radius) =
            (pick([0.0, 1.0, 1e9]), Some(pick([0.0, 1.0, 1e9])), pick([1e-3, 0.01, 10.0]));
        (def.pressure, def.air_drag) = (def.pressure.map(|_| pick([0.0, 1e3, 1e8])), pick([0.0, 1.0, 1e3]));
        let world = world_with(|settings| settings.rate = pick([1.0, 60.0, 1e4]));
        let load = dynamic(cube(1.0), [0.0, 1.0, 0.0])
            .mass(pick([1e-9, 1.0, 1e15]))
            .velocity(Vec3::Y * -pick([0.0, 9.0, 5e3]));
        let body = soft(pick([1e-9, 1.0, 1e15]), 0.0).velocity(Vec3::X * pick([0.0, 9.0, 5e3]));
        let mut rig = Rig::within(world, body, def, [load, floor()])
            .pinned([1], [Pin::Free, Pin::World, Pin::Body(key(1))][round / 3 % 3]);
        rig.world.set_wind(rig.id, Vec3::Z * pick([0.0, 9.0, 5e3])).unwrap();
        for _ in 0..4 {
            rig.world.run(5);
            assert_eq!(Snapshot::from_bytes(&rig.world.save().to_bytes()).unwrap().hash(), rig.world.hash());
        }
    }
}

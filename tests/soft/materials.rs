//! Stretch, bending, volume, pressure and air.

use samestep::math::{self, Vec3};
use samestep::soft::{Pin, SoftDef};

use crate::rig::*;

#[test]
fn a_hanging_cloth_of_any_mass_hardly_stretches_and_gains_no_energy() {
    for (mass, def) in [(0.01, sheet(50)), (1.0, sheet(50)), (100.0, sheet(50)), (0.01, airless(sheet(50)))] {
        let mut rig = Rig::new(soft(mass, 0.0), def, []).pinned(0..50, Pin::World);
        let mut lowest = rig.energy();
        for tick in 0..300 {
            rig.world.run(1);
            // Its edges hold a little as they spring, which this leaves out.
            assert!(
                rig.energy() <= least([lowest + 0.05, 1e-4]),
                "{mass} kg at {tick}: {} after {lowest}",
                rig.energy()
            );
            assert!(rig.stretch() < 0.05, "{mass} kg at {tick}: {}", rig.stretch());
            lowest = least([lowest, rig.energy()]);
        }
    }
}

#[test]
fn a_rope_stretches_as_its_compliance_says() {
    for rate in [30.0, 240.0] {
        let mut def = SoftDef::rope([0.0; 3], [0.0, -1.0, 0.0], 11).unwrap();
        def.stretch = 1e-3;
        let world = world_with(|settings| (settings.rate, settings.sleep) = (rate, false));
        let mut rig = Rig::within(world, soft(1.1, 0.0).damping(5.0, 5.0), def, []).pinned([0], Pin::World);
        rig.world.run(5 * rate as u32);
        // Its edges carry from one to ten particles.
        assert_near(-rig.place(10).y - 1.0, 55.0 * 0.1 * G * 1e-3, 0.002);
    }
}

#[test]
fn a_rod_and_a_strip_droop_as_their_bending_compliance_says() {
    let (mut rod, mut strip) =
        (SoftDef::rope([0.0; 3], [0.0, 0.0, 1.0], 3).unwrap(), SoftDef::cloth([0.5, 1.0], [2, 3]).unwrap());
    (rod.bend, strip.bend, strip.shear) = (Some(0.01), Some(0.01), Some(0.0));
    let mut rod = Rig::within(sleepless(), soft(3.0, 0.0).damping(9.0, 9.0), rod, []).pinned(0..2, Pin::World);
    rod.world.run(300);
    assert_near(-rod.place(2).y, 0.5 * (0.01 * G * 0.5), 0.001);

    let mut strip = Rig::within(sleepless(), soft(6.0, 0.0).damping(9.0, 9.0), strip, []).pinned(0..4, Pin::World);
    strip.world.run(300);
    // Both corners' weights bend the fold at the pins, and one of them the diagonal beyond it.
    let (first, second) = (0.5 * 0.01 * 2.0 * G * 0.5, 0.125 * 0.01 * G);
    assert_near(-0.5 * (strip.place(4).y + strip.place(5).y), first + 0.5 * second, 0.004);
}

#[test]
fn a_block_keeps_its_volume_and_its_shape_through_a_fall() {
    let def = SoftDef::block([1.0, 0.6, 0.8], [5, 4, 4]).unwrap();
    let mut rig = Rig::new(soft(300.0, 3.0).rotation(degrees([1.0, 0.0, 0.3], 15.0)), def, [floor()]);
    assert_near(rig.view().volume(), 0.48, 1e-5);
    rig.world.run(420);
    assert_near(rig.view().volume(), 0.48, 0.002);
    assert!(rig.sleeps() && rig.stretch() < 0.01);
}

#[test]
fn a_jelly_is_squeezed_as_its_bulk_modulus_says() {
    let mut def = SoftDef::solid([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]], [[0, 1, 2, 3]]);
    (def.edges, def.volume) = (Vec::new(), 1e-3);
    let mut rig = Rig::within(sleepless(), soft(4.0, 0.0).damping(9.0, 9.0), def, []).pinned(0..3, Pin::World);
    rig.world.run(300);
    // The tip's weight bears on a third of the base.
    assert_near(1.0 - rig.view().volume() * 6.0, 1e-3 * G * 6.0, 0.002);
}

#[test]
fn a_ball_keeps_its_volume_under_a_crate() {
    for (mass, detail) in [(1.0, 2), (0.4, 2), (3.0, 3)] {
        let load = dynamic(cuboid(1.0, 0.4, 1.0), [0.0, 1.25, 0.0])
            .mass(20.0)
            .locks(samestep::Locks { translation: [true, false, true], rotation: [true; 3] });
        let mut rig = Rig::new(soft(mass, 0.51), SoftDef::ball(0.5, detail).unwrap(), [load, floor()]);
        let volume = rig.view().volume();
        for _ in 0..480 {
            rig.world.run(1);
            assert_near(rig.view().volume(), volume, 0.05 * volume);
        }
        assert!(
            rig.world.place(key(1)).y > 1.05 && (rig.sleeps() || 20.0 / mass > 30.0),
            "{mass} kg: {:?}",
            rig.world.body(key(1))
        );
    }
}

#[test]
fn air_gives_a_falling_sheet_its_terminal_speed_and_wind_flies_a_flag() {
    let def = SoftDef::surface([[0.0; 3], [0.0, 0.0, 4.0], [2.0, 0.0, 0.0]], [[0, 1, 2]]);
    let mut rig = Rig::new(soft(8.0, 0.0), def, []);
    rig.world.run(300);
    let speed = -rig.world.velocity(rig.id).y;
    assert!(rig.stretch().abs() < 1e-3);
    assert_near(speed, math::sqrt(0.0625 + 8.0 * G / (0.6 * 4.0)) - 0.25, 0.02 * speed);

    let flag = soft(0.4, 0.0).rotation(degrees(Vec3::Z, 90.0));
    let mut rig = Rig::new(flag, sheet(12), []).pinned(0..12, Pin::World);
    rig.world.run(1200);
    assert!(rig.world.place(rig.id).z < -0.6);
    rig.world.set_wind(rig.id, [3.0, 0.0, 14.0]).unwrap();
    rig.world.run(300);
    assert!(rig.world.place(rig.id).z > -0.25, "{:?}", rig.world.place(rig.id));
}

#[test]
fn a_free_soft_body_keeps_its_momentum() {
    let mut rig =
        Rig::within(space(), soft(2.0, 0.0).velocity([40.0, 0.0, 0.0]), airless(SoftDef::ball(0.5, 1).unwrap()), []);
    rig.world.apply_impulse(rig.id, [0.0, 6.0, 0.0]).unwrap();
    rig.world.run(600);
    assert_near((rig.world.place(rig.id) - Vec3::new(400.0, 30.0, 0.0)).length(), 0.0, 0.1);
}

#[test]
fn a_stiff_shell_neither_buzzes_nor_spins_by_itself() {
    for (pressure, rate) in [(Some(0.0), 960.0), (Some(2000.0), 2880.0), (Some(2000.0), 960.0), (None, 960.0)] {
        let mut def = SoftDef::ball(0.5, 2).unwrap();
        (def.pressure, def.rate) = (pressure, rate);
        let mut rig = Rig::within(sleepless(), soft(1.0, 0.52), def, [floor()]);
        // It rocks on its facets for a while.
        rig.world.run(1100);
        let speed = most(rig.view().velocities().iter().map(|velocity| velocity.length()));
        assert!(speed < 0.02, "{pressure:?} at {rate} Hz: {speed}");
    }
}

#[test]
fn a_crate_that_is_dropped_on_a_ball_gains_no_energy() {
    for height in [2.5, 3.0, 4.0] {
        let locks = samestep::Locks { translation: [true, false, true], rotation: [true; 3] };
        let load = dynamic(cuboid(1.0, 0.4, 1.0), [0.0, height, 0.0]).mass(20.0).locks(locks);
        let mut rig = Rig::new(soft(1.0, 0.51), SoftDef::ball(0.5, 2).unwrap(), [load, floor()]);
        let (volume, mut crests) = (rig.view().volume(), vec![height as f32]);
        for _ in 0..240 {
            let was_rising = rig.world.velocity(key(1)).y > 0.0;
            rig.world.run(1);
            crests.extend((was_rising && rig.world.velocity(key(1)).y <= 0.0).then(|| rig.world.place(key(1)).y));
            assert!(rig.view().volume() > 0.85 * volume, "from {height} m: {}", rig.view().volume() / volume);
        }
        assert!(crests.is_sorted_by(|a, b| *a > b - 0.01), "{crests:?}");
    }
}

//! What is refused, and what the limits allow.

use samestep::math::{Random, Vec3};
use samestep::vehicle::{AntiRollBar, Balance, Curve, Differential, Preset, Tracks, VehicleDef, WheelDef};
use samestep::{BodyDef, Error, Snapshot};

use crate::rig::*;

#[test]
fn a_faulty_description_is_refused_with_its_cause() {
    type Fault = fn(&mut VehicleDef);
    let faults: [(Fault, &str); 14] = [
        (|def| def.wheels.clear(), "the vehicle has no wheels"),
        (|def| def.wheels = vec![def.wheels[0].clone(); 65], "too many wheels"),
        (|def| def.wheels[1].radius = 0.0, "a wheel's radius is 0"),
        (|def| def.wheels[1].suspension.travel = f32::NAN, "travel is NaN"),
        (|def| def.wheels[3].tyre.across = Curve::from([]), "across has no points"),
        (
            |def| def.engine.torque = Curve::from([[0.0, 9.0], [900.0, 9.0], [800.0, 9.0]]),
            "torque is not sorted: the first number of point 2",
        ),
        (|def| def.engine.torque = Curve::from([[900.0, 9.0]; 2]), "torque is not sorted"),
        (|def| def.engine.max_rpm = 800.0, "max_rpm is 800"),
        (|def| def.gearbox.ratios.clear(), "the number of ratios is 0"),
        (|def| def.gearbox.shift_down = 0.9, "shift_down is 0.9"),
        (|def| def.anti_roll_bars.push(AntiRollBar::new([0, 4], 1.0)), "there is no wheel 4"),
        (|def| def.differentials.push(Differential::new([0, 1], [1])), "names wheel 1 twice"),
        (|def| def.differentials.push(Differential::new([0], [])), "a side of a differential has no wheels"),
        (
            |def| (def.tracks, def.wheels[2].steering) = (Some(Tracks::new(1.0, 1.0)), 0.1),
            "the left track has no wheels",
        ),
    ];
    let mut rig = Rig::new(chassis(), plain(2), [floor()]);
    let hash = rig.world.hash();
    for (fault, cause) in faults {
        let mut def = plain(2);
        fault(&mut def);
        let message = rig.world.set_vehicle(rig.id, def).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(rig.world.hash(), hash);
}

#[test]
fn commands_are_refused_out_of_range_or_for_another_body() {
    let mut rig = Rig::new(chassis(), plain(2), [floor(), BodyDef::character(0.3, 1.8).unwrap()]);
    let (world, id) = (&mut rig.world, rig.id);
    let hash = world.hash();
    for controls in [released().throttle(1.01), released().steering(f32::NAN), released().brake(-0.1)] {
        assert!(matches!(world.drive(id, controls), Err(Error::OutOfRange { .. })));
    }
    for gear in [-2, 6] {
        assert!(matches!(world.set_gear(id, gear), Err(Error::OutOfRange { field: "gear", .. })));
    }
    for other in [key(1), key(2)] {
        assert!(matches!(world.drive(other, braked()), Err(Error::NotAVehicle { .. })));
        assert!(matches!(world.set_vehicle(other, plain(2)), Err(Error::WrongKind { .. })));
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_preset_is_valid_at_every_corner_of_its_limits() {
    for corner in 0..16 {
        let size = [1, 2, 4].map(|bit| if corner & bit == 0 { 0.1 } else { 100.0 });
        let mass = if corner < 8 { 0.01 } else { 1e7 };
        for preset in [Preset::car(size, mass), Preset::tank(size, mass), Preset::motorcycle(size, mass)] {
            assert_eq!(preset.unwrap().vehicle.check(), Ok(()), "{size:?} {mass}");
        }
    }
    assert!(Preset::car([1.0, 1.0, 0.09], 1.0).is_err() && Preset::tank([1.0; 3], 0.0).is_err());
}

#[test]
fn at_the_limits_the_state_stays_one_that_loads() {
    let mut random = Random::new(10);
    let mut pick = |choices: [f32; 3]| choices[random.range(0..3_u32) as usize];
    for _ in 0..150 {
        let mut wheel = |x: f32, z: f32| {
            let mut wheel = WheelDef::new(Vec3::new(x, 0.0, z) * pick([1e-3, 1.0, 1e3]), pick([5e-3, 0.35, 100.0]));
            (wheel.inertia, wheel.drive, wheel.steering) =
                (pick([1e-11, 1.0, 1e13]), pick([0.0, 1.0, 1e6]), z * pick([0.0, 0.5, 1.5]));
            (wheel.suspension.travel, wheel.suspension.frequency) = (pick([0.0, 0.25, 100.0]), pick([0.0, 1.5, 1e3]));
            (wheel.tyre.friction, wheel.tyre.along) = (pick([0.0, 1.0, 100.0]), Curve::flat(pick([0.0, 1.0, 100.0])));
            wheel
        };
        let mut def = VehicleDef::new([wheel(-1.0, 0.0), wheel(1.0, 0.0), wheel(0.0, -1.0)]);
        (def.engine.torque, def.engine.inertia) = (Curve::flat(pick([0.0, 200.0, 1e12])), pick([1e-11, 0.2, 1e13]));
        (def.engine.clutch_torque, def.gearbox.final_drive) = (pick([0.0, 400.0, 1e12]), pick([1e-4, 4.0, 1e4]));
        def.anti_roll_bars.push(AntiRollBar::new([0, 1], pick([0.0, 1e4, 1e12])));
        def.tracks = Some(Tracks::new(pick([0.0, 3.0, 5e3]), pick([0.0, 1e4, 1e12]))).filter(|it| it.speed > 0.0);
        def.balance = (pick([0.0, 0.0, 1.0]) > 0.0).then(Balance::default);
        let world = world_with(|settings| settings.rate = pick([1.0, 60.0, 1e4]));
        let mut rig = Rig::within(world, chassis().mass(pick([1e-9, MASS, 1e15])), def, [floor()]);
        for _ in 0..6 {
            rig.drive(released().throttle(pick([-1.0, 0.0, 1.0])).steering(pick([-1.0, 0.0, 1.0])), 5);
            assert_eq!(Snapshot::from_bytes(&rig.world.save().to_bytes()).unwrap().hash(), rig.world.hash());
        }
    }
}

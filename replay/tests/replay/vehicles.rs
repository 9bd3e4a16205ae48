//! Vehicles in scene files.

use std::collections::BTreeSet;

use samestep::BodyId;
use samestep::math::Vec3;
use samestep::vehicle::{Cast, Preset};
use samestep_replay::{PlayOptions, Scene};

use crate::{assert_refused, golden, play};

#[test]
fn a_preset_alone_is_the_librarys_and_other_keys_change_only_their_own_parts() {
    let text = "body = [{ shape.sphere = 1 }]\ncharacter = [{}]
        vehicle = [{ preset = 'tank', size = [3, 1, 5], mass = 9000 }, { preset = 'car', all_wheels.cast = 'ray', engine.drag = 9 }]";
    let world = Scene::from_toml(text).unwrap().start(&PlayOptions::default()).unwrap();
    let [tank, car] = [2, 3].map(|key| world.vehicle(BodyId::from_key(key)).unwrap());
    let preset = Preset::tank([3.0, 1.0, 5.0], 9000.0).unwrap();
    assert_eq!((tank.def(), tank.body().mass()), (&preset.vehicle, 9000.0));
    assert!((tank.body().centre_of_mass() - tank.body().position() - preset.centre_of_mass).length() < 1e-6);

    let mut expected = Preset::car([1.8, 0.8, 4.2], 1500.0).unwrap().vehicle;
    expected.wheels.iter_mut().for_each(|wheel| wheel.cast = Cast::Ray);
    expected.engine.drag = 9.0;
    assert_eq!(car.def(), &expected);
}

#[test]
fn faults_name_the_vehicle_the_key_and_the_cause() {
    let with = |keys: &str| format!("[[vehicle]]\nname = 'van'\npreset = 'car'\n{keys}");
    let two = |second: &str| {
        with(&format!("wheels = [{{ position = [0, 0, 1], radius = 0.3 }},\n{{ position = [0, 0, -1], {second} }}]"))
    };
    assert_refused(&with("wheels = []"), &[":4:", "vehicle \"van\"", "has no wheels"]);
    assert_refused(&two("radius = 0"), &[":5:", "wheels[1].radius", "radius is 0"]);
    assert_refused(&two("radius = 1, tyre.along = [[1, 1], [0, 1]]"), &["wheels[1].tyre.along", "not sorted"]);
    assert_refused(&with("engine.torque = [[4000, 9], [900, 9]]"), &[":4:", "engine.torque", "not sorted"]);
    assert_refused(&with("brakes.torque = -1"), &["brakes.torque"]);
    assert_refused(&with("differentials = [{ sides = [0, [4]] }]"), &["differentials", "no wheel 4"]);
    assert_refused(&with("all_wheels.steering_degrees = 90"), &["-85 to 85"]);
    assert_refused(&with("kind = 'static'"), &[":4:", "wheels"]);
    assert_refused(&with("[[action]]\nbody = 'van'\ngear = 6"), &[":6:", "gear is 6"]);
    assert_refused(&with("[[action]]\nbody = 'van'\ncontrols.throttle = 2"), &["controls.throttle"]);
    assert_refused("[[vehicle]]\nshape.sphere = 1", &["preset, wheels"]);
    assert_refused("[[body]]\nshape.sphere = 1\n[[action]]\nbody = '#0'\ngear = 1", &["is not a vehicle"]);
}

#[test]
fn the_golden_vehicles_change_gear_and_stay_upright() {
    for (file, name) in [("car.toml", "rally"), ("tank.toml", "tank"), ("motorcycle.toml", "rider")] {
        let (scene, mut gears) = (golden::scene(file), BTreeSet::new());
        let id = BodyId::from_key(scene.names().iter().position(|it| it == name).unwrap() as u64);
        play(&scene, PlayOptions::default(), |world| {
            gears.insert(world.vehicle(id).unwrap().gear());
            assert!((world.body(id).unwrap().rotation() * Vec3::Y).y > 0.7, "{file}");
        });
        assert!(gears.contains(&1) && gears.contains(&2), "{file}: {gears:?}");
    }
}

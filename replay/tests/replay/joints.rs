//! A joint in a scene is the joint that the Rust API makes, and a wrong one is refused at load with its place and cause.

use samestep::joint::*;
use samestep::math::Quat;
use samestep::{BodyId, JointId};
use samestep_replay::{Cause, EventsWriter, PlayOptions, Scene};

use crate::{assert_refused, end_of, play};

const FIRST: JointId = JointId::from_key(0);

/// The joint is on line 7, and is named "j".
fn with(joint: &str, actions: &str) -> String {
    format!(
        "steps = 60\nbody = [
            {{ name = 'post', kind = 'static', position = [0, 2, 0], shape.sphere = 0.1 }},
            {{ name = 'bob', shape.sphere = 0.1, mass = 10 }},
            {{ name = 'late', position = [1, 0, 0], shape.sphere = 0.1, spawn = 5 }},
        ]\njoint = [{{ name = 'j', {joint} }}]\naction = [{actions}]"
    )
}

fn hanging(keys: &str) -> String {
    with(&format!("bodies = ['post', 'bob'], {keys}"), "")
}

#[track_caller]
fn assert_makes(keys: &str, kind: impl Into<JointKind>) {
    let world = Scene::from_toml(&hanging(keys)).unwrap().start(&PlayOptions::default()).unwrap();
    assert_eq!(*world.joint(FIRST).unwrap().kind(), kind.into());
}

#[test]
fn every_key_of_an_axis_reaches_the_engine() {
    let (soft, stiff) = (Spring::new(3.0, 0.5), Spring::with_stiffness(40.0, 0.0));
    assert_makes("kind = 'hinge'", Hinge::new(Axis::FREE));
    assert_makes("kind = 'hinge', locked = true", Hinge::new(Axis::LOCKED));
    assert_makes(
        "kind = 'hinge', limits = [-inf, 2], motor = { speed = 2, max_force = 50 }, friction = 3",
        Hinge::new(Axis::FREE.limits(f32::NEG_INFINITY..=2.0).motor(Motor::velocity(2.0, 50.0)).friction(3.0)),
    );
    assert_makes(
        "kind = 'slider', limits = { min = 1, spring = { frequency = 3, damping_ratio = 0.5 } }",
        Slider::new(Axis::FREE.limits(Limits::new(1.0, f32::INFINITY).soft(soft))),
    );
    assert_makes(
        "kind = 'slider', spring.stiffness = 40, rest = 2, motor = { target = 1, spring.stiffness = 40 }",
        Slider::new(Axis::FREE.spring(stiff).rest(2.0).motor(Motor::position(1.0, f32::INFINITY).spring(stiff))),
    );
}

#[test]
fn every_key_of_a_kind_reaches_the_engine() {
    let (spring, turn) = (Spring::new(3.0, 0.0), Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
    let (drive, sticky) = (Drive::new(Spring::default(), 9.0), Axis::FREE.friction(1.0));
    assert_makes("kind = 'distance'", Distance::rod().length(2.0));
    assert_makes("kind = 'distance', length = 3, limits.max = 0", Distance::rope().length(3.0));
    assert_makes("kind = 'fixed', linear.frequency = 3", Fixed::new().linear(spring));
    assert_makes("kind = 'ball', drive.max_force = 9, target = [0, 1, 0, 0]", Ball::new().drive(drive, turn));
    assert_makes(
        "kind = 'cone_twist', half_angles = 1, center = [1, 1, 0], cone_spring.frequency = 3, twist.limits = [0, 1]",
        ConeTwist::new(1.0, 1.0).centre([1.0, 1.0, 0.0]).soft(spring).twist(0.0..=1.0),
    );
    assert_makes(
        "kind = 'motor', angular.max_force = 9, offset = [1, 2, 3], target = [0, 1, 0, 0]",
        PoseMotor::new(None, Some(drive)).target([1.0, 2.0, 3.0], turn),
    );
    assert_makes(
        "kind = 'wheel', steering = 'free', spin.friction = 1",
        Wheel::new(Axis::LOCKED).steering(Axis::FREE).spin(sticky),
    );
    assert_makes("kind = 'parallel', drive.spring.frequency = 3", Parallel::new().drive(spring));
    assert_makes("kind = 'six_dof', about_y.friction = 1", SixDof::LOCKED.with(Dof::AboutY, sticky));
    assert_makes("kind = 'gear', ratio = -2", Gear::new(-2.0));
    assert_makes("kind = 'rack_and_pinion', radius = 0.5", RackAndPinion::new(0.5));
    assert_makes(
        "kind = 'pulley', wheels = [[0, 3, 0], [0, 4, 0]], ratio = 2",
        Pulley::new([0.0, 3.0, 0.0], [0.0, 4.0, 0.0]).ratio(2.0).rope(Distance::rope().length(1.0 + 2.0 * 4.0)),
    );
    assert_makes(
        "kind = 'grab', pull.max_force = 5, hold.max_force = 9, friction = 1",
        Grab::new(5.0).hold(drive).friction(1.0),
    );
}

#[test]
fn the_keys_that_all_kinds_share_reach_the_engine() {
    let keys = "kind = 'ball', bodies = ['bob'], frames = [{ position = [1, 2, 3] }, {}], collides = true, \
                break_force = 5, break_torque = inf, enabled = false, label = 'pin', user_data = 7";
    let world = end_of(&with(keys, ""));
    let joint = world.joint(FIRST).unwrap();
    assert_eq!((joint.first(), joint.second()), (None, BodyId::from_key(1)));
    assert_eq!(joint.frames(), [Frame::new([1.0, 2.0, 3.0], Quat::IDENTITY), Frame::default()]);
    assert_eq!((joint.collides(), joint.break_force(), joint.break_torque()), (true, 5.0, f32::INFINITY));
    assert_eq!((joint.is_enabled(), joint.name(), joint.user_data()), (false, "pin", 7));
}

#[test]
fn null_is_an_open_end_in_json() {
    let text = r##"{ "body": [{ "shape": { "sphere": 1 } }],
        "joint": [{ "kind": "slider", "bodies": ["#0"], "limits": [0, null] }] }"##;
    let world = Scene::parse("a.json", text, |_| unreachable!()).unwrap().start(&PlayOptions::default()).unwrap();
    assert_eq!(*world.joint(FIRST).unwrap().kind(), Slider::new(Axis::FREE.limits(0.0..=f32::INFINITY)).into());
}

#[test]
fn a_joint_appears_with_its_later_body_or_at_its_own_tick() {
    for (keys, expected) in [("bodies = ['late', 'bob']", 5), ("bodies = ['late'], spawn = 9", 9)] {
        let (scene, mut first) = (Scene::from_toml(&with(&format!("kind = 'ball', {keys}"), "")).unwrap(), None);
        play(&scene, PlayOptions::default(), |world| first = first.or(world.joint(FIRST).ok().map(|_| world.tick().0)));
        assert_eq!(first, Some(expected));
    }
}

#[test]
fn an_action_drives_the_main_axis_unless_it_names_another() {
    for (joint, dof) in [("kind = 'slider'", ""), ("kind = 'six_dof', x = 'free'", "dof = 'x',")] {
        let action = format!("{{ tick = 30, joint = 'j', {dof} motor.speed = 2 }}");
        let world = end_of(&with(&format!("bodies = ['bob'], {joint}"), &action));
        assert!((world.joint(FIRST).unwrap().travel() - 2.0 * 0.5).abs() < 0.01);
    }
}

#[test]
fn a_joint_that_breaks_is_one_row_of_the_events_and_its_name_stays_text() {
    let scene = Scene::from_toml(&hanging("kind = 'distance', break_force = 50").replace("'j'", "'=rod'")).unwrap();
    let mut events = EventsWriter::new(Vec::new(), &scene).unwrap();
    play(&scene, PlayOptions::default(), |world| events.write(world).unwrap());
    let table = String::from_utf8(events.finish().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(table.lines().filter(|row| row.contains("broken"))), ["1,broken,'=rod,"]);
}

#[test]
fn an_error_names_the_line_the_joint_and_the_innermost_key() {
    for (keys, key, cause) in [
        ("kind = 'hinge', axis = [0, 0, 0]", "axis", "a direction"),
        ("kind = 'gear', axes = [[1, 0, 0], [0, 0, 0]]", "axes[1]", "a direction"),
        ("kind = 'hinge', axis = [0, 2, 0], normal = [0, 1, 0]", "normal", "from the axis to the normal"),
        ("kind = 'hinge', limits = [1, -1]", "limits", "reversed"),
        ("kind = 'hinge', limits = [inf, inf]", "limits[0]", "finite"),
        ("kind = 'six_dof', x.limits = [0, 1], y.limits = { min = 1, max = 0 }", "y.limits", "reversed"),
        ("kind = 'wheel', spin.friction = 1, steering.friction = -1", "steering.friction", "-1"),
        ("kind = 'ball', drive.spring = { frequency = 1, damping_ratio = -2 }", "drive.spring.damping_ratio", "-2"),
        ("kind = 'hinge', spring = { frequency = 1, damping = 2 }", "spring", "both"),
        ("kind = 'cone_twist', half_angles = [1, 4]", "half_angles", "4"),
        ("kind = 'ball', anchor = [1e9, 0, 0]", "anchor", "outside the world"),
        ("kind = 'ball', break_force = -1, spawn = 9000", "break_force", "-1"),
        ("kind = 'ball', limits = [0, 1]", "limits", "does not go with \"ball\""),
        ("kind = 'hinge', limit = [0, 1]", "", "nearest is \"limits\""),
        ("kind = 'hnige'", "kind", "nearest is \"hinge\""),
        ("knid = 'hinge', limits = [0, 1]", "", "nearest is \"kind\""),
        ("limits = [0, 1]", "", "needs \"kind\""),
        ("kind = 'ball', anchor = [0, 0, 0], frames = [{}, {}]", "", "both \"anchor\" and \"frames\""),
        ("kind = 'distance', anchors = [[0, 0, 0]]", "anchors", "one for each body"),
    ] {
        let error = Scene::from_toml(&hanging(keys)).unwrap_err();
        assert_eq!((error.line_and_column().unwrap().0, error.joint(), error.key()), (7, Some("j"), key), "{error}");
        assert!(error.cause().to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_joint_needs_two_bodies_that_exist_at_its_tick() {
    let ball = |keys: &str, actions| with(&format!("kind = 'ball', {keys}"), actions);
    let error = Scene::from_toml(&ball("bodies = ['bob', 'bob']", "")).unwrap_err();
    assert!(matches!(error.cause(), Cause::JoinedToItself), "{error}");
    assert_refused(&ball("bodies = ['post', 'bbo']", ""), &["joint \"j\": bodies[1]", "nearest is \"bob\""]);
    assert_refused(&ball("bodies = []", ""), &["bodies", "two bodies"]);
    assert_refused(&ball("bodies = ['bob', 'late'], spawn = 4", ""), &["spawn", "until tick 5"]);
    let removal = "{ tick = 8, body = 'bob', remove = true }";
    assert_refused(&ball("bodies = ['post', 'bob'], spawn = 9", removal), &["bodies[1]", "removed at tick 8"]);
    assert_eq!(end_of(&ball("bodies = ['post', 'bob'], spawn = 8", removal)).joints().count(), 0);
    let twins = "bodies = ['bob'] }, { name = 'j', kind = 'ball', bodies = ['bob']";
    assert_refused(&ball(twins, ""), &["joint[0] has this name"]);
}

#[test]
fn an_action_needs_a_joint_that_exists_and_takes_it() {
    let after = |actions| with("kind = 'ball', bodies = ['late', 'bob']", actions);
    assert_refused(&after("{ joint = 'j', collides = true }"), &["joint \"j\"", "joint does not appear until tick 5"]);
    assert_refused(&after("{ tick = 9, joint = 'k', collides = true }"), &["no joint is named \"k\""]);
    assert_refused(&after("{ tick = 9, joint = 'j', motor.speed = 1 }"), &["action[0].motor", "ball joint has no"]);
    assert_refused(&after("{ tick = 9, joint = 'j', body = 'bob', collides = true }"), &["not go with \"collides\""]);
    for removal in ["joint = 'j', remove_joint = true", "body = 'bob', remove = true"] {
        let actions = format!("{{ tick = 9, joint = 'j', collides = true }}, {{ tick = 7, {removal} }}");
        assert_refused(&with("kind = 'ball', bodies = ['bob']", &actions), &["the joint was removed at tick 7"]);
    }
}

#[test]
fn a_spring_for_each_unit_of_mass_sags_alike_under_any_mass() {
    for mass in [1, 500] {
        let end = crate::end_of(&format!(
            "body = [{{ shape.sphere = 0.5, mass = {mass}, can_sleep = false }}]
            joint = [{{ kind = 'slider', bodies = ['#0'], axis = [0, 1, 0], spring = {{ stiffness = 98.1, damping = 20, per_mass = true }} }}]"
        ));
        let height = end.bodies().next().unwrap().position().to_array()[1];
        assert!((height + 0.1).abs() < 1e-3, "{height}");
    }
}

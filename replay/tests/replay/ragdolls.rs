//! Ragdolls in scene files are those that the engine's own calls make.

use samestep::joint::{Fixed, JointDef};
use samestep::math::{Quat, Vec3};
use samestep::ragdoll::Ragdoll;
use samestep::{BodyId, JointId, World};
use samestep_replay::Scene;

use crate::{assert_refused, end_of};

const BOB: &str = "[[ragdoll]]\nname = 'bob'\n";

#[test]
fn a_driven_humanoid_is_the_one_that_a_program_makes() {
    let toml = format!(
        "steps = 30\n{BOB}position = [1, 2, 3]\nheight = 1.5\nmass = 50\npose.head = [0, 0.2, 0, 1]
        [[joint]]\nkind = 'fixed'\nbodies = ['bob.pelvis']\nspawn = 1
        [[action]]\ntick = 1\nragdoll = 'bob'\ndrive = {{ pose.head = [0, 0.2, 0, 1], strength = 2, strengths.belly = 0 }}"
    );
    let (mut world, figure) = (World::new(), Ragdoll::humanoid(1.5, 50.0).unwrap().keys(0, 1));
    let mut pose = figure.rest_pose().placed([1.0, 2.0, 3.0], Quat::IDENTITY);
    pose.rotations[3] = Quat::from_xyzw(0.0, 0.2, 0.0, 1.0);
    figure.spawn(&mut world, &pose).unwrap();
    world.step().unwrap();
    world.add_joint(JointDef::to_world(Fixed::new(), figure.body(0)).key(0)).unwrap();
    figure.drive(&mut world, &pose, |bone| if bone == 1 { 0.0 } else { 2.0 }).unwrap();
    (1..30).for_each(|_| world.step().unwrap());
    assert_eq!(end_of(&toml).hash(), world.hash());
}

#[test]
fn its_bones_come_after_the_listed_bodies_and_joints_and_appear_with_it() {
    let toml = "gravity = [0, 0, 0]\nbody = [{ shape.sphere = 1, position = [9, 0, 0] }]
        joint = [{ kind = 'ball', bodies = ['#0'] }]\n[[ragdoll]]\nname = 'arm'\nspawn = 5\nvelocity = [0, 0, 2]
        bones = [{ name = 'upper', pivot = [0, 0, 0], shape.box = [1, 1, 1] },
          { name = 'lower', parent = 'upper', pivot = [1, 0, 0], end = [2, 0, 0], radius = 0.1, joint.kind = 'hinge' }]";
    let scene = Scene::from_toml(toml).unwrap();
    assert_eq!(scene.names(), ["#0", "arm.upper", "arm.lower"]);
    assert_eq!(scene.joint_name(JointId::from_key(1)), Some("arm.lower"));
    assert_eq!(end_of(&format!("steps = 4\n{toml}")).bodies().count(), 1);
    let end = end_of(&format!("steps = 5\n{toml}"));
    assert_eq!(end.joint(JointId::from_key(1)).unwrap().kind().name(), "hinge");
    assert_eq!(end.body(BodyId::from_key(2)).unwrap().velocity(), Vec3::new(0.0, 0.0, 2.0));
}

#[test]
fn a_fault_names_its_ragdoll_and_its_key() {
    let act = |action: &str| format!("[[action]]\nragdoll = 'bob'\n{action}");
    let second = |keys: &str| {
        let first = "{ name = 'a', pivot = [0, 0, 0], shape.sphere = 1 }";
        format!("bones = [{first}, {{ name = 'b', pivot = [1, 0, 0], shape.sphere = 1, {keys} }}]")
    };
    for (rest, words) in [
        ("height = 0".to_owned(), &["ragdoll \"bob\": height:", "from 0.1"][..]),
        ("friction = -1".to_owned(), &["ragdoll \"bob\": friction:"]),
        ("velocity = [9e9, 0, 0]".to_owned(), &["ragdoll \"bob\": velocity:"]),
        ("pose.haed = [0, 0, 0, 1]".to_owned(), &["no bone is named \"haed\"; the nearest is \"head\""]),
        (BOB.to_owned(), &["ragdoll[0] has this name already"]),
        ("[[body]]\nname = 'bob.head'\nshape.sphere = 1".to_owned(), &["\"bob.head\" is both"]),
        ("[[joint]]\nname = 'bob.head'\nkind = 'ball'\nbodies = ['bob.head']".to_owned(), &["\"bob.head\" is both"]),
        (second("parent = 'c'"), &["bones[1]: its parent is not among"]),
        (second("parent = 'a', torque = -1"), &["bones[1].torque:"]),
        (second("parent = 'a', joint = { kind = 'hinge', limits = [1, 0] }"), &["bones[1].joint.limits:", "reversed"]),
        (act("drive.strengths.head = 101"), &["action[0].drive.strengths:", "to 100"]),
        (format!("spawn = 9\n{}", act("drive = false")), &["the ragdoll does not appear until tick 9"]),
        (format!("[[action]]\nbody = 'bob.pelvis'\nremove = true\n{}", act("drive = {}")), &["was removed at tick 0"]),
    ] {
        assert_refused(&format!("{BOB}{rest}"), words);
    }
}

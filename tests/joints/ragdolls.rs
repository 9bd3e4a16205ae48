//! Ragdolls start calmly, fall, rest, hold a pose and recover it.

use samestep::joint::{Axis, Dof, Fixed, Hinge, JointDef, JointKind};
use samestep::math::{Quat, Vec3};
use samestep::ragdoll::{Bone, Ragdoll, RagdollPose};
use samestep::{Error, Snapshot, World};

use crate::rig::*;

pub fn human() -> Ragdoll {
    Ragdoll::humanoid(1.75, 70.0).unwrap()
}

pub fn posed(figure: &Ragdoll, turns: &[(&str, Vec3, f32)]) -> RagdollPose {
    let mut pose = figure.rest_pose();
    turns.iter().for_each(|&(name, axis, angle)| pose.rotations[figure.bone(name).unwrap()] = degrees(axis, angle));
    pose
}

/// A stride with one arm raised, in which no limb touches another.
pub fn stride(figure: &Ragdoll) -> RagdollPose {
    let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
    #[rustfmt::skip]
    let turns = [
        ("belly", x, 15.0), ("chest", y, 15.0), ("head", y, -30.0), ("left_upper_arm", z, 40.0),
        ("left_forearm", y, -70.0), ("right_upper_arm", y, 50.0), ("left_thigh", x, -80.0), ("left_shin", x, 30.0),
        ("right_thigh", x, 15.0), ("right_shin", x, 90.0), ("right_foot", x, 20.0),
    ];
    posed(figure, &turns)
}

/// The most that any bone is turned from its place in `pose`, in its parent or in the world, in degrees.
fn miss(world: &World, figure: &Ragdoll, pose: &RagdollPose) -> f32 {
    let (got, mut wanted) = (figure.pose(world.state()).unwrap(), Vec::<Quat>::new());
    let of = |(bone, &want): (usize, &Quat)| {
        wanted.push(figure.parent(bone).map_or(want, |parent| wanted[parent] * want));
        let in_world = world.body(figure.body(bone)).unwrap().rotation().angle_between(wanted[bone]);
        greatest([in_world, got.rotations[bone].angle_between(want)].into_iter())
    };
    greatest(pose.rotations.iter().enumerate().map(of)).to_degrees()
}

/// The most that any joint is past a limit, in degrees.
fn excess(world: &World) -> f32 {
    let past = |axis: &Axis, at: f32| axis.limits.map_or(0.0, |it| greatest([it.min - at, at - it.max].into_iter()));
    let of = |joint: samestep::Joint<'_>| match joint.kind() {
        JointKind::Hinge(hinge) => past(&hinge.angle, joint.angle()),
        JointKind::ConeTwist(cone) => {
            let (y, z) = (joint.coordinate(Dof::AboutY), joint.coordinate(Dof::AboutZ));
            let rims = Vec3::new(0.0, y / cone.half_angles[0], z / cone.half_angles[1]).length();
            let swing = if rims > 1.0 { Vec3::new(0.0, y, z).length() * (1.0 - 1.0 / rims) } else { 0.0 };
            greatest([swing, past(&cone.twist, joint.angle())].into_iter())
        }
        _ => 0.0,
    };
    greatest(world.joints().map(of)).to_degrees()
}

fn top_speed(world: &World) -> f32 {
    greatest(world.bodies().map(|body| body.velocity().length()))
}

#[test]
fn limbs_inside_each_other_and_a_joint_past_its_limit_part_gently() {
    let (x, y, z, figure) = (Vec3::X, Vec3::Y, Vec3::Z, human());
    // The left leg crosses into the right.
    let crossed = [("left_thigh", z, -10.0), ("left_upper_arm", z, -88.0)];
    let strains = [("left_forearm", y, 20.0), ("right_shin", x, -20.0), ("head", y, 83.1), ("belly", x, 60.2)];
    for strain in strains {
        let mut world = space();
        figure.spawn(&mut world, &posed(&figure, &[crossed[0], crossed[1], strain])).unwrap();
        assert_near(excess(&world), 20.0, 0.3);
        assert_near(world.bodies().map(|body| body.mass()).sum(), 70.0, 1e-3);
        let depth =
            |world: &World| greatest(world.state().contacts().flat_map(|it| it.points()).map(|it| -it.separation));
        let first = world.peak(1, top_speed);
        assert!(depth(&world) >= 0.05, "{strain:?} starts only {} m deep", depth(&world));
        let later = world.peak(59, top_speed);
        assert!(first <= 3.0 && later <= 3.0, "{strain:?} reaches {first} and then {later} m/s");
        assert!(excess(&world) < 0.1, "{strain:?} is {}° past a limit", excess(&world));
        assert!(world.widest_gap() < 1e-3);
    }
}

#[test]
fn dropped_down_stairs_it_comes_to_rest_whole_and_sleeps() {
    let figure = human();
    for throw in 0..12 {
        let mut world = World::new();
        world.add(floor());
        for step in (0..12).map(|step| step as f32) {
            world.add(fixed(cuboid(6.0, 0.2, 6.0), [0.0, 0.1 + 0.2 * step, -3.0 - 0.28 * step]));
        }
        let lean = degrees(Vec3::X, 20.0) * degrees(Vec3::Y, 30.0 * throw as f32);
        let [from, to] = [-3.25, -3.2].map(|z| figure.rest_pose().placed([0.0, 2.7, z], lean));
        figure.spawn(&mut world, &to).unwrap();
        figure.launch(&mut world, &from, &to, 0.02).unwrap();
        let gap = world.peak(600, Jointed::widest_gap);
        assert!(world.place(figure.body(0)).y < 2.2, "throw {throw} stays at the top");
        assert_eq!(world.awake_bodies().count(), 0, "throw {throw}");
        // A foot that catches on an edge may trail for a tick, but by less than a limb is thick.
        assert!(gap < 0.07 && world.widest_gap() < 2e-3, "throw {throw}: {gap} m, then {}", world.widest_gap());
        assert!(excess(&world) < 1.0, "throw {throw} rests {}° past a limit", excess(&world));
    }
}

fn pinned(mut world: World, figure: &Ragdoll, pose: &RagdollPose) -> World {
    figure.spawn(&mut world, &figure.rest_pose()).unwrap();
    world.join(JointDef::to_world(Fixed::new(), figure.body(0)));
    figure.drive(&mut world, pose, |_| 1.0).unwrap();
    world
}

#[test]
fn a_pinned_humanoid_holds_its_pose_and_is_back_in_it_a_second_after_a_blow() {
    let figure = human();
    let blows = [("chest", [0.0, 0.0, -150.0]), ("head", [40.0, 0.0, 0.0]), ("left_forearm", [0.0, -25.0, 0.0])];
    for (rate, pose) in [(60, figure.rest_pose()), (30, stride(&figure)), (60, stride(&figure)), (240, stride(&figure))]
    {
        let mut world = pinned(world_with(|settings| settings.rate = rate as f32), &figure, &pose);
        world.run(rate);
        let held = world.peak(rate, |world| miss(world, &figure, &pose));
        assert!(held < 3.0, "at {rate} Hz it is {held}° off");
        for (bone, impulse) in blows {
            world.apply_impulse(figure.body(figure.bone(bone).unwrap()), impulse).unwrap();
            let (flinch, after) = (world.peak(rate, |world| miss(world, &figure, &pose)), miss(&world, &figure, &pose));
            assert!(flinch > 6.0 && after < 3.0, "at {rate} Hz the {bone} gives {flinch}° and stays {after}° off");
        }
    }
}

#[test]
fn muscles_far_stiffer_than_the_substep_take_a_blow_calmly() {
    let figure = human();
    for (rate, strength) in [(30, 10.0), (60, 5.0), (60, 100.0)] {
        let pose = stride(&figure);
        let mut world = pinned(world_with(|settings| settings.rate = rate as f32), &figure, &pose);
        figure.drive(&mut world, &pose, |_| strength).unwrap();
        world.run(rate);
        let blow = Vec3::new(3.0, 0.0, -5.0) * rate as f32;
        world.apply_impulse(figure.body(figure.bone("chest").unwrap()), blow).unwrap();
        let gap = world.peak(rate, Jointed::widest_gap);
        assert!(gap < 0.01 && miss(&world, &figure, &pose) < 1.0, "{strength} at {rate} Hz opens {gap} m");
    }
}

#[test]
fn it_follows_an_animation_and_a_bone_without_strength_hangs() {
    let figure = human();
    let (rest, stride, arm) = (figure.rest_pose(), stride(&figure), figure.bone("left_upper_arm").unwrap());
    let mut world = pinned(World::new(), &figure, &rest);
    for tick in 0..240 {
        let pose = rest.clone().blend(&stride, 0.5 - 0.5 * samestep::math::cos(tick as f32 / 40.0));
        figure.drive(&mut world, &pose, |_| 1.0).unwrap();
        world.run(1);
        assert!(miss(&world, &figure, &pose) < 10.0, "{}° behind at tick {tick}", miss(&world, &figure, &pose));
    }
    for _ in 0..600 {
        figure.drive(&mut world, &rest, |bone| f32::from(bone != arm)).unwrap();
        world.run(1);
    }
    assert!((world.body(figure.body(arm)).unwrap().rotation() * Vec3::X).y < -0.9);
    assert_eq!(world.awake_bodies().count(), 0, "a drive that stays the same wakes nothing");
    figure.relax(&mut world).unwrap();
    world.apply_impulse(figure.body(2), [0.0, 0.0, 20.0]).unwrap();
    assert!(world.peak(60, |world| world.place(figure.body(3)).z) > 0.3);
}

#[test]
fn a_driven_figure_rolls_back_and_survives_bytes() {
    let figure = human();
    let mut world = pinned(World::new(), &figure, &stride(&figure));
    world.run(5);
    let saved = Snapshot::from_bytes(&world.save().to_bytes()).unwrap();
    world.run(20);
    let want = world.hash();
    figure.remove(&mut world).unwrap();
    assert_eq!(world.bodies().count() + world.joints().count(), 0);
    world.restore(&saved);
    world.run(20);
    assert_eq!(world.hash(), want);
}

#[test]
fn at_rest_a_humanoid_of_any_size_touches_nothing_and_keeps_still() {
    for (height, mass) in [(0.1, 0.013), (1.75, 70.0), (100.0, 1.3e7)] {
        let (mut world, figure) = (space(), Ragdoll::humanoid(height, mass).unwrap());
        figure.spawn(&mut world, &figure.rest_pose()).unwrap();
        assert!(world.peak(20, top_speed) < 1e-4 * height, "{height} m");
    }
}

fn stick(name: &str, x: f32) -> Bone {
    Bone::capsule(name, [x, 0.0, 0.0], [x + 1.0, 0.0, 0.0], 0.1).unwrap()
}

#[test]
fn masses_are_evened_out_and_add_up() {
    let bones =
        [stick("a", 0.0).mass(1.0), stick("b", 1.0).parent("a").mass(64.0), stick("c", 2.0).parent("b").mass(0.1)];
    let figure = Ragdoll::new(bones.into_iter().chain([stick("d", 3.0).parent("c").mass(0.1)]), 50.0).unwrap();
    let mut world = space();
    figure.spawn(&mut world, &figure.rest_pose()).unwrap();
    for (bone, want) in [8.0, 32.0, 8.0, 2.0].into_iter().enumerate() {
        assert_near(world.body(figure.body(bone)).unwrap().mass(), want, 1e-4);
    }
}

#[test]
fn bones_that_overlap_at_rest_never_push_each_other() {
    let figure =
        Ragdoll::new([stick("a", -1.0), stick("b", 0.0).parent("a"), stick("c", 0.05).parent("a")], 9.0).unwrap();
    let mut world = space();
    figure.spawn(&mut world, &figure.rest_pose()).unwrap();
    assert!(world.peak(30, top_speed) < 1e-5);
}

#[test]
fn a_launch_carries_on_the_motion_between_two_poses_and_a_teleport_takes_the_pose() {
    let (mut world, figure) = (space(), human());
    let (from, to) = (figure.rest_pose(), figure.rest_pose().placed([0.1, 0.0, 0.0], degrees(Vec3::Y, 1.0)));
    figure.spawn(&mut world, &stride(&figure)).unwrap();
    figure.teleport(&mut world, &to).unwrap();
    assert!(miss(&world, &figure, &to) < 0.05 && world.widest_gap() < 1e-5);
    figure.launch(&mut world, &from, &to, 0.1).unwrap();
    for body in world.bodies() {
        let spin = Vec3::Y * 10.0_f32.to_radians();
        let carried = Vec3::X + spin.cross(body.centre_of_mass() - to.position);
        assert!((body.angular_velocity() - spin).length() < 1e-3 && (body.velocity() - carried).length() < 2e-3);
    }
}

#[test]
fn a_bad_figure_is_refused_with_its_bone_and_a_bad_call_changes_nothing() {
    let refusal = |second: Bone| Ragdoll::new([stick("a", 0.0), second], 9.0).unwrap_err().to_string();
    let child = || stick("b", 1.0).parent("a");
    for (bone, words) in [
        (stick("b", 1.0), "bone 1, \"b\": only the first bone may lack a parent"),
        (stick("b", 1.0).parent("b"), "its parent is not among the bones before it"),
        (stick("a", 1.0).parent("a"), "the same name"),
        (child().axis(Vec3::ZERO), "the length of the axis is 0,"),
        (child().torque(-1.0), "torque is -1,"),
        (child().mass(f32::NAN), "mass is NaN"),
        (child().joint(Hinge::new(Axis::FREE.limits(samestep::joint::Limits::new(1.0, 0.0)))), "reversed"),
    ] {
        let message = refusal(bone);
        assert!(message.contains(words), "{message}");
    }
    let row = |count: u16| {
        let bone = |index: u16| stick(&index.to_string(), index.into());
        Ragdoll::new((0..count).map(|n| if n == 0 { bone(0) } else { bone(n).parent((n - 1).to_string()) }), 9.0)
    };
    assert_eq!([0, 1, 256, 257].map(|count| row(count).is_ok()), [false, true, true, false]);
    assert_eq!([0.09, 101.0].map(|height| Ragdoll::humanoid(height, 70.0).is_ok()), [false; 2]);

    let (mut world, figure) = (World::new(), human());
    let rest = figure.rest_pose();
    figure.spawn(&mut world, &rest).unwrap();
    let before = world.hash();
    assert!(matches!(figure.clone().keys(50, 12).spawn(&mut world, &rest), Err(Error::KeyInUse { key: 12, .. })));
    assert!(matches!(figure.clone().keys(u64::MAX, 50).spawn(&mut world, &rest), Err(Error::KeyTooLarge { .. })));
    assert!(matches!(figure.drive(&mut world, &row(2).unwrap().rest_pose(), |_| 1.0), Err(Error::WrongCount { .. })));
    assert!(figure.drive(&mut world, &rest, |bone| if bone == 13 { 101.0 } else { 1.0 }).is_err());
    assert!(figure.launch(&mut world, &rest, &stride(&figure), 1e-5).is_err());
    assert!(figure.teleport(&mut world, &rest.clone().placed([2e6 - 0.3, 0.0, 0.0], Quat::IDENTITY)).is_err());
    assert_eq!(world.hash(), before);
    figure.drive(&mut world, &rest, |_| 100.0).unwrap();
}

//! Limits and drives, judged by the specification's measures of them.

use samestep::math::{self, Quat};

use super::*;

const ALL: &[u8] = &[0, 1, 2];

fn linear(axes: &[u8], min: f32, max: f32) -> Value {
    json!({ "linearAxes": axes, "min": min, "max": max })
}

fn angular(axes: &[u8], min: f32, max: f32) -> Value {
    json!({ "angularAxes": axes, "min": min, "max": max })
}

/// A weightless body of 2 kg and 4 kg·m², joined to the world at the origin by the node "joint".
fn joined(description: Value, motion: Value) -> Gltf {
    let mut file = Gltf::new();
    let joint = file.add(&["extensions", PHYSICS, "physicsJoints"], description);
    let motion = with(json!({ "mass": 2, "inertiaDiagonal": [4, 4, 4], "gravityFactor": 0 }), motion);
    file.node(json!({ "name": "it", "motion": motion }));
    file.node(json!({ "name": "joint", "joint": { "connectedNode": 0, "joint": joint } }));
    file
}

fn limited(limits: &[Value]) -> Gltf {
    joined(json!({ "limits": limits }), json!({}))
}

/// Leans on the body, with some drag, until it rests.
fn pushed(mut run: Run, force: [f32; 3], torque: [f32; 3]) -> Run {
    let body = run.ids.body("it").unwrap();
    for _ in 0..360 {
        let (velocity, spin) = (run.body("it").velocity(), run.body("it").angular_velocity());
        run.world.apply_force(body, Vec3::from(force) - velocity * 12.0).unwrap();
        run.world.apply_torque(body, Vec3::from(torque) - spin * 24.0).unwrap();
        run = run.after(1);
    }
    run
}

fn turn(run: &Run) -> Vec3 {
    let (axis, angle) = run.body("it").rotation().to_axis_angle();
    axis * angle
}

#[test]
fn hinges_and_sliders_move_on_their_own_axis_as_far_as_their_limits() {
    for (axis, direction) in (0..).zip([Vec3::X, Vec3::Y, Vec3::Z]) {
        let others = [(axis + 1) % 3, (axis + 2) % 3];
        let hinge = limited(&[linear(ALL, 0.0, 0.0), angular(&others, 0.0, 0.0), angular(&[axis], -0.25, 0.5)]);
        let slider = limited(&[angular(ALL, 0.0, 0.0), linear(&others, 0.0, 0.0), linear(&[axis], -0.25, 0.5)]);
        for (push, end) in [(20.0, 0.5), (-20.0, -0.25)] {
            let [hinge, slider] = [&hinge, &slider].map(|file| pushed(file.start(), [push; 3], [push; 3]));
            assert_close(turn(&hinge) + hinge.place("it"), direction * end, 0.003);
            assert_close(turn(&slider) + slider.place("it"), direction * end, 0.003);
            assert_near(hinge.joint("joint").angle(), end, 0.003);
            assert_near(slider.joint("joint").travel(), end, 0.003);
        }
    }
}

#[test]
fn locks_make_the_plainest_kind_and_may_hold_away_from_zero() {
    let kind = |limits: &[Value]| limited(limits).start().joint("joint").kind().name();
    assert_eq!(kind(&[linear(ALL, 0.0, 0.0)]), "ball");
    assert_eq!(kind(&[linear(ALL, 0.0, 0.0), angular(ALL, 0.0, 0.0)]), "fixed");
    let offset =
        [linear(&[1], 1.0, 1.0), linear(&[0, 2], 0.0, 0.0), angular(&[0, 1], 0.0, 0.0), angular(&[2], 0.3, 0.3)];
    let run = pushed(limited(&offset).start(), [20.0; 3], [-20.0; 3]);
    assert_close(run.place("it"), Vec3::Y, 0.003);
    assert_close(turn(&run), [0.0, 0.0, 0.3], 0.003);
    assert!(pushed(limited(&[]).start(), [12.0, 0.0, 0.0], [0.0; 3]).place("it").x > 5.0);
}

#[test]
fn several_linear_axes_limit_a_distance() {
    let reach = |file: Run| pushed(file, [20.0, 40.0, 40.0], [0.0; 3]).place("it");
    assert_close(reach(limited(&[linear(ALL, 0.0, 1.5)]).start()), [0.5, 1.0, 1.0], 0.005);
    assert_close(reach(limited(&[linear(ALL, 1.5, 1.5)]).start()), [0.5, 1.0, 1.0], 0.02);
    let disc = limited(&[linear(&[1, 2], 0.0, 1.0), linear(&[0], 0.0, 0.0)]);
    assert_close(reach(disc.start()), [0.0, HALF, HALF], 0.005);
    let model = limited(&[linear(&[0, 2], 0.0, 1.0)]).load().unwrap();
    crate::assert_mentions(&model.warnings()[0], &["node \"joint\"", "tube"]);
    let end = reach(Run::of(&model));
    assert_near(Vec3::new(end.x, 0.0, end.z).length(), 1.01, 0.012);
    assert!(end.y > 10.0);
}

#[test]
fn two_angular_axes_make_a_cone_about_the_third() {
    for (axis, direction) in (0..).zip([Vec3::X, Vec3::Y, Vec3::Z]) {
        let cone = angular(&[(axis + 1) % 3, (axis + 2) % 3], 0.0, 0.6);
        let run =
            pushed(limited(&[linear(ALL, 0.0, 0.0), cone, angular(&[axis], -0.1, 0.2)]).start(), [9.0; 3], [20.0; 3]);
        let rotation = run.body("it").rotation();
        assert_near(math::acos((rotation * direction).dot(direction)), 0.6, 0.005);
        let twist = Quat::from_rotation_arc(direction, rotation * direction).angle_between(rotation);
        assert_near(twist, 0.2, 0.005);
        assert_close(run.place("it"), Vec3::ZERO, 0.002);
    }
}

#[test]
fn limits_that_are_approximated_or_left_out_are_told() {
    let model = limited(&[angular(ALL, 0.0, 0.4)]).load().unwrap();
    crate::assert_mentions(&model.warnings()[0], &["node \"joint\"", "each alone"]);
    assert_close(turn(&pushed(Run::of(&model), [0.0; 3], [0.0, 20.0, 0.0])), [0.0, 0.4, 0.0], 0.005);
    limited(&[linear(&[0], 1.0, -1.0)]).warned(&[("joint", Warning::ReversedLimit)]);
    let mut file = limited(&[]);
    file.json["nodes"][0]["children"] = json!([1]);
    assert_eq!(file.warned(&[("joint", Warning::IdleJoint)]).ids.joints().count(), 0);
}

#[test]
fn a_soft_limit_gives_by_the_force_over_its_stiffness_until_a_hard_one() {
    let soft = |limit| with(limit, json!({ "stiffness": 100, "damping": 5 }));
    let reach = |limits: &[Value]| pushed(limited(limits).start(), [20.0, 0.0, 0.0], [0.0; 3]).place("it").x;
    assert_near(reach(&[soft(linear(&[0], -1.0, 0.5))]), 0.7, 0.003);
    assert_near(reach(&[soft(linear(ALL, 0.0, 0.0))]), 0.2, 0.003);
    assert_near(reach(&[soft(linear(ALL, 0.0, 0.5))]), 0.7, 0.003);
    assert_near(reach(&[soft(linear(&[0], -1.0, 0.5)), linear(&[0], -1.0, 0.6)]), 0.6, 0.003);
    let run = pushed(limited(&[soft(angular(&[2], 0.0, 0.0))]).start(), [0.0; 3], [0.0, 0.0, 20.0]);
    assert_close(turn(&run), [0.0, 0.0, 0.2], 0.003);
}

#[test]
fn a_drive_follows_its_equation_in_both_modes() {
    let driven =
        |limits: &[Value], drive: Value| joined(json!({ "limits": limits, "drives": [drive] }), json!({})).start();
    let hinge = [linear(ALL, 0.0, 0.0), angular(&[0, 1], 0.0, 0.0)];
    for (mode, mass, inertia) in [("force", 1.0, 1.0), ("acceleration", 2.0, 4.0)] {
        let spin = json!({ "type": "angular", "mode": mode, "axis": 2, "velocityTarget": -3, "damping": 1 });
        let speed = |drive| driven(&hinge, drive).after(60).body("it").angular_velocity().z;
        assert_near(speed(spin.clone()), -3.0 * (1.0 - math::exp(-inertia / 4.0_f32)), 0.01);
        assert_near(speed(with(spin, json!({ "maxForce": 1 }))), -0.25, 0.001);

        let lift =
            json!({ "type": "linear", "mode": mode, "axis": 1, "positionTarget": 1, "stiffness": 50, "damping": 4 });
        let height =
            |limits, load: f32| pushed(driven(limits, lift.clone()), [0.0, -load, 0.0], [0.0; 3]).place("it").y;
        assert_near(height(&[], 20.0), 1.0 - 20.0 / (50.0 * mass), 0.003);
        // A target beyond the limit presses on it.
        assert_near(height(&[linear(&[1], 0.0, 0.5)], 20.0), 0.5, 0.003);
    }
}

#[test]
fn frames_that_agree_but_for_scale_or_a_mirror_do_not_move_the_body() {
    for scale in [[1, 3, 2], [-1, 1, 1], [1, -2, 1], [1, 1, -1]] {
        let mut file = limited(&[linear(ALL, 0.0, 0.0), angular(ALL, 0.0, 0.0)]);
        let turn = if scale == [1, 3, 2] { [0.1, 0.3, 0.2, 0.9] } else { [0.0, 0.0, 0.0, 1.0] };
        let frame = file.node(json!({ "rotation": turn }));
        let nodes = &mut file.json["nodes"];
        nodes[0] = with(nodes[0].clone(), json!({ "scale": scale, "children": [frame] }));
        nodes[1]["rotation"] = json!(turn);
        nodes[1]["extensions"][PHYSICS]["joint"]["connectedNode"] = json!(frame);
        assert_near(file.start().after(30).body("it").rotation().angle_between(Quat::IDENTITY), 0.0, 1e-5);
        file.node(json!({ "scale": [-1, 1, 1], "children": [0, 1] }));
        file.warned(if scale == [1, 3, 2] { &[("joint", Warning::MirroredJoint)] } else { &[] });
    }
}

#[test]
fn the_world_may_be_the_connected_end_and_limits_are_then_seen_from_the_body() {
    let mut file = limited(&[linear(&[1, 2], 0.0, 0.0), angular(ALL, 0.0, 0.0), linear(&[0], 0.0, 1.0)]);
    file.json["nodes"][0]["extensions"][PHYSICS]["joint"] = json!({ "connectedNode": 1, "joint": 0 });
    file.json["nodes"][1] = json!({ "name": "hook" });
    assert_close(pushed(file.start(), [-20.0; 3], [5.0; 3]).place("it"), [-1.0, 0.0, 0.0], 0.003);
    assert_close(pushed(file.start(), [20.0; 3], [5.0; 3]).place("it"), Vec3::ZERO, 0.003);
}

#[test]
fn a_body_meets_the_static_one_that_it_is_joined_to_only_if_asked() {
    let (plain, marked) = (json!({}), json!({ "extensions": { PHYSICS: {} } }));
    for (collides, name, compound, height) in [
        (false, "", None, -2.0),
        (true, "", None, 1.0),
        (false, "", Some(&marked), -2.0),
        (false, "jointSpaceA", Some(&plain), -2.0),
        (false, "", Some(&plain), 1.0),
    ] {
        let mut file = Gltf::new();
        let limits = [linear(&[0, 2], 0.0, 0.0), angular(ALL, 0.0, 0.0), linear(&[1], -2.0, 2.0)];
        let (cube, joint) =
            (file.cube(), file.add(&["extensions", PHYSICS, "physicsJoints"], json!({ "limits": limits })));
        file.node(
            json!({ "name": "it", "translation": [0, 2, 0], "scale": [0.5, 1, 2], "motion": {}, "collider": cube }),
        );
        file.node(
            json!({ "name": name, "joint": { "connectedNode": 0, "joint": joint, "enableCollision": collides } }),
        );
        if let Some(compound) = compound {
            file.node(json!({ "collider": cube }));
            file.node(with(json!({ "children": [1, 2] }), compound.clone()));
        } else {
            file.node(json!({ "children": [1], "collider": cube }));
        }
        assert_close(file.start().after(120).place("it"), [0.0, height, 0.0], 0.005);
    }
}

#[test]
fn a_strong_drive_stops_at_a_hard_limit() {
    let hinge = [linear(ALL, 0.0, 0.0), angular(&[0, 1], 0.0, 0.0), angular(&[2], -0.5, 0.5)];
    let spin = json!({ "mode": "force", "velocityTarget": 2, "damping": 1000 });
    let press = json!({ "mode": "acceleration", "positionTarget": 1, "stiffness": 1e5, "damping": 600 });
    for drive in [spin, press] {
        let drives = [with(drive, json!({ "type": "angular", "axis": 2 }))];
        let file =
            joined(json!({ "limits": hinge, "drives": drives }), json!({ "inertiaDiagonal": [0.01, 0.01, 0.01] }));
        assert_near(turn(&file.start().after(120)).z, 0.5, 0.01);
    }
}

#[test]
fn a_frame_that_blender_wrote_for_a_mirrored_body_does_not_move_it() {
    for (scale, turn) in [([-1, 1, 1], [1, 0, 0, 0]), ([1, -1, 1], [0, 1, 0, 0]), ([1, 1, -1], [0, 0, 1, 0])] {
        let mut file = limited(&[linear(ALL, 0.0, 0.0), angular(ALL, 0.0, 0.0)]);
        let frame = file.node(json!({ "rotation": turn }));
        let nodes = &mut file.json["nodes"];
        nodes[0] = with(nodes[0].clone(), json!({ "scale": scale, "children": [frame] }));
        nodes[1]["extensions"][PHYSICS]["joint"]["connectedNode"] = json!(frame);
        assert_near(file.start().after(30).body("it").rotation().angle_between(Quat::IDENTITY), 0.0, 1e-5);
    }
}

#[test]
fn a_joint_of_blenders_has_the_name_of_the_only_empty_in_its_place() {
    let mut file = joined(json!({ "limits": [linear(ALL, 0.0, 0.0)] }), json!({ "inertiaDiagonal": [0, 1, 0] }));
    file.json["nodes"][1]["name"] = json!("jointSpaceA");
    file.node(json!({ "name": "Elsewhere", "translation": [0, 1, 0] }));
    file.node(json!({ "name": "Pivot" }));
    let names = |file: &Gltf| ["Pivot", "jointSpaceA", "it#axle"].map(|name| file.start().ids.joint(name).is_some());
    assert_eq!(names(&file), [true, false, true]);
    file.node(json!({ "name": "Another" }));
    assert_eq!(names(&file), [false, true, true]);
}

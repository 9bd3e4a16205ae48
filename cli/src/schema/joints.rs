//! Joints and ragdolls.

use serde_json::{Value, json};

use super::language::*;
use super::{bodies, shapes};

pub const DOFS: [&str; 6] = ["x", "y", "z", "about_x", "about_y", "about_z"];

pub fn definitions() -> Keys {
    let drive = keys! {
        spring: named("spring"), "Default: 10 Hz, critically damped";
        max_force: number(), "Default: endless";
    };
    let spring = keys! {
        frequency: number(), "In Hz, whatever the bodies weigh";
        damping_ratio: number(), "With a frequency. 1 is critical";
        stiffness: number(), "In force for each unit of displacement";
        damping: number(), "With a stiffness: in force for each unit of speed";
        per_mass: flag(), "Whether the stiffness and the damping are for each unit of mass";
    };
    vec![
        ("spring", table(spring)),
        ("drive", table(drive)),
        ("axis", any_of([word(&["free", "locked"]), table(axis())])),
        ("joint_kind", any_kind(Vec::new())),
    ]
}

pub fn axis() -> Keys {
    let end = || json!({ "type": ["number", "null"] });
    let limits = table(vec![("min", end()), ("max", end()), ("spring", named("spring"))]);
    let motor = keys! {
        speed: number(), "The speed that it keeps";
        max_force: number(), "Default: endless";
        target: number(), "Where it goes";
        spring: named("spring"), "What pulls it to its target";
    };
    keys! {
        limits: or_false(any_of([row(2, end()), limits])), "[min, max], from the pose at creation";
        motor: or_false(table(motor)), "What drives it";
        spring: named("spring"), "A frequency and a damping ratio, or a stiffness and a damping";
        rest: number(), "Where the spring is slack";
        friction: number(), "The force that it takes to move it";
        locked: flag(), "Holds it at zero";
    }
}

fn kinds() -> [(&'static str, Keys); 15] {
    let each = |kind: &str, keys: &[&'static str]| Vec::from_iter(keys.iter().map(|&key| (key, named(kind))));
    let ball = keys! {
        friction: number(), "The torque that it takes to turn it";
        drive: named("drive"), "What turns it to its target";
        target: rotation(), "The rotation that it is driven to";
    };
    let distance = keys! {
        ..axis();
        length: number(), "Default: as it starts";
    };
    let cone_twist = keys! {
        ..ball.clone();
        half_angles: any_of([number(), row(2, number())]), "One, or [about_y, about_z]";
        centre: vector(), "The cone's direction in the first frame";
        center: vector(), "Another spelling of centre";
        cone_spring: named("spring"), "Makes the cone soft";
        twist: named("axis"), "About the joint's own axis";
    };
    let pulley = keys! {
        ..distance.clone();
        wheels: row(2, vector()), "Two points in the world";
        ratio: number(), "Default: 1";
    };
    [
        ("ball", ball),
        ("distance", distance),
        ("hinge", axis()),
        ("slider", axis()),
        ("fixed", each("spring", &["linear", "angular"])),
        ("cone_twist", cone_twist),
        ("motor", [each("drive", &["linear", "angular"]), vec![("offset", vector()), ("target", rotation())]].concat()),
        ("wheel", each("axis", &["suspension", "steering", "spin"])),
        ("parallel", each("drive", &["drive"])),
        ("six_dof", each("axis", &DOFS)),
        ("gear", vec![("ratio", number())]),
        ("rack_and_pinion", vec![("radius", number())]),
        ("pulley", pulley),
        ("grab", [each("drive", &["pull", "hold"]), vec![("friction", number())]].concat()),
        ("no_collision", Vec::new()),
    ]
}

/// A table of a kind, that kind's own keys, and the `others`.
fn any_kind(others: Keys) -> Value {
    any_of(kinds().map(|(name, own)| {
        let mut kind = table([vec![("kind", json!({ "const": name }))], own, others.clone()].concat());
        kind["required"] = json!(["kind"]);
        kind
    }))
}

pub fn holding() -> Keys {
    keys! {
        frames: row(2, table(shapes::placement())), "Each in its body's own coordinates";
        collides: flag(), "Whether its bodies collide with each other";
    }
}

pub fn joint() -> Value {
    any_kind(keys! {
        ..only(&["name", "spawn", "enabled", "label", "user_data"], bodies::common());
        ..holding();
        bodies: list(text()), "Two names, or one for a joint to the world";
        anchor: vector(), "Where it holds both bodies, in the world";
        anchors: row(2, vector()), "A point for each body";
        axis: vector(), "The x of both frames, in the world";
        axes: row(2, vector()), "A direction for each body";
        normal: vector(), "The first frame's y";
        break_force: number(), "It breaks past this, in N";
        break_torque: number(), "It breaks past this, in N·m";
    })
}

pub fn ragdoll() -> Value {
    let bone = keys! {
        ..shapes::placement();
        name: text(), "Unique in the figure";
        parent: text(), "An earlier bone";
        pivot: vector(), "The point about which it turns";
        end: vector(), "Of a capsule from the pivot";
        radius: number(), "Of that capsule";
        shape: named("shape"), "In place of a capsule";
        joint: named("joint_kind"), "To its parent. Default: a cone";
        axis: vector(), "Of that joint. Default: along the bone";
        normal: vector(), "Of that joint";
        torque: number(), "The most with which it is driven";
        mass: number(), "Default: from its shape";
    };
    table(keys! {
        ..only(&["name", "position", "rotation", "velocity", "spawn"], bodies::common());
        ..shapes::material();
        ..shapes::filter();
        pose: by_name(rotation()), "A rotation for any of its bones";
        mass: number(), "Of the whole figure. Default: 70";
        height: number(), "Of a humanoid. Default: 1.75";
        bones: list(table(bone)), "Default: a humanoid's";
    })
}

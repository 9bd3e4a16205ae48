//! Rigid bodies, characters and water.

use serde_json::Value;

use super::language::*;
use super::shapes;

/// What every kind of body has.
pub fn common() -> Keys {
    keys! {
        ..shapes::placement();
        name: text(), "Unique in the scene. Default: #N, for its place in the file";
        velocity: vector(), "Of the centre of mass";
        spawn: whole(), "The first tick whose state holds it";
        enabled: flag(), "Whether it takes part";
        label: text(), "Its name in the engine, which is part of the state";
        user_data: whole(), "A number of the game's own";
    }
}

pub fn mass() -> Keys {
    let tensor = keys! {
        moments: vector(), "About the principal axes";
        rotation: rotation(), "Of those axes";
    };
    keys! {
        mass: number(), "Of the whole, in kg";
        centre_of_mass: vector(), "In the body's frame";
        center_of_mass: vector(), "Another spelling of centre_of_mass";
        inertia: any_of([vector(), table(tensor)]), "Moments about the body's axes, in kg·m²";
    }
}

pub fn conduct() -> Keys {
    let axes = || list(word(&["x", "y", "z"]));
    keys! {
        kind: word(&["dynamic", "static", "kinematic"]), "What moves it";
        angular_velocity: vector(), "About the world's axes, in rad/s";
        locks: table(vec![("translation", axes()), ("rotation", axes())]), "World axes on which it cannot move";
        damping: measures(&["linear", "angular"]), "Each in 1/s";
        gravity_scale: number(), "How many times the world's gravity it feels";
        can_sleep: flag(), "One that cannot keeps its island awake";
        debris: flag(), "It is not swept, so it costs less and can pass through thin things";
    }
}

fn form() -> Keys {
    keys! {
        shape: named("shape"), "One shape, at the body's origin";
        colliders: list(named("collider")), "The parts of a compound";
    }
}

pub fn body() -> Keys {
    keys! {
        ..common();
        ..form();
        ..mass();
        ..conduct();
        ..shapes::shared();
        lock_rotation: flag(), "Short for locking all three rotations";
    }
}

pub fn group() -> Value {
    table(keys! {
        name: text(), "By which colliders join it";
        ignore: any_of([list(row(2, whole())), word(&["all"])]), "Pairs of members that do not meet";
    })
}

pub fn controller() -> Keys {
    keys! {
        max_slope_degrees: number(), "The steepest ground that it stands on";
        step_height: number(), "The highest step that it climbs";
        push_force: number(), "How hard it pushes bodies, in N";
        acceleration: number(), "On the ground, in m/s²";
        air_acceleration: number(), "In the air, in m/s²";
        jump_grace: number(), "For how many seconds after leaving the ground it can still jump";
        walks: flag(), "Whether it falls and walks by itself";
    }
}

pub fn character() -> Value {
    table(keys! {
        ..common();
        ..controller();
        ..shapes::filter();
        ..only(&["colliders", "mass", "gravity_scale", "can_sleep"], body());
        radius: number(), "Of its capsule. Default: 0.3";
        height: number(), "Of its capsule. Default: 1.8";
        up: vector(), "Default: against gravity";
    })
}

pub fn water() -> Keys {
    keys! {
        density: number(), "Of the water, in kg/m³";
        current: vector(), "Its velocity";
        linear_drag: number(), "How strongly it slows what moves through it";
        angular_drag: number(), "How strongly it slows what turns in it";
    }
}

pub fn basin() -> Value {
    table([common(), form(), water(), shapes::filter(), only(&["kind", "angular_velocity"], conduct())].concat())
}

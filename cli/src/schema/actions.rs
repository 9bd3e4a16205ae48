//! Actions: one effect, and the operands beside it.

use serde_json::{Value, json};

use super::language::*;
use super::{bodies, joints, shapes, soft_bodies, vehicles};

pub fn action() -> Value {
    table([operands(), on_bodies(), on_colliders(), on_joints(), on_figures(), on_others()].concat())
}

fn operands() -> Keys {
    keys! {
        tick: whole(), "It is applied when the world is at this tick, before it steps on";
        body: text(), "The body that it is about";
        collider: whole(), "One of that body's colliders. Default: 0";
        other: text(), "The other body of a pair";
        to: text(), "The body to pin to. Default: the world";
        joint: text(), "The joint that it is about";
        dof: word(&joints::DOFS), "One of that joint's axes";
        ragdoll: text(), "The ragdoll that it is about";
        at: vector(), "The point in the world at which an impulse or a force acts";
        rotation: rotation(), "That goes with a position, a move_to or a move_joint";
        offset: vector(), "That goes with a target";
    }
}

fn on_bodies() -> Keys {
    keys! {
        ..bodies::conduct();
        ..only(&["velocity", "enabled", "label", "user_data"], bodies::common());
        position: vector(), "Teleports the body";
        move_to: vector(), "Drives a kinematic body there in one step";
        impulse: vector(), "Strikes the body, in N·s";
        force: vector(), "Pushes the body throughout one step, in N";
        angular_impulse: vector(), "In N·m·s";
        torque: vector(), "In N·m, throughout one step";
        mass_properties: table(bodies::mass()), "Each that is left out comes from the colliders";
        wake: flag(), "Wakes the body";
        sleep: flag(), "Stops the body and puts it to sleep";
        remove: flag(), "Removes the body";
        ignore: any_of([whole(), flag()]), "The pair does not meet for so many steps, or for good";
        mass_scales: row(2, number()), "Multiplies the pair's inverse masses against each other";
    }
}

fn on_colliders() -> Keys {
    let edit = [shapes::grids(), vec![("column", whole()), ("row", whole())]].concat();
    keys! {
        add_collider: named("collider"), "Adds a collider, which takes the next index";
        replace_collider: named("collider"), "Replaces all of the collider";
        remove_collider: flag(), "Removes the collider";
        shape: named("shape"), "Replaces the collider's shape";
        material: table(shapes::material()), "Replaces the collider's whole material";
        filter: table(shapes::filter()), "Replaces the collider's whole filter";
        move_collider: table(shapes::placement()), "Puts the collider elsewhere on its body";
        collider_enabled: flag(), "Switches the collider off or on";
        edit_heightfield: table(edit), "Overwrites the field from a corner on";
    }
}

fn on_joints() -> Keys {
    keys! {
        ..joints::holding();
        ..only(&["motor", "limits"], joints::axis());
        target: rotation(), "The rotation that the joint drives to";
        move_joint: vector(), "Puts the joint's first anchor there";
        joint_kind: named("joint_kind"), "Replaces the joint's kind, and keeps its frames";
        breaks: measures(&["break_force", "break_torque"]), "Each that is left out is endless";
        joint_enabled: flag(), "Switches the joint off or on";
        remove_joint: flag(), "Removes the joint";
    }
}

/// Characters, vehicles and ragdolls.
fn on_figures() -> Keys {
    let drive = vec![("pose", by_name(rotation())), ("strength", number()), ("strengths", by_name(number()))];
    keys! {
        walk: vector(), "Sets the character's wished velocity";
        jump: number(), "Has the character jump at this speed";
        crouch: or_false(number()), "Has the character crouch to this height, or stand up";
        move_by: vector(), "Moves the character at once, sliding along what it meets";
        resize: measures(&["radius", "height"]), "Changes the character's size, if there is room";
        turn: rotation(), "Turns the character where it stands";
        up: vector(), "Changes the character's up";
        controller: table(bodies::controller()), "Replaces the character's whole controller";
        controls: measures(&["throttle", "steering", "brake", "handbrake", "clutch"]), "Held until the next";
        gear: json!({ "type": "integer" }), "Changes gear: -1 is reverse, and 0 neutral";
        tune: table(vehicles::running_gear()), "Changes the vehicle, or gives wheels to a body";
        remove_vehicle: flag(), "Takes the wheels away";
        drive: any_of([table(drive), flag()]), "Pulls the ragdoll to a pose, or makes it limp";
    }
}

/// Water, soft bodies and the world.
fn on_others() -> Keys {
    let wave = [bodies::water(), vec![("point", vector()), ("normal", vector())]].concat();
    let blast = vec![("at", vector()), ("radius", number()), ("impulse", number()), ("mask", list(whole()))];
    keys! {
        water: or_false(table(bodies::water())), "Changes the water in the body's sensors, or drains them";
        wave: table(wave), "Puts the body in water under a plane for one step";
        soft_body: table(soft_bodies::substance()), "Replaces the soft body's particles";
        pin: soft_bodies::particles(), "Pins these particles";
        unpin: soft_bodies::particles(), "Frees these particles";
        move_pin: table(vec![("particle", whole()), ("position", vector())]), "Moves a pin";
        wind: vector(), "Sets the soft body's wind";
        gravity: vector(), "Changes gravity, and wakes every sleeper";
        explode: table(blast), "Pushes dynamic bodies away";
        shift_origin: vector(), "Makes this point the origin";
    }
}

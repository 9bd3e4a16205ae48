//! Shapes, and what a collider adds to one.

use serde_json::Value;

use super::language::*;

pub fn definitions() -> Keys {
    let turn = keys! {
        axis: vector(), "Of any length";
        degrees: number(), "Counter-clockwise, seen from the axis's tip";
    };
    vec![("rotation", any_of([row(4, number()), table(turn)])), ("shape", shape()), ("collider", collider())]
}

fn shape() -> Value {
    let (round, tapered) =
        (|| measures(&["radius", "height"]), || measures(&["bottom_radius", "top_radius", "height"]));
    let mut keys = keys! {
        sphere: number(), "Its radius";
        capsule: round(), "Centred along y. The height runs from tip to tip.";
        cylinder: round(), "Centred along y";
        cone: round(), "Its base is at -height / 2, and its tip at height / 2";
        tapered_capsule: tapered(), "A capsule with unequal ends";
        tapered_cylinder: tapered(), "A cylinder with unequal ends";
        hull: list(vector()), "The convex hull of these points";
        mesh: any_of([text(), mesh()]), "A file's path, or triangles. Not for a dynamic body.";
        heightfield: heightfield(), "A grid of heights. Not for a dynamic body.";
        plane: flag(), "Endless ground, solid under y = 0";
        empty: flag(), "Touches nothing and weighs nothing";
        scale: any_of([number(), vector()]), "Stretches the shape. A negative factor mirrors it.";
    };
    keys.push(("box", described(vector(), "Its full edge lengths")));
    table(keys)
}

pub fn triangles() -> Keys {
    keys! {
        vertices: list(vector()), "Points";
        triangles: list(row(3, whole())), "Indices from 0, counter-clockwise as seen from the front";
    }
}

fn mesh() -> Value {
    table(keys! {
        ..triangles();
        file: text(), "A path, relative to the scene file";
        materials: list(any_of([whole(), text()])), "An index for each triangle, or the file's names in their order";
        user_data: list(whole()), "A number for each triangle";
    })
}

pub fn grids() -> Keys {
    keys! {
        heights: list(list(number())), "heights[row][column] lies at x = column * cell, z = row * cell";
        holes: list(list(any_of([flag(), whole()]))), "For each cell, whether it is open";
        materials: list(list(whole())), "For each cell, an index into triangle_materials";
        user_data: list(list(whole())), "A number for each cell";
    }
}

fn heightfield() -> Value {
    table(keys! {
        ..grids();
        cell: number(), "The distance between neighbouring heights";
    })
}

pub fn material() -> Keys {
    let combine =
        || word(&["geometric_mean", "average", "min", "multiply", "max", "overriding_min", "overriding_average"]);
    let grain = keys! {
        direction: vector(), "In the collider's frame";
        friction: number(), "Along that direction";
    };
    keys! {
        friction: number(), "Default: 0.5";
        restitution: number(), "From 0 to 1. Default: 0";
        combine_friction: combine(), "How a pair's friction follows from both. Default: geometric_mean";
        combine_restitution: combine(), "How a pair's restitution follows from both. Default: max";
        rolling_resistance: number(), "Torque for each newton of load, in metres";
        spinning_resistance: number(), "Torque for each newton of load, in metres";
        grain: table(grain), "Another friction along one direction";
        surface_velocity: vector(), "As a conveyor's belt has, in the collider's frame";
    }
}

pub fn filter() -> Keys {
    keys! {
        layers: list(whole()), "The layers that it is on, from 0 to 63. Default: [0]";
        mask: list(whole()), "The layers that it meets. Default: all";
        group: text(), "The name of a group";
        member: whole(), "Its number in the group, from 0 to 63";
    }
}

/// What a collider takes from its body unless it gives its own.
pub fn shared() -> Keys {
    keys! {
        ..material();
        ..filter();
        density: number(), "In kg/m³. Default: 1000";
        sensor: flag(), "Reports what enters and leaves it, and pushes nothing";
        one_way: vector(), "It pushes only within 60° of this direction";
        breaks_at: number(), "Whatever meets it faster than this passes through";
        triangle_materials: list(table(material())), "The materials that a mesh or a heightfield names";
    }
}

pub fn placement() -> Keys {
    keys! {
        position: vector(), "Of its origin";
        rotation: rotation(), "A quaternion [x, y, z, w], or an axis and degrees";
    }
}

fn collider() -> Value {
    table(keys! {
        ..shared();
        ..placement();
        shape: named("shape"), "What it is shaped like";
        enabled: flag(), "Whether it meets anything";
        user_data: whole(), "A number of the game's own";
    })
}

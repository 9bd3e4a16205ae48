//! Soft bodies.

use serde_json::Value;

use super::language::*;
use super::{bodies, shapes};

pub fn particles() -> Value {
    any_of([whole(), list(whole()), table(["first", "last", "every"].map(|key| (key, whole())).into())])
}

pub fn substance() -> Keys {
    let grid = |axes| table(vec![("size", row(axes, number())), ("particles", row(axes, whole()))]);
    let rope = vec![("from", vector()), ("to", vector()), ("particles", whole())];
    let solid = vec![("vertices", list(vector())), ("tetrahedra", list(row(4, whole())))];
    keys! {
        rope: table(rope), "A line of particles";
        cloth: grid(2), "A level sheet, by x and z";
        ball: table(vec![("radius", number()), ("detail", whole())]), "A closed surface with a pressure";
        block: grid(3), "A solid box";
        surface: any_of([text(), table(shapes::triangles())]), "A file's path, or any triangles";
        solid: table(solid), "Any tetrahedra";
        stretch: number(), "The compliance of its edges";
        shear: or_false(number()), "The compliance of its diagonals";
        bend: or_false(number()), "The compliance of its folds";
        volume: number(), "The compliance of its tetrahedra, in 1/Pa";
        pressure: or_false(number()), "In Pa";
        tethers: flag(), "Whether its pins limit how far it stretches";
        radius: number(), "Of its particles";
        friction: number(), "Of its particles";
        inner_damping: number(), "Of its particles' motion among each other, in 1/s";
        air_drag: number(), "How strongly the air holds it";
        rate: number(), "Its small steps per second";
    }
}

pub fn soft_body() -> Value {
    let pin = keys! {
        particles: particles(), "One, a list or a range, counted from 0";
        to: text(), "A body's name. Default: the world";
    };
    table(keys! {
        ..bodies::common();
        ..substance();
        ..shapes::filter();
        ..only(&["mass", "damping", "gravity_scale", "can_sleep"], bodies::body());
        pins: list(table(pin)), "What holds it";
        wind: vector(), "In m/s";
    })
}

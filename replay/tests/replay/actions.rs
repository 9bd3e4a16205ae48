//! An action is checked at load against the world as the actions before it have left it.

use samestep::{BodyId, ColliderId, Material};

use crate::{assert_refused, end_of};

const BALL: BodyId = BodyId::from_key(0);

fn with(actions: &str) -> String {
    format!(
        "steps = 10\nbody = [
            {{ name = 'ball', shape.sphere = 1, friction = 0.1 }},
            {{ name = 'lift', kind = 'kinematic', position = [9, 0, 0], shape.sphere = 1, spawn = 5 }},
        ]\naction = [{actions}]"
    )
}

#[test]
fn a_new_collider_takes_the_next_index_and_its_bodys_keys() {
    let world = end_of(&with(
        "{ body = 'ball', add_collider = { shape.sphere = 2 } }, { body = 'ball', remove_collider = true },
        { body = 'ball', collider = 1, collider_enabled = false }",
    ));
    let added = world.collider(ColliderId::new(BALL, 1)).unwrap();
    assert_eq!((added.material(), added.is_enabled()), (Material::default().friction(0.1), false));
}

#[test]
fn each_move_is_measured_from_the_last() {
    let moves = "{ tick = 5, body = 'lift', move_to = [69, 0, 0] }, { tick = 6, body = 'lift', move_to = [129, 0, 0] }";
    assert!((end_of(&with(moves)).body(BodyId::from_key(1)).unwrap().position().to_array()[0] - 129.0).abs() < 1e-3);
    assert_refused(&with("{ tick = 5, body = 'lift', move_to = [129, 0, 0] }"), &["action[0].move_to", "velocity"]);
}

#[test]
fn earlier_actions_count() {
    let after = |first: &str, second: &str| with(&format!("{{ body = 'ball', {first} }}, {{ tick = 9, {second} }}"));
    assert_refused(&after("kind = 'static'", "body = 'ball', torque = [0, 1, 0]"), &["action[1].torque", "static"]);
    assert_refused(&after("remove = true", "body = 'lift', other = 'ball', ignore = 5"), &["other", "removed"]);
    assert_refused(&after("position = [2e6, 0, 0]", "shift_origin = [-9, 0, 0]"), &["shift_origin", "outside"]);
}

#[test]
fn wrong_operands_are_refused() {
    assert_refused(&with("{ body = 'ball', gravity = [0, 0, 0] }"), &["action[0].body", "not go with \"gravity\""]);
    assert_refused(&with("{ body = 'ball', torque = [0, 1, 0], at = [0, 0, 0] }"), &["action[0].at"]);
    assert_refused(&with("{ wake = true }"), &["needs \"body\""]);
    assert_refused(&with("{ body = 'ball', ignore = true }"), &["needs \"other\""]);
    assert_refused(&with("{ body = 'ball', other = 'lift', ignore = true }"), &["other", "until tick 5"]);
    assert_refused(&with("{ body = 'ball', collider = 1, material = {} }"), &["action[0].collider", "no collider 1"]);
    assert_refused(&with("{ body = 'ball', material.friction = -1 }"), &["action[0].material.friction"]);
    assert_refused(&with("{ body = 'ball', edit_heightfield = { column = 0, row = 0, holes = [[1]] } }"), &["only a"]);
}

//! The keys of shapes and colliders mean what the engine's builders do, and wrong ones are refused where they stand.

use samestep::{BodyId, ColliderId, Combine, Filter, Material, PairTable};

use crate::{assert_refused, end_of};

const FIRST: BodyId = BodyId::from_key(0);

#[test]
fn a_collider_takes_from_its_body_each_key_that_it_lacks() {
    let world = end_of(
        "steps = 0\ngroup = [{ name = 'arm', ignore = [[0, 1]] }]
        [[body]]
        friction = 0.1\ncombine_friction = 'min'\nlayers = [1, 63]\ngroup = 'arm'\nuser_data = 5
        colliders = [{ shape.sphere = 1, friction = 0.2, mask = [], member = 1 }]",
    );
    let collider = world.collider(ColliderId::new(FIRST, 0)).unwrap();
    assert_eq!(collider.material(), Material::default().friction(0.2).combine_friction(Combine::Min));
    let arm = PairTable::new().ignore(0, 1).unwrap();
    assert_eq!(collider.filter(), Filter::new(1 << 1 | 1 << 63, 0).group(0, 1, &arm));
    assert_eq!((collider.body().user_data(), collider.user_data()), (5, 0));
}

#[test]
fn a_scale_multiplies_the_volume_whatever_its_sign() {
    for (scale, mass) in [("2", 8000.0), ("[-1, 2, 3]", 6000.0)] {
        let world = end_of(&format!("steps = 0\n[[body]]\nshape = {{ box = [1, 1, 1], scale = {scale} }}"));
        assert_eq!(world.body(FIRST).unwrap().mass(), mass);
    }
}

#[test]
fn only_what_is_fast_enough_breaks_a_collider() {
    for (speed, breaks) in [(3, false), (5, true)] {
        let world = end_of(&format!(
            "steps = 60\ngravity = [0, 0, 0]\nbody = [
                {{ position = [-1, 0, 0], velocity = [{speed}, 0, 0], shape.sphere = 0.2 }},
                {{ kind = 'static', shape.box = [0.1, 2, 2], breaks_at = 4 }},
            ]"
        ));
        assert_eq!(world.body(FIRST).unwrap().position().to_array()[0] > 0.0, breaks);
    }
}

#[test]
fn wrong_keys_are_refused() {
    let with = |lines: &str| format!("[[body]]\nshape.sphere = 1\n{lines}");
    assert_refused(&with("layers = [64]"), &[":3:11", "layers[0]", "0 to 63"]);
    assert_refused(&with("mask = 3"), &["mask", "list of layers"]);
    assert_refused(&with("member = 1"), &["member", "\"group\" beside it"]);
    assert_refused(&with("group = 'arn'\n[[group]]\nname = 'arm'\nignore = 'all'"), &["group", "nearest is \"arm\""]);
    assert_refused(&with("combine_friction = 'mini'"), &["nearest is \"min\""]);
    assert_refused(&with("grain = { direction = [0, 0, 0], friction = 1 }"), &[":3:", "grain"]);
    assert_refused(&with("friction = 1\ntriangle_materials = [{}, { friction = -1 }]"), &["materials[1].friction"]);
    assert_refused(&with("breaks_at = -1"), &["breaks_at", "0 or more"]);
    assert_refused(&with("damping.linear = -1"), &[":3:", "damping"]);
    assert_refused(&with("locks.rotation = ['w']"), &["locks.rotation[0]", "axis"]);
    assert_refused(&with("centre_of_mass = [0, 0, 0]\ncenter_of_mass = [0, 0, 0]"), &["both"]);
    assert_refused(&with("user_data = 9007199254740993"), &["user_data", "9007199254740991"]);
}

#[test]
fn wrong_shapes_are_refused() {
    let with = |shape: &str| format!("[[body]]\nkind = 'static'\nshape = {{ {shape} }}");
    let field = |keys: &str| with(&format!("heightfield = {{ cell = 1, {keys} }}"));
    assert_refused(&with("sphere = 1, scale = [1, 2, 1]"), &["shape.scale", "sphere"]);
    assert_refused(&with("plane = false"), &["shape.plane", "expected true"]);
    assert_refused(&field("heights = []"), &["shape.heightfield"]);
    assert_refused(&field("heights = [[0, 0], [0]]"), &["heights[1]", "a list of 2"]);
    assert_refused(&field("heights = [[0, 0], [0, 0]], holes = [[0], [0]]"), &["holes", "a list of 1"]);
    let triangle = "vertices = [[0, 0, 0], [0, 0, 1], [1, 0, 0]], triangles = [[0, 1, 2]]";
    assert_refused(&with(&format!("mesh = {{ {triangle}, materials = [] }}")), &["materials", "each triangle"]);
}

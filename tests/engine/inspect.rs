//! Whatever changes a hash changes the checksum too, and has a name.

use std::collections::BTreeMap;

use proptest::prelude::*;
use samestep::inspect::{self, Value, checksum};
use samestep::math::{Fixed, Position};
use samestep::{BodyId, Snapshot, Subject, World};
use serde::Serialize;

use crate::script::{Yard, config, script};
use crate::support::*;

fn listed(value: &impl Serialize) -> Vec<String> {
    inspect::fields("", value).iter().map(|field| format!("{} = {}", field.path, field.value)).collect()
}

#[test]
fn every_form_of_value_has_paths() {
    #[derive(Serialize)]
    enum Order {
        Hold,
        Chase(BodyId),
        Go { to: Position },
    }
    #[derive(Serialize)]
    struct Game {
        orders: Vec<Order>,
        scores: BTreeMap<&'static str, (i8, u128)>,
        doors: BTreeMap<(u8, char), Option<bool>>,
    }
    let game = Game {
        orders: vec![Order::Hold, Order::Chase(BodyId::from_key(4)), Order::Go { to: [0.5, -2.0, 0.0].into() }],
        scores: [("red", (-1, 7)), ("a b", (2, u128::MAX))].into(),
        doors: [((1, 'n'), None), ((2, 's'), Some(true))].into(),
    };
    let want = r#"orders[0] = "Hold"
        orders[1] = "Chase"
        orders[1].Chase = the body with key 4
        orders[2] = "Go"
        orders[2].to.x = 0.5
        orders[2].to.y = -2
        orders[2].to.z = 0
        scores["a b"][0] = 2
        scores["a b"][1] = "340282366920938463463374607431768211455"
        scores.red[0] = -1
        scores.red[1] = 7
        doors[1, "n"] = none
        doors[2, "s"] = true"#;
    assert_eq!(listed(&game), want.lines().map(str::trim).collect::<Vec<_>>());
    let hash = World::new().hash();
    assert_eq!(listed(&[hash]), [format!("[0] = \"{hash}\"")]);
}

#[test]
fn a_value_that_fails_to_serialise_says_so() {
    let cell = std::cell::RefCell::new(1);
    let _held = cell.borrow_mut();
    assert_eq!(listed(&(5, &cell)), ["[0] = 5", " = \"cannot be serialised\""]);
}

#[test]
fn ulps_count_the_values_in_between() {
    fn ulps<T: Serialize>(a: T, b: T) -> Vec<Option<u64>> {
        let differences = inspect::compare(&inspect::fields("x", &a), &inspect::fields("x", &b));
        differences.iter().map(|difference| difference.ulps()).collect()
    }
    assert_eq!(ulps(1.0_f32, 2.0), [Some(1 << 23)]);
    assert_eq!(ulps(1.0_f64, 2.0), [Some(1 << 52)]);
    assert_eq!(ulps(f32::from_bits(2), -f32::from_bits(3)), [Some(5)]);
    assert_eq!(ulps(0.0_f32, -0.0), [Some(0)]);
    assert_eq!(ulps(Position::ORIGIN, Position { y: Fixed::DELTA, ..Position::ORIGIN }), [Some(1)]);
    assert_eq!((ulps(f32::NAN, f32::NAN), ulps(f32::NAN, 1.0), ulps(1, 2)), (vec![], vec![None], vec![None]));
}

#[test]
fn a_field_that_one_side_lacks_is_a_difference() {
    let differences = inspect::compare(&inspect::fields("x", &[1]), &inspect::fields("x", &[1, 2]));
    assert_eq!((differences.len(), differences[0].path.as_str()), (1, "x[1]"));
    assert_eq!(differences[0].values, [None, Some(Value::Integer(2))]);
}

#[test]
fn a_checksum_tells_order_and_grouping() {
    let lists: [&[&[u8]]; 5] = [&[&[1, 2]], &[&[2, 1]], &[&[1], &[2]], &[&[1, 2], &[]], &[&[1, 2, 0]]];
    let sums: BTreeMap<_, _> = lists.iter().map(|list| (checksum(list), list)).collect();
    assert_eq!(sums.len(), lists.len());
}

#[test]
fn any_flipped_bit_that_loads_is_named() {
    let mut world = World::new();
    world.spawn(floor()).unwrap();
    let [sleeper, mover] = [0.0, 3.0].map(|x| world.spawn(dynamic(cube(1.0), [x, 0.5, 0.0])).unwrap());
    world.spawn(fixed(samestep::ColliderDef::new(cube(2.0)).sensor(true), [0.0; 3])).unwrap();
    world.set_can_sleep(mover, false).unwrap();
    events_of(&mut world, 60);
    world.ignore_pair(sleeper, mover, 9).unwrap();
    world.apply_force(mover, [1.0, 0.0, 0.0]).unwrap();

    let (state, bytes) = (world.save(), world.state().to_bytes());
    let mut kinds = std::collections::BTreeSet::new();
    for place in 16..bytes.len() - 32 {
        let mut forged = bytes[..bytes.len() - 32].to_vec();
        forged[place] ^= 1;
        forged.extend(*blake3::hash(&forged).as_bytes());
        let Some(other) = Snapshot::from_bytes(&forged).ok().filter(|other| other.hash() != state.hash()) else {
            continue;
        };
        assert_ne!(other.checksum(), state.checksum(), "byte {place}");
        let differences = state.compare(&other);
        assert!(!differences.is_empty(), "byte {place}");
        for object in differences {
            assert_eq!(object.fields.is_empty(), object.exists != [true; 2], "byte {place}");
            kinds.extend(format!("{:?}", object.subject).split('(').next().map(str::to_owned));
        }
    }
    assert_eq!(Vec::from_iter(kinds), ["Body", "Collider", "Contact", "Overlap", "Rule", "World"]);
}

#[test]
fn a_body_that_only_one_state_has_is_named() {
    let mut world = World::new();
    let empty = world.save();
    let ball = world.spawn(dynamic(sphere(0.5), [0.0; 3]).key(1)).unwrap();
    let first = &empty.compare(world.state())[0];
    assert_eq!((first.subject, first.exists), (Subject::Body(ball), [false, true]));
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_hash_the_checksum_and_the_fields_agree_on_what_differs(script in script()) {
        let mut world = Yard::HOME.world();
        for action in &script {
            let before = world.save();
            drop(Yard::HOME.act(&mut world, action));
            let is_same = before.hash() == world.hash();
            prop_assert_eq!(before.checksum() == world.state().checksum(), is_same);
            prop_assert_eq!(before.compare(world.state()).is_empty(), is_same);
        }
    }
}

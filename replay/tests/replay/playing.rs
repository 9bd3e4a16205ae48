//! Spawns and actions come at their ticks, the tables tell what happened, and rolling back changes none of it.

use samestep_replay::{EventsWriter, PlayOptions, RollbackStats, Scene, StatesWriter};

use crate::play;

/// The tables of states and of events, and what rolling back did.
fn tables(toml: &str, rollback: u32) -> ([String; 2], RollbackStats) {
    let scene = Scene::from_toml(toml).unwrap();
    let mut states = StatesWriter::new(Vec::new()).unwrap();
    let mut events = EventsWriter::new(Vec::new(), &scene).unwrap();
    let player = play(&scene, PlayOptions::default().rollback(rollback), |world| {
        states.write(world, &scene).unwrap();
        events.write(world).unwrap();
    });
    let tables = [states.finish(), events.finish()].map(|bytes| String::from_utf8(bytes.unwrap()).unwrap());
    (tables, player.rollback_stats())
}

/// Some columns of each row after the header.
fn columns(table: &str, wanted: &[usize]) -> Vec<String> {
    let pick = |cells: Vec<&str>| wanted.iter().map(|&column| cells[column]).collect::<Vec<_>>().join(" ");
    table.lines().skip(1).map(|row| pick(row.split(',').collect())).collect()
}

const BENCH: &str = "steps = 100
body = [
    { name = 'floor', kind = 'static', position = [0, -0.5, 0], shape.box = [9, 1, 9] },
    { name = 'bench', position = [0, 0.6, 0], colliders = [
        { position = [-1, 0, 0], shape.box = [1, 1, 1] },
        { position = [1, 0, 0], shape.box = [1, 1, 1] },
    ] },
]
action = [{ tick = 90, body = 'bench', velocity = [0, 9, 0] }]";

#[test]
fn a_spawn_shows_at_its_tick_and_an_action_at_the_next() {
    let scene = "steps = 6\ngravity = [0, 0, 0]
        body = [{ name = 'ball', spawn = 2, shape.sphere = 1 }]
        action = [
            { tick = 4, body = 'ball', remove = true },
            { tick = 2, body = 'ball', velocity = [1, 0, 0] },
            { tick = 2, body = 'ball', velocity = [3, 0, 0] },
        ]";
    assert_eq!(columns(&tables(scene, 0).0[0], &[0, 1, 9]), ["2 ball 0.0", "3 ball 3.0", "4 ball 3.0"]);
}

#[test]
fn numbers_read_back_exactly_as_f64() {
    let ([states, _], _) = tables("steps = 0\nbody = [{ velocity = [0.1, 0, 0], shape.sphere = 1 }]", 0);
    assert_eq!(columns(&states, &[9])[0].parse(), Ok(f64::from(0.1_f32)));
}

#[test]
fn names_stay_text() {
    for (name, cell) in [("a,\\\"b", "\"a,\"\"b\""), ("=1+1", "'=1+1"), (" @x", "' @x"), ("'a", "''a"), ("é-1", "é-1")]
    {
        let ([states, _], _) = tables(&format!("steps = 0\nbody = [{{ name = \"{name}\", shape.sphere = 1 }}]"), 0);
        assert!(states.contains(&format!("\n0,{cell},0.0,")), "{states}");
    }
}

#[test]
fn events_are_of_bodies_not_colliders() {
    let rows = ["begin floor bench", "hit floor bench", "sleep bench ", "wake bench ", "end floor bench"];
    let events = columns(&tables(BENCH, 0).0[1], &[1, 2, 3]);
    assert_eq!(events, [&["spawned floor ", "spawned bench "][..], &rows].concat());
}

#[test]
fn a_body_enters_a_sensor_once_however_many_colliders_it_has() {
    let scene = "steps = 60\ngravity = [0, 0, 0]
        body = [
            { name = 'pair', velocity = [9, 0, 0], colliders = [
                { shape.sphere = 0.5 }, { shape.sphere = 0.5, position = [1, 0, 0] },
            ] },
            { name = 'gate', kind = 'static', position = [4, 0, 0], shape.box = [1, 4, 4], sensor = true },
        ]
        action = [{ tick = 55, body = 'pair', remove = true }]";
    assert_eq!(
        columns(&tables(scene, 2).0[1], &[1, 2, 3])[2..],
        ["enter gate pair", "exit gate pair", "removed pair "]
    );
}

#[test]
fn the_kick_passes_over_bodies_that_cannot_move() {
    let scene = "steps = 9\nbody = [
        { shape.sphere = 1, enabled = false },
        { shape.sphere = 1, position = [5, 0, 0], locks.translation = ['x', 'y', 'z'] },
        { shape.sphere = 1, position = [9, 0, 0], kind = 'kinematic' },
    ]";
    assert_eq!(tables(scene, 2).1.wrong_predictions, 9);
}

#[test]
fn pushing_a_frozen_body_is_skipped() {
    let scene = "steps = 20
        body = [{ name = 'rocket', position = [1999990, 0, 0], velocity = [3000, 0, 0], shape.sphere = 1 }]
        action = [
            { tick = 9, body = 'rocket', velocity = [1, 0, 0] },
            { tick = 9, body = 'rocket', impulse = [1, 0, 0] },
        ]";
    assert_eq!(columns(&tables(scene, 3).0[1], &[1, 2, 3]), ["spawned rocket ", "frozen rocket "]);
}

#[test]
fn rolling_back_mispredicts_every_tick_and_changes_no_output() {
    let (plain, idle) = tables(BENCH, 0);
    assert!(plain[0].contains("asleep"), "the kick must also find a body when none is awake");
    assert_eq!(idle, RollbackStats::default());
    for depth in [1, 8, 150] {
        let (rolled, stats) = tables(BENCH, depth);
        assert_eq!(rolled, plain);
        assert_eq!(stats.restores, 100);
        // The scene's own action overrides one kick, and may thereby put a prediction right.
        assert!(stats.wrong_predictions >= 99, "{stats:?}");
    }
}

#[test]
fn with_nothing_to_kick_every_prediction_is_right() {
    for scene in ["steps = 9", "steps = 9\nbody = [{ kind = 'static', shape.sphere = 1 }]"] {
        let (_, stats) = tables(scene, 4);
        assert_eq!((stats.restores, stats.wrong_predictions), (9, 0));
    }
}

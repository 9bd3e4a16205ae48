//! A diff names the tick, the cause, the object and the field, and every value in it is one that its machine had.

use samestep::inspect::Value;
use samestep::joint::{Axis, Dof, Hinge, JointDef, Motor};
use samestep::{ColliderDef, JointId, Settings};
use samestep_replay::diff::{self, Cause, Change, Error, Origin, Report, Source};
use samestep_replay::recording::{GameData, Recorder};
use samestep_replay::trace;

use super::*;
use crate::assert_mentions;

fn try_compare(a: &[u8], b: &[u8], tolerance: Option<f64>) -> Result<Report, Error> {
    let source = |name, bytes: &[u8]| Source::from_bytes(name, bytes.to_vec(), &Default::default());
    diff::compare([source("a", a)?, source("b", b)?], &diff::Options::default().tolerance(tolerance), |_| ())
}

fn compare(a: &[u8], b: &[u8]) -> Report {
    try_compare(a, b, None).unwrap()
}

/// Two machines' states: on the second, one bit of the ball's velocity flips at tick 70.
fn flipped() -> [Vec<Snapshot>; 2] {
    [states(130, |_| ()), states(130, flip(70, fall))]
}

fn falls(runs: &[Vec<Snapshot>; 2], tick: usize) -> [Option<Value>; 2] {
    runs.each_ref().map(|states| Some(Value::F32(states[tick].body(BALL).unwrap().velocity().y)))
}

fn paths(changes: &[Change]) -> Vec<&str> {
    changes.iter().map(|change| change.path.as_str()).collect()
}

/// A recording of the yard, in which `play` does each tick.
fn played(
    ticks: u64,
    mut play: impl FnMut(&mut World, &Recorder<samestep_replay::recording::Stream<Vec<u8>>>),
) -> Vec<u8> {
    let mut world = yard();
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::Bodies)).unwrap();
    (0..ticks).for_each(|_| play(&mut world, &recorder));
    recorder.finish().unwrap()
}

/// The yard with some more commands before tick 31.
fn with_commands(commands: &[Command]) -> Vec<u8> {
    played(60, |world, _| {
        let due = if world.tick().0 == 30 { commands } else { &[] };
        due.iter().for_each(|command| world.apply(command).unwrap());
        advance(world);
    })
}

#[test]
fn equal_runs_agree_at_any_levels_and_keyframes() {
    let states = states(130, |_| ());
    let report =
        compare(&record(&states, &at(Detail::Hashes)), &record(&states, &at(Detail::States).keyframe_interval(7)));
    assert!(report.agrees() && report.compared == [Tick(0), Tick(130)]);

    let report = compare(&record(&states[..90], &at(Detail::Bodies)), &record(&states[20..], &at(Detail::Bodies)));
    assert!(!report.agrees() && !report.differs());
    assert_mentions(report, &["no difference from tick 20 to 89, but that is not all"]);
    let apart =
        try_compare(&record(&states[..9], &at(Detail::Bodies)), &record(&states[20..], &at(Detail::Bodies)), None);
    assert_mentions(apart.unwrap_err(), &["ticks 0 to 8", "ticks 20 to 130"]);
}

#[test]
fn a_flipped_bit_at_the_default_level_gives_the_body_at_once_and_the_fields_at_the_next_keyframe() {
    let runs = flipped();
    let report = compare(&record(&runs[0], &at(Detail::Bodies)), &record(&runs[1], &at(Detail::Bodies)));
    let first = report.first.as_ref().unwrap();
    assert_eq!((first.tick, first.cause, &first.bodies[..]), (Tick(70), Cause::Simulation, &["ball".to_owned()][..]));
    let [fields] = &first.fields[..] else { panic!("{report}") };
    assert_eq!((fields.tick, fields.origins, fields.objects.len()), (Tick(100), [Origin::Stored; 2], 1));
    let heights = runs.each_ref().map(|states| Some(Value::Coordinate(states[100].body(BALL).unwrap().position().y)));
    assert_eq!((paths(&fields.objects[0].fields)[0], &fields.objects[0].fields[0].values), ("position.y", &heights));
    assert_mentions(&report, &["tick 70", "\"ball\"", "next keyframe, tick 100", "--detail states"]);
    // Between the keyframes, B's bodies are counted but its places are not known.
    let places: Vec<_> =
        report.spread.iter().map(|sample| (sample.tick.0, sample.bodies, sample.furthest.is_some())).collect();
    assert!(places.iter().all(|&(tick, bodies, is_known)| bodies == 1 && is_known == (tick >= 100)), "{places:?}");
    assert_eq!(Vec::from_iter(places.iter().map(|place| place.0)), [70, 71, 72, 74, 78, 86, 100, 130]);
}

#[test]
fn a_flipped_bit_at_the_highest_level_gives_the_field_at_once() {
    let runs = flipped();
    for (ours, origin) in [(Detail::States, Origin::Stored), (Detail::Hashes, Origin::Reproduced)] {
        let report = compare(&record(&runs[0], &at(ours)), &record(&runs[1], &at(Detail::States)));
        let first = report.first.as_ref().unwrap();
        let [fields] = &first.fields[..] else { panic!("{report}") };
        assert_eq!((first.cause, fields.tick, fields.origins), (Cause::Simulation, Tick(70), [origin, Origin::Stored]));
        let ([ball], change) = (&fields.objects[..], &fields.objects[0].fields[0]) else { panic!("{report}") };
        assert_eq!((ball.title.as_str(), paths(&ball.fields)), ("body \"ball\"", vec!["velocity.y"]));
        assert_eq!((&change.values, change.ulps), (&falls(&runs, 70), Some(1)));
        assert!(!report.to_string().contains("--detail"));
    }
}

#[test]
fn a_flipped_bit_at_the_lowest_level_gives_the_tick_and_no_guess() {
    let runs = flipped();
    let [a, b] = runs.each_ref().map(|states| record(states, &at(Detail::Hashes)));
    let first = compare(&a, &b).first.unwrap();
    assert_eq!((first.tick, first.bodies.len(), first.fields[0].tick), (Tick(70), 0, Tick(100)));

    // The disk filled up before the next keyframe.
    let report = compare(&a, &b[..forge::blocks(&b)[7].start]);
    assert!(report.first.as_ref().unwrap().fields.is_empty());
    assert_mentions(report, &["cut short", "no later keyframe"]);
}

#[test]
fn a_keyframe_of_one_side_serves_if_the_other_can_be_reproduced() {
    let runs = flipped();
    let report =
        compare(&record(&runs[0], &at(Detail::Bodies).keyframe_interval(40)), &record(&runs[1], &at(Detail::Bodies)));
    let fields = &report.first.unwrap().fields[0];
    assert_eq!((fields.tick, fields.origins), (Tick(100), [Origin::Reproduced, Origin::Stored]));
}

#[test]
fn a_flipped_bit_in_a_contact_is_found_with_a_keyframe_at_each_tick() {
    let pressure = |world: &World| world.state().contacts().next().unwrap().points().next().unwrap().impulse;
    let options = at(Detail::Hashes).keyframe_interval(1);
    let report = compare(&record(&states(30, |_| ()), &options), &record(&states(30, flip(9, pressure)), &options));
    let contact = &report.first.as_ref().unwrap().fields[0].objects[0];
    assert_eq!(
        (contact.title.as_str(), paths(&contact.fields)),
        ("contact of \"crate\" and \"floor\"", vec!["total_impulses[0]"])
    );
    assert_eq!((contact.fields[0].ulps, report.rejoined), (Some(1), Some(Tick(10))));

    let [a, b] = [states(30, |_| ()), states(30, flip(9, pressure))].map(|states| record(&states, &at(Detail::Bodies)));
    assert_mentions(compare(&a, &b), &["tick 9", "no body's pose", "--keyframes 1", "agree again from tick 10"]);
    assert!(matches!(try_compare(&a, &b, Some(1.0)), Err(Error::NoPlaces(Tick(9)))));
}

#[test]
fn different_commands_are_named_with_their_operands() {
    let kick = |x: f32| Command::ApplyImpulse { body: CRATE, impulse: [x, 900.0, 0.0].into() };
    let wake = Command::Wake { body: BALL };
    let report = compare(
        &with_commands(&[wake.clone(), kick(512.0)]),
        &with_commands(&[kick(513.0), Command::Remove { body: BALL }]),
    );
    let first = report.first.as_ref().unwrap();
    assert_eq!(
        (first.tick, first.cause, first.fields[0].origins),
        (Tick(31), Cause::Commands, [Origin::Reproduced; 2])
    );
    let inputs: Vec<_> = first.inputs.iter().map(|input| (input.title.as_str(), input.exists)).collect();
    let titles = ["command ApplyImpulse for \"crate\"", "command Remove for \"ball\"", "command Wake for \"ball\""];
    assert_eq!(inputs, [(titles[0], [true, true]), (titles[1], [false, true]), (titles[2], [true, false])]);
    assert_eq!((paths(&first.inputs[0].fields), first.inputs[0].fields[0].ulps), (vec!["impulse.x"], Some(1 << 14)));
    assert_eq!(first.bodies, ["ball", "crate"]);
    assert_mentions(report, &["body \"ball\": only in A", "only one side has \"ball\""]);
}

#[test]
fn an_order_of_commands_is_a_difference_only_if_it_matters() {
    let speed = |body, x: f32| Command::SetVelocity { body, velocity: Vec3::X * x };
    let swapped = |a: Command, b: Command| compare(&with_commands(&[a.clone(), b.clone()]), &with_commands(&[b, a]));
    let harmless = swapped(speed(BALL, 1.0), speed(CRATE, 2.0));
    assert!(harmless.agrees() && harmless.idle_commands == Some(Tick(31)));
    assert_mentions(
        swapped(speed(BALL, 1.0), speed(BALL, 2.0)),
        &["the same commands, in another order", "velocity.x"],
    );
}

#[test]
fn the_hook_and_a_restore_are_told_from_the_simulation() {
    let hooked = |friction: f32| {
        played(20, |world, _| {
            let tick = world.tick().0;
            (tick == 0).then(|| {
                world.add_collider(CRATE, ColliderDef::new(Shape::sphere(0.5).unwrap()).hooked(true)).unwrap()
            });
            world.step_with(|_, rules| rules.friction = if tick < 9 { 0.1 } else { friction }).unwrap();
        })
    };
    let first = compare(&hooked(0.1), &hooked(0.2)).first.unwrap();
    assert_eq!((first.tick, first.cause), (Tick(10), Cause::Hook));
    assert_eq!(paths(&first.inputs[0].fields), ["answers[0].rules.friction"]);

    let mut flip = flip(70, fall);
    let restored = played(130, |world, _| {
        advance(world);
        flip(world);
    });
    let first = compare(&played(130, |world, _| advance(world)), &restored).first.unwrap();
    assert_eq!((first.tick, first.cause), (Tick(70), Cause::Restore));
    assert_eq!(first.fields[0].objects[0].fields[0].values, falls(&flipped(), 70));
}

#[test]
fn the_games_own_fields_and_bytes_are_compared() {
    let game = |data: fn(u64) -> GameData| {
        played(40, |world, recorder| {
            advance(world);
            recorder.set_game_data(data(world.tick().0));
        })
    };
    let ours = game(|_| GameData::default().with_bytes([1, 0]).with_value("score", &[2, 0]));
    let theirs =
        game(|tick| GameData::default().with_bytes([1, u8::from(tick > 24)]).with_value("score", &[2, tick / 25]));
    let first = compare(&ours, &theirs).first.unwrap();
    assert_eq!(
        (first.tick, first.cause, paths(&first.inputs[0].fields)),
        (Tick(25), Cause::Game, vec!["score[1]", "bytes[1]"])
    );
    assert!(compare(&ours, &game(|_| GameData::default())).agrees());
}

#[test]
fn files_of_another_simulation_version_are_compared_by_what_they_store() {
    let runs = flipped();
    let [a, b] = runs.each_ref().map(|states| record(states, &at(Detail::States)));
    let report = compare(&a, &forge::of_another_version(&b));
    assert_eq!(report.first.as_ref().unwrap().fields[0].objects[0].fields[0].values, falls(&runs, 70));
    assert_mentions(report, &["simulation version 127", "versions differ"]);
    let [a, b] = runs.each_ref().map(|states| forge::of_another_version(&record(states, &at(Detail::Bodies))));
    let first = compare(&a, &b).first.unwrap();
    assert_eq!((first.tick, first.bodies.len(), first.fields[0].tick), (Tick(70), 1, Tick(100)));
}

#[test]
fn snapshots_are_compared_with_each_other_and_with_recordings() {
    let runs = flipped();
    let [a, b] = runs.each_ref().map(|states| states[70].to_bytes());
    let recording = record(&runs[0], &at(Detail::Bodies));
    assert!(compare(&a, &a).agrees() && compare(&recording, &a).agrees());
    for ours in [&a, &recording] {
        let first = compare(ours, &b).first.unwrap();
        assert_eq!((first.cause, &first.fields[0].objects[0].fields[0].values), (Cause::Earlier, &falls(&runs, 70)));
    }
    let world = compare(&a, &runs[0][71].to_bytes()).first.unwrap().fields.remove(0).objects.remove(0);
    assert_eq!((world.kind, paths(&world.fields)), ("world", vec!["tick"]));
}

#[test]
fn traces_are_compared_with_each_other_and_with_recordings() {
    let scene = |speed: f32| {
        let bodies = "[{ name = 'a', shape.sphere = 0.5 }, { name = 'b', position = [2, 0, 0], shape.sphere = 0.5 }]";
        Scene::from_toml(&format!(
            "steps = 60\nbody = {bodies}\naction = [{{ tick = 9, body = 'a', velocity = [{speed}, -1.5, 0] }}]"
        ))
        .unwrap()
    };
    let trace = |scene: &Scene| {
        let mut writer = trace::Writer::new(Vec::new(), scene).unwrap();
        crate::play(scene, Default::default(), |world| writer.write(world).unwrap());
        writer.finish().unwrap()
    };
    let (ours, theirs, recording) =
        (trace(&scene(0.0)), trace(&scene(5.0)), record_scene(&scene(0.0), at(Detail::Hashes), 0).0);
    assert!(compare(&ours, &ours).agrees() && compare(&recording, &ours).agrees());
    for ours in [&ours, &recording] {
        let report = compare(ours, &theirs);
        let first = report.first.as_ref().unwrap();
        assert_eq!((first.tick, first.cause, first.bodies.concat().as_str()), (Tick(10), Cause::Unknown, "a"));
        assert_eq!(report.spread.last().map(|last| (last.tick, last.bodies)), Some((Tick(60), 2)));
    }
    assert!(matches!(try_compare(&ours, &theirs, Some(1.0)), Err(Error::NoPlaces(Tick(10)))));
    assert_mentions(compare(&ours, &ours[..ours.len() / 2]), &["cut short", "no difference"]);

    // Of another version's 61 ticks, only the keyframes at 0, 50 and 60 give a trace's hash.
    let report = compare(&forge::of_another_version(&recording), &ours);
    assert!(report.is_inconclusive() && !report.agrees() && !report.differs());
    assert_mentions(report, &["58 ticks were skipped", "inconclusive"]);
}

#[test]
fn a_tolerance_tells_microns_from_metres() {
    let dropped = |gravity: f32, detail| {
        let mut settings = Settings::default();
        settings.gravity = Vec3::Y * -gravity;
        let mut world = World::with_settings(settings).unwrap();
        world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5).unwrap()).name("ball")).unwrap();
        let recorder = Recorder::attach(&mut world, Vec::new(), &at(detail)).unwrap();
        (0..120).for_each(|_| world.step().unwrap());
        recorder.finish().unwrap()
    };
    let old = dropped(9.81, Detail::Bodies);
    // In two seconds, a change in gravity moves a body by twice that change.
    for (gravity, moved, agrees) in [(9.8101, 2e-4, true), (10.81, 2.0, false)] {
        let report = try_compare(&old, &dropped(gravity, Detail::States), Some(1e-3)).unwrap();
        let drift = report.drift.as_ref().unwrap();
        let furthest = drift.furthest.as_ref().unwrap();
        assert_eq!((report.agrees(), drift.ticks_measured, furthest.tick), (agrees, 121, Tick(120)));
        assert!((0.5..2.0).contains(&(furthest.distance / moved)), "{report}");
        // ½ · 1 m/s² · t² passes a millimetre after 2.7 ticks.
        assert_eq!(drift.first_beyond.as_ref().map(|gap| gap.tick), (!agrees).then_some(Tick(3)));
    }
    let drift = try_compare(&forge::of_another_version(&old), &dropped(9.8101, Detail::Bodies), Some(1e-3))
        .unwrap()
        .drift
        .unwrap();
    assert_eq!((drift.ticks_measured, drift.ticks_unknown), (4, 117));
    assert!(matches!(try_compare(&old, &old, Some(f64::NAN)), Err(Error::Tolerance(_))));
}

#[test]
fn a_tolerance_does_not_pass_the_ticks_that_it_could_not_measure() {
    let runs = flipped();
    let within = |detail| {
        let [a, b] = runs.each_ref().map(|states| record(states, &at(detail)));
        try_compare(&a, &b, Some(1e-3)).unwrap()
    };
    let report = within(Detail::Bodies);
    assert!(report.is_inconclusive() && !report.agrees() && !report.to_string().contains("within"));
    assert_mentions(report, &["inconclusive", "--detail states"]);
    assert!(within(Detail::States).agrees());
}

#[test]
fn an_id_that_the_files_name_differently_gets_both_names_and_a_warning() {
    let run = |[first, second]: [(&str, u32); 2]| {
        let body = |(name, x)| format!("{{ name = '{name}', position = [{x}, 0, 0], shape.sphere = 0.5 }}");
        let scene = Scene::from_toml(&format!("steps = 2\nbody = [{}, {}]", body(first), body(second))).unwrap();
        record_scene(&scene, at(Detail::Bodies), 0).0
    };
    let ours = run([("ball", 0), ("lamp", 5)]);
    let report = compare(&ours, &run([("lamp", 5), ("ball", 0)]));
    let first = report.first.as_ref().unwrap();
    assert_eq!(first.name_clashes, [["ball", "lamp"], ["lamp", "ball"]]);
    assert_eq!(first.fields[0].objects[0].title, "body \"ball (A) / lamp (B)\"");
    assert_mentions(report, &["warning", "\"ball\" in A is \"lamp\" in B"]);

    let first = compare(&ours, &run([("ball", 0), ("lamp", 6)])).first.unwrap();
    assert_eq!((first.name_clashes.len(), first.bodies.concat().as_str()), (0, "lamp"));
}

#[test]
fn a_difference_at_tick_0_has_no_earlier_cause() {
    let mut other = yard();
    other.set_velocity(BALL, Vec3::X).unwrap();
    let [a, b] = [yard(), other].map(|world| world.state().to_bytes());
    assert_eq!(compare(&a, &b).first.unwrap().cause, Cause::Start);
}

#[test]
fn damage_is_a_flaw_of_the_file_and_hides_no_difference_before_it() {
    let [ours, theirs] = flipped().map(|states| record(&states, &at(Detail::Bodies)));
    // The header, and then entries and keyframes: 0, K0, 1–30, 31–50, K50, 51–80, 81–100, K100.
    for keyframe in [2, 5, 8] {
        let mut damaged = ours.clone();
        damaged[forge::blocks(&ours)[keyframe].end - 1] ^= 1;
        let report = compare(&ours, &damaged);
        assert!(!report.agrees() && !report.differs() && report.files[1].flaw.is_some(), "{report}");
        assert_mentions(compare(&theirs, &damaged), &["damaged", "first difference at tick 70"]);
    }
}

#[test]
fn a_turn_counts_against_the_tolerance_in_radians() {
    let spin = Command::SetAngularVelocity { body: BALL, angular_velocity: Vec3::Y };
    let drift = try_compare(&with_commands(&[]), &with_commands(&[spin]), Some(0.26)).unwrap().drift.unwrap();
    assert!(drift.furthest.is_none() && (drift.most_turned.unwrap().angle - 0.5).abs() < 1e-3);
    assert_eq!(drift.first_beyond.unwrap().tick, Tick(46));
}

#[test]
fn joints_are_replayed_and_named() {
    let axle = JointId::from_key(4);
    let driven = |speed: f32| {
        played(90, |world, _| {
            let hinge = || Hinge::new(Axis::FREE);
            let motor = |speed| Motor::velocity(speed, f32::INFINITY);
            match world.tick().0 {
                3 => world
                    .add_joint(JointDef::to_world(hinge(), BALL).anchor([99.0, 0.0, 0.0]).key(4).name("axle"))
                    .map(drop),
                8 => world
                    .add_joint(JointDef::new(hinge(), FLOOR, CRATE).anchor([0.0, 9.0, 0.0]).break_force(1.0))
                    .map(drop),
                60 => world.set_joint_motor(axle, Dof::AboutX, motor(speed)),
                80 => world.remove_joint(axle),
                _ => Ok(()),
            }
            .unwrap();
            advance(world);
        })
    };
    let [ours, theirs] = [2.0, 3.0].map(driven);
    assert_verifies(&ours);
    assert_eq!(playback(&ours).seek(Tick(70)).unwrap().joint(axle).unwrap().name(), "axle");

    let first = compare(&ours, &theirs).first.unwrap();
    let title = "command SetJointMotor for joint \"axle\" of the world and \"ball\"";
    assert_eq!((first.tick, first.inputs[0].title.as_str()), (Tick(61), title));
    assert_eq!(first.inputs[0].bodies, ["ball"]);
    let joint = first.fields[0].objects.iter().find(|object| object.kind == "joint").unwrap();
    assert_eq!(
        (joint.title.as_str(), joint.bodies.concat().as_str()),
        ("joint \"axle\" of the world and \"ball\"", "ball")
    );
    let speeds = [2.0, 3.0].map(|speed| Some(Value::F32(speed)));
    assert!(paths(&joint.fields).contains(&"angles[0]"), "{:?}", joint.fields);
    assert!(joint.fields.iter().any(|field| field.values == speeds), "{:?}", joint.fields);
}

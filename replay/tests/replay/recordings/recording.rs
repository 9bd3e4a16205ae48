//! A recorder follows its world through anything, keeps the confirmed timeline, and never disturbs it.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use samestep::{BodyDef, BodyKind, Probe, Shape, Snapshot, Tick, World};
use samestep_replay::recording::{Detail, Error, Frame, GameData, MAX_ITEMS, Options, Recorder, Recording, Writer};

use super::*;

/// A disk that can be looked at while it is written, and that fills up.
#[derive(Clone, Debug)]
struct Disk(Arc<Mutex<Vec<u8>>>, usize);

impl Disk {
    fn with_room(bytes: usize) -> Self {
        Self(Arc::default(), bytes)
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.lock().unwrap().clone()
    }
}

impl Write for Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut disk = self.0.lock().unwrap();
        let fits = bytes.len().min(self.1 - disk.len());
        disk.extend(&bytes[..fits]);
        if fits == 0 { Err(io::ErrorKind::StorageFull.into()) } else { Ok(fits) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn run(world: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| advance(world));
}

#[test]
fn a_recorder_attached_at_any_tick_holds_all_from_there() {
    let mut world = yard();
    run(&mut world, 37);
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::Bodies)).unwrap();
    run(&mut world, 83);
    let (bytes, states) = (recorder.finish().unwrap(), states(120, |_| ()));
    assert_eq!(bytes, record(&states[37..], &at(Detail::Bodies)));
    assert_plays(&bytes, &states[37..]);
    assert_verifies(&bytes);
}

/// A game that answers each step with a command, saves, and mispredicts `depth` ticks before each true one.
fn peer(depth: u64, ends_ticks: bool, restored: fn(&Snapshot) -> Snapshot) -> (Vec<u8>, Vec<Snapshot>) {
    let mut world = yard();
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::States)).unwrap();
    let tick = |world: &mut World, input: u8| {
        world.apply_impulse(BALL, [f32::from(input), 0.0, 0.0]).unwrap();
        advance(world);
        world.set_user_data(CRATE, world.tick().0).unwrap();
        if ends_ticks {
            recorder.end_tick(world);
        }
        recorder.set_game_data(GameData::default().with_bytes([input]));
        (input == 9 || world.tick().0 == 30).then(|| recorder.mark(format!("input {input}")));
    };
    let mut confirmed = vec![world.save()];
    for _ in 0..90 {
        (0..depth).for_each(|_| tick(&mut world, 9));
        world.restore(&restored(confirmed.last().unwrap()));
        tick(&mut world, 1);
        confirmed.push(world.save());
    }
    (recorder.finish().unwrap(), confirmed)
}

#[test]
fn rolling_back_leaves_the_very_file_of_a_plain_run() {
    let through_bytes = |state: &Snapshot| Snapshot::from_bytes(&state.to_bytes()).unwrap();
    let (plain, confirmed) = peer(0, true, Snapshot::clone);
    assert_plays(&plain, &confirmed);
    assert_eq!(open(&plain).markers().unwrap(), [(Tick(30), "input 1".to_owned())]);
    assert_eq!(open(&plain).entry(Tick(31)).unwrap().game_data().bytes(), [1]);
    assert!(peer(8, true, Snapshot::clone).0 == plain && peer(30, true, through_bytes).0 == plain);

    let unended = peer(8, false, Snapshot::clone).0;
    assert!(unended == peer(0, false, Snapshot::clone).0);
    assert_verifies(&unended);
}

#[test]
fn confirming_writes_sooner_and_leaves_out_the_predicted_end() {
    let (mut world, disk) = (yard(), Disk::with_room(usize::MAX));
    let recorder = Recorder::attach(&mut world, disk.clone(), &at(Detail::Bodies).rollback_window(500)).unwrap();
    run(&mut world, 104);
    let saved = world.save();
    run(&mut world, 4);
    recorder.bookmark("look here");
    world.restore(&saved);
    run(&mut world, 4);
    assert!(Recording::from_bytes(disk.bytes()).is_err());
    recorder.confirm(Tick(102));
    assert_eq!(open(&disk.bytes()).last_tick(), Tick(100));
    drop(recorder);
    assert_eq!(open(&disk.bytes()).markers().unwrap(), [(Tick(102), "look here".to_owned())]);
    assert_eq!(open(&disk.bytes()).last_tick(), Tick(102));
    assert_verifies(&disk.bytes());
}

#[test]
fn a_crash_at_any_tick_loses_at_most_a_second() {
    let (mut world, disk) = (yard(), Disk::with_room(usize::MAX));
    let _recorder = Recorder::attach(&mut world, disk.clone(), &Options::default()).unwrap();
    run(&mut world, 59);
    for _ in 0..200 {
        advance(&mut world);
        assert!(open(&disk.bytes()).last_tick().0 + 60 >= world.tick().0, "tick {}", world.tick());
    }
    let (bytes, states) = (disk.bytes(), states(259, |_| ()));
    assert!(matches!(open(&bytes).flaw(), Some(Error::Cut(_))));
    assert_plays(&bytes, &states[..200]);
}

#[test]
fn a_full_disk_is_reported_and_disturbs_nothing() {
    let states = states(400, |_| ());
    for room in [2000, 3000, 5000] {
        let (mut world, disk) = (yard(), Disk::with_room(room));
        let recorder = Recorder::attach(&mut world, disk.clone(), &Options::default()).unwrap();
        while recorder.status().is_ok() {
            advance(&mut world);
        }
        let failed_at = world.tick().0;
        run(&mut world, 400 - failed_at);
        assert_eq!(world.hash(), states[400].hash());
        assert!(
            matches!(recorder.finish(), Err(Error::Unwritable(cause)) if cause.kind() == io::ErrorKind::StorageFull)
        );
        // The tick on which the write failed is the first that the disk could not have had.
        assert_plays(&disk.bytes(), &states[..failed_at as usize - 60]);
    }
}

#[test]
fn an_earlier_file_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (mut world, path) = (yard(), folder.path().join("match.replay"));
    let recorder = Recorder::create(&mut world, &path, &Default::default()).unwrap();
    run(&mut world, 5);
    recorder.finish().unwrap();
    assert!(matches!(Recorder::create(&mut world, &path, &Default::default()), Err(Error::Unwritable(_))));
    assert_eq!(Recording::open(&path).unwrap().last_tick(), Tick(5));
}

#[test]
fn a_state_from_elsewhere_becomes_a_keyframe() {
    let (mut world, elsewhere) = (yard(), states(120, flip(10, fall)));
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::Bodies)).unwrap();
    run(&mut world, 25);
    world.restore(&elsewhere[22]);
    run(&mut world, 8);
    world.restore(&elsewhere[110]);
    run(&mut world, 10);
    let bytes = recorder.finish().unwrap();
    assert_eq!(open(&bytes).survey().restores, [Tick(22), Tick(110)]);
    assert_plays(&bytes, &[&states(21, |_| ()), &elsewhere[22..=30], &elsewhere[110..]].concat());
    assert_verifies(&bytes);

    let mut playback = playback(&bytes);
    crate::assert_mentions(playback.seek(Tick(31)).unwrap_err(), &["no tick 31", "skipped"]);
    playback.seek(Tick(30)).unwrap();
    assert_eq!(playback.forward().unwrap().unwrap().tick(), Tick(110));
    assert_eq!(playback.backward().unwrap().unwrap().tick(), Tick(30));
}

#[test]
fn a_rollback_past_the_start_moves_the_start() {
    let (mut world, states) = (yard(), states(20, |_| ()));
    run(&mut world, 12);
    let recorder = Recorder::attach(&mut world, Vec::new(), &Options::default()).unwrap();
    world.restore(&states[7]);
    run(&mut world, 13);
    assert_eq!(recorder.finish().unwrap(), record(&states[7..], &Options::default()));
}

#[test]
fn a_rollback_past_what_is_written_is_reported_and_the_file_goes_on() {
    let (mut world, disk, other) = (yard(), Disk::with_room(usize::MAX), states(80, flip(3, fall)));
    let recorder = Recorder::attach(&mut world, disk.clone(), &Options::default().rollback_window(8)).unwrap();
    run(&mut world, 50);
    world.restore(&other[20]);
    crate::assert_mentions(recorder.status().unwrap_err(), &["back to tick 20", "up to tick 41"]);
    run(&mut world, 60);
    assert!(matches!(recorder.finish(), Err(Error::WentBack { .. })));
    assert_plays(&disk.bytes(), &[&states(41, |_| ()), &other[42..]].concat());
}

#[test]
fn a_ring_saves_its_last_seconds_as_often_as_asked() {
    let (mut world, states) = (yard(), states(400, |_| ()));
    let ring = Recorder::ring(&mut world, Duration::from_secs(2), &at(Detail::States));
    for (ticks, first) in [(10, 0), (259, 100), (1, 150)] {
        run(&mut world, ticks);
        let last = world.tick().0 as usize;
        assert!(ring.save(Vec::new()).unwrap() == record(&states[first..=last], &at(Detail::States)), "tick {last}");
    }
    assert!(matches!(ring.save(Disk::with_room(100)), Err(Error::Unwritable(_))));
    world.restore(&states[170]);
    run(&mut world, 30);
    ring.status().unwrap();
    assert_plays(&ring.save(Vec::new()).unwrap(), &states[100..=200]);
}

#[test]
fn memory_is_flat_however_long_the_match() {
    let held = |ticks: u64| {
        let mut world = yard();
        let mut recorders = None;
        let measured = allocation_counter::measure(|| {
            let ring = Recorder::ring(&mut world, Duration::from_secs(2), &Options::default());
            recorders = Some((ring, Recorder::attach(&mut world, io::sink(), &Options::default()).unwrap()));
            for tick in 0..ticks {
                let peak = [0.0, 1.0 + tick as f32 / 1e5, 0.0];
                let hull = Shape::hull([[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], peak]).unwrap();
                world.set_shape(samestep::ColliderId::new(BALL, 0), hull).unwrap();
                advance(&mut world);
            }
        });
        measured.bytes_current
    };
    let (short, long) = (held(900), held(9000));
    assert!(long < short + short / 20, "{short} bytes, and then {long}");
}

#[test]
fn geometry_is_stored_once() {
    let mut world = yard();
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::Hashes).keyframe_interval(5)).unwrap();
    let hills = Shape::heightfield(1.0, 65, (0..65 * 65).map(|cell| (cell * cell % 1009) as f32 / 999.0)).unwrap();
    for place in 0..20 {
        world.spawn(BodyDef::new(BodyKind::Static, hills.clone()).position([0.0, -9.0, 70.0 * place as f32])).unwrap();
        run(&mut world, 3);
    }
    let bytes = recorder.finish().unwrap();
    assert_eq!(open(&bytes).survey().shapes, 1);
    assert_plays(&bytes, &[world.save()]);
    assert_verifies(&bytes);
}

#[test]
fn a_writer_refuses_what_no_reader_could_take() {
    let states = states(3, |_| ());
    assert!(matches!(Writer::new(Vec::new(), &Options::default()).unwrap().finish(), Err(Error::Empty)));
    let disk = Disk::with_room(usize::MAX);
    let mut writer = Writer::new(disk.clone(), &Options::default()).unwrap();
    let with_bytes =
        |tick: usize, count| Frame::new(&states[tick]).game_data(GameData::default().with_bytes(vec![7; count]));
    writer.write(with_bytes(1, MAX_ITEMS)).unwrap();
    assert!(matches!(writer.write(Frame::new(&states[1])), Err(Error::WentBack { .. })));
    assert!(matches!(writer.write(with_bytes(2, MAX_ITEMS + 1)), Err(Error::TooLarge(Tick(2)))));
    assert!(matches!(writer.write(Frame::new(&states[3])), Err(Error::TooLarge(Tick(2)))));
    assert_eq!(open(&disk.bytes()).entry(Tick(1)).unwrap().game_data().bytes().len(), MAX_ITEMS);
}

#[test]
fn noted_queries_count_towards_the_next_tick_unless_it_is_ended_and_a_restore_takes_them_back() {
    let (mut world, ball) = (yard(), Shape::sphere(0.25).unwrap());
    let recorder = Recorder::attach(&mut world, Vec::new(), &at(Detail::Hashes)).unwrap();
    let ask = |world: &World, height: f32| {
        let probe = Probe::shape(&ball, [9.0, height, 0.0]).along([0.0, -2.0, 0.0], 10.0);
        recorder.note_query(probe, world.query().closest(probe).unwrap());
    };
    let start = world.save();
    ask(&world, 1.0);
    run(&mut world, 1);
    ask(&world, 2.0);
    world.restore(&start);
    ask(&world, 3.0);
    run(&mut world, 1);
    ask(&world, 40.0);
    recorder.end_tick(&world);
    run(&mut world, 1);

    let mut recording = Recording::from_bytes(recorder.finish().unwrap()).unwrap();
    let [before, entry, after] = [0, 1, 2].map(|tick| recording.entry(Tick(tick)).unwrap());
    let ([], [near, far], []) = (before.queries(), entry.queries(), after.queries()) else { panic!("{entry:?}") };
    let hit = near.hit.unwrap();
    assert!((hit.distance - 2.75).abs() < 1e-3 && hit.collider.body() == FLOOR && far.hit.is_none());
    assert_eq!((near.direction, near.range, near.shape().unwrap().unwrap().view()), (-Vec3::Y, 10.0, ball.view()));
}

//! What recording and seeking cost in a typical match: 300 bodies in a walled yard, with twenty of them thrown at every
//! tenth tick. It takes about four minutes, since it simulates an hour.
//!
//! Times are in steps of that match as well as in microseconds. What is compared is run in turn, and counts at its best.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use cpu_time::ThreadTime;
use samestep::math::Random;
use samestep::{BodyDef, BodyId, BodyKind, Shape, Snapshot, Tick, World};
use samestep_replay::recording::{Detail, Options, Playback, Recorder, Recording};

const MINUTE: u64 = 3600;
const BODIES: u32 = 300;
const ROUNDS: usize = 15;
const LEVELS: [Detail; 3] = [Detail::Hashes, Detail::Bodies, Detail::States];

fn one_thread() -> samestep_replay::PlayOptions {
    samestep_replay::PlayOptions::default().threads(1)
}

fn arena() -> World {
    let (mut world, mut random) = (one_thread().empty_world(Default::default()).unwrap(), Random::new(1));
    let mut slab = |size: [f32; 3], place: [f32; 3]| {
        world.spawn(BodyDef::new(BodyKind::Static, Shape::cuboid(size).unwrap()).position(place)).unwrap()
    };
    slab([40.0, 1.0, 40.0], [0.0, -0.5, 0.0]);
    for out in [-15.5, 15.5] {
        slab([1.0, 10.0, 32.0], [out, 5.0, 0.0]);
        slab([32.0, 10.0, 1.0], [0.0, 5.0, out]);
    }
    let shapes = [Shape::cuboid([1.0; 3]), Shape::sphere(0.5), Shape::capsule(0.3, 1.6)].map(Result::unwrap);
    for (key, shape) in (0..BODIES).zip(shapes.iter().cycle()) {
        let [x, z] = [key % 10, key / 10 % 10].map(|column| (column as f32 - 4.5) * 2.5 + random.range(-0.15..0.15));
        let place = [x, 1.0 + (key / 100) as f32 * 1.8, z];
        world.spawn(BodyDef::new(BodyKind::Dynamic, shape.clone()).position(place).key(key.into())).unwrap();
    }
    world
}

fn play(world: &mut World, ticks: u64) {
    for _ in 0..ticks {
        let mut random = Random::new(world.tick().0);
        for _ in 0..if world.tick().0.is_multiple_of(10) { BODIES / 15 } else { 0 } {
            let body = BodyId::from_key(random.range(0..BODIES).into());
            world.set_velocity(body, [random.range(-4.0..4.0), 3.0, random.range(-4.0..4.0)]).unwrap();
        }
        world.step().unwrap();
    }
}

/// In microseconds of this thread's processor time, which other programs disturb less than they do the clock.
fn time(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

/// The least that each of `N` measurements gives, taken in turn.
fn best<const N: usize>(mut measure: impl FnMut(usize) -> f64) -> [f64; N] {
    let rounds: Vec<[f64; N]> = (0..ROUNDS).map(|_| std::array::from_fn(&mut measure)).collect();
    std::array::from_fn(|index| rounds.iter().map(|round| round[index]).min_by(f64::total_cmp).unwrap())
}

/// The time of a tick over one period of keyframes, once a recorder's window has filled.
fn tick_time(start: &Snapshot, detail: Option<Detail>, path: &Path) -> f64 {
    let mut world = arena();
    world.restore(start);
    let attach = |detail| Recorder::attach(&mut world, File::create(path).unwrap(), &Options::default().detail(detail));
    let _recorder = detail.map(attach).transpose().unwrap();
    play(&mut world, 40);
    time(|| play(&mut world, 180)) / 180.0
}

fn open(path: &Path) -> Playback {
    Playback::new(Recording::open(path).unwrap(), &one_thread()).unwrap()
}

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let [scratch, minute, hour] = ["scratch", "minute", "hour"].map(|name| folder.path().join(name));
    let mut world = arena();
    let mut attach = |path: &Path, detail| {
        Recorder::attach(&mut world, File::create(path).unwrap(), &Options::default().detail(detail)).unwrap()
    };
    let ten_minutes = LEVELS.map(|detail| attach(&folder.path().join(detail.name()), detail));
    let [short, long] = [&minute, &hour].map(|path| attach(path, Detail::Bodies));

    play(&mut world, MINUTE);
    short.finish().unwrap();
    let [step, recorded @ ..] =
        best::<4>(|index| tick_time(world.state(), index.checked_sub(1).map(|level| LEVELS[level]), &scratch));
    println!("a step takes {step:.0} µs, with {} bodies awake", world.awake_bodies().count());

    play(&mut world, 9 * MINUTE);
    for ((detail, recorder), recorded) in LEVELS.into_iter().zip(ten_minutes).zip(recorded) {
        let megabytes = recorder.finish().unwrap().metadata()?.len() as f64 / 1e6;
        println!(
            "{:8} adds {:5.1} µs to a step, and ten minutes take {megabytes:.1} MB",
            detail.name(),
            recorded - step
        );
    }

    play(&mut world, 50 * MINUTE);
    long.finish().unwrap();
    println!("an hour at the default level takes {:.0} MB", fs::metadata(&hour)?.len() as f64 / 1e6);

    // Both end on a keyframe, so the tick before is the furthest from one.
    for (short_of_end, what) in [(0, "the last tick"), (1, "the tick before it")] {
        let seek = |index: usize| {
            let mut playback = open([&minute, &hour][index]);
            let last = playback.recording().last_tick();
            playback.seek(Tick(last.0 - short_of_end)).unwrap();
        };
        for (index, time) in best::<2>(|index| time(|| seek(index))).into_iter().enumerate() {
            let (length, megabytes) =
                (["a minute", "an hour"][index], allocation_counter::measure(|| seek(index)).bytes_max as f64 / 1e6);
            println!(
                "opening {length} and seeking to {what}: {time:.0} µs, {:.1} steps, {megabytes:.2} MB",
                time / step
            );
        }
    }

    let [backwards] = best::<1>(|_| {
        let mut playback = open(&minute);
        playback.seek(Tick(MINUTE)).unwrap();
        time(|| (0..180).for_each(|_| _ = playback.backward().unwrap())) / 180.0
    });
    println!("a tick backwards: {backwards:.0} µs, {:.2} steps", backwards / step);
    Ok(())
}

//! What the C interface adds to a step of the arena workload, on one thread.
//!
//! ```sh
//! benches/workloads target/scenes arena
//! cargo bench --package samestep-c --bench arena -- "$PWD/target/scenes/arena.json"
//! ```
//!
//! A bare world only takes the kicks and steps. A host does that through the exported functions, and then copies out
//! the poses of all that moved, and the events. They take turns, and each tick counts at its best of several rounds.

#![expect(unsafe_code, reason = "it calls the library as a host does")]

use std::error::Error;
use std::ffi::{CString, c_char, c_void};
use std::time::{Duration, Instant};
use std::{env, fs, ptr};

use samestep::BodyId;
use samestep_c as _;
use samestep_replay::{PlayOptions, Scene};
use serde_json::Value;

const ROUNDS: usize = 15;
/// A runner keeps the processor's caches for this many ticks, as a game does.
const TURN: usize = 20;
const CAPACITY: usize = 4096;
const SST_BODIES_MOVED: u32 = 1;

type Handle = *mut c_void;
type SstPose = [u64; 6];
type SstEvent = [u64; 17];

#[derive(Clone, Copy)]
#[repr(C)]
struct SstVec3(f32, f32, f32);

unsafe extern "C" {
    fn sst_scene_read(path: *const c_char, scene: *mut Handle) -> u32;
    fn sst_scene_start(scene: Handle, world: *mut Handle) -> u32;
    fn sst_scene_free(scene: Handle) -> u32;
    fn sst_set_velocity(world: Handle, body: u64, velocity: SstVec3) -> u32;
    fn sst_step(world: Handle) -> u32;
    fn sst_poses(view: Handle, which: u32, to: *mut SstPose, stride: usize, capacity: usize, count: *mut usize) -> u32;
    fn sst_events(view: Handle, to: *mut SstEvent, stride: usize, capacity: usize, count: *mut usize) -> u32;
    fn sst_checksum(view: Handle, checksum: *mut u64) -> u32;
    fn sst_world_free(world: Handle) -> u32;
}

/// Calls one of those, which must succeed.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: it is declared as in the header, each handle is live, and each buffer has its capacity.
        assert_eq!(unsafe { $function($($argument),*) }, 0, stringify!($function))
    };
}

type Kicks = Vec<(u64, SstVec3)>;

/// For each tick, the bodies that are thrown and their velocities.
fn kicks(path: &str, scene: &Scene) -> Result<Vec<Kicks>, Box<dyn Error>> {
    let file: Value = serde_json::from_str(&fs::read_to_string(path)?)?;
    let mut kicks = vec![Kicks::new(); scene.steps() as usize];
    for kick in file["action"].as_array().into_iter().flatten() {
        let body = scene.names().iter().position(|name| kick["body"] == **name).ok_or("a kick names no body")?;
        let (tick, [x, y, z]): (usize, [f32; 3]) =
            (serde_json::from_value(kick["tick"].clone())?, serde_json::from_value(kick["velocity"].clone())?);
        kicks[tick].push((body as u64, SstVec3(x, y, z)));
    }
    Ok(kicks)
}

fn time(best: &mut Duration, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *best = start.elapsed().min(*best);
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let path = path.ok_or("give the path of the arena.json that benches/workloads writes")?;
    let (scene, text) = (Scene::read(&path)?, CString::new(path.as_str())?);
    let kicks = kicks(&path, &scene)?;
    let (mut poses, mut events, mut count) = (vec![SstPose::default(); CAPACITY], vec![[0; 17]; CAPACITY], 0);
    let mut best = vec![[Duration::MAX; 3]; kicks.len()];

    let mut level = ptr::null_mut();
    call!(sst_scene_read(text.as_ptr(), &mut level));
    for _ in 0..ROUNDS {
        let (mut bare, mut world) = (scene.start(&PlayOptions::default().threads(1))?, ptr::null_mut());
        call!(sst_scene_start(level, &mut world));
        for (best, kicks) in best.chunks_mut(TURN).zip(kicks.chunks(TURN)) {
            for ([best, ..], kicks) in best.iter_mut().zip(kicks) {
                time(best, || {
                    for &(body, SstVec3(x, y, z)) in kicks {
                        bare.set_velocity(BodyId::from_key(body), [x, y, z]).expect("a kick is in range");
                    }
                    bare.step().expect("the thread's mode is strict");
                });
            }
            for ([_, stepping, reading], kicks) in best.iter_mut().zip(kicks) {
                time(stepping, || {
                    for &(body, velocity) in kicks {
                        call!(sst_set_velocity(world, body, velocity));
                    }
                    call!(sst_step(world));
                });
                time(reading, || {
                    let (poses, events) = (poses.as_mut_ptr(), events.as_mut_ptr());
                    call!(sst_poses(world, SST_BODIES_MOVED, poses, size_of::<SstPose>(), CAPACITY, &mut count));
                    call!(sst_events(world, events, size_of::<SstEvent>(), CAPACITY, &mut count));
                });
            }
        }
        let mut checksum = 0;
        call!(sst_checksum(world, &mut checksum));
        assert_eq!(checksum, bare.state().checksum(), "the runs differ");
        call!(sst_world_free(world));
    }
    call!(sst_scene_free(level));

    let [bare, stepping, reading] =
        [0, 1, 2].map(|part| best.iter().map(|times| times[part].as_secs_f64()).sum::<f64>() * 1e6 / best.len() as f64);
    println!("a step takes {bare:.1} µs, and {stepping:.1} µs through C; its poses and events take {reading:.1} µs");
    println!("in all, the interface adds {:.1}%", 100.0 * (stepping + reading - bare) / bare);
    Ok(())
}

//! On a thread whose floating-point mode a host library has changed, the engine refuses or gives the same bits.
//!
//! These tests really write the processor's control register, with the C interface's code. `.ci/platforms` also runs them
//! on emulated ARM.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

#[path = "../../bindings/c/src/boundary/float_mode.rs"]
#[allow(unsafe_code, reason = "safe Rust cannot change the mode")]
mod register;

use std::hint::black_box;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use register::FloatMode;
use samestep::math::{Position, Vec3};
use samestep::{BodyDef, BodyKind, Error, Executor, SelftestError, Settings, Shape, Snapshot, World};
use samestep_replay::{Cause, PlayOptions, Scene};

const ROUNDS: &str = "does not round to nearest";
const FLUSHES: &str = "flushes subnormal numbers to zero";

#[derive(Clone, Copy)]
struct Mode {
    name: &'static str,
    /// What it sets in the control register.
    bits: u32,
    /// What the error must say.
    fault: &'static str,
}

#[cfg(target_arch = "x86_64")]
const MODES: &[Mode] = &[
    Mode { name: "downward", bits: 1 << 13, fault: ROUNDS },
    Mode { name: "upward", bits: 2 << 13, fault: ROUNDS },
    Mode { name: "toward zero", bits: 3 << 13, fault: ROUNDS },
    Mode { name: "flush to zero", bits: 1 << 15, fault: FLUSHES },
    Mode { name: "denormals are zero", bits: 1 << 6, fault: FLUSHES },
];

/// One bit flushes both inputs and outputs.
#[cfg(target_arch = "aarch64")]
const MODES: &[Mode] = &[
    Mode { name: "upward", bits: 1 << 22, fault: ROUNDS },
    Mode { name: "downward", bits: 2 << 22, fault: ROUNDS },
    Mode { name: "toward zero", bits: 3 << 22, fault: ROUNDS },
    Mode { name: "flush to zero", bits: 1 << 24, fault: FLUSHES },
];

impl Mode {
    fn during<T>(self, mut work: impl FnMut() -> T) -> T {
        // Behind an opaque call, none of the work can be moved out from between the two changes.
        let work: &mut dyn FnMut() -> T = black_box(&mut work);
        FloatMode(self.bits).replace();
        let result = work();
        assert_eq!(FloatMode::STRICT.replace().unwrap().0, self.bits);
        result
    }
}

#[track_caller]
fn assert_refused<T>(mut call: impl FnMut() -> Result<T, Error>) {
    for mode in MODES {
        let error = mode.during(&mut call).err();
        let is_named = matches!(error, Some(Error::FloatMode { fault, .. }) if fault == mode.fault);
        assert!(is_named, "{}: {error:?}", mode.name);
    }
}

#[test]
fn game_code_can_ask() {
    assert_refused(samestep::check_float_mode);
    assert_eq!(samestep::check_float_mode(), Ok(()));
}

#[test]
fn steps_and_commands_are_refused_and_change_nothing() {
    let (mut world, mut undisturbed) = (World::new(), World::new());
    let ball = BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.3).unwrap());
    let id = world.spawn(ball.clone()).unwrap();
    undisturbed.restore(&world.save());

    assert_refused(|| world.step());
    assert_refused(|| world.spawn(ball.clone()));
    assert_refused(|| world.apply_impulse(id, Vec3::X));
    assert_eq!(world.hash(), undisturbed.hash());

    world.step().unwrap();
    undisturbed.step().unwrap();
    assert_eq!(world.hash(), undisturbed.hash());
}

#[test]
fn making_shapes_and_worlds_is_refused() {
    let corner = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    assert_refused(|| Shape::sphere(0.3));
    assert_refused(|| Shape::capsule(0.3, 1.8));
    assert_refused(|| Shape::cuboid([0.3; 3]));
    assert_refused(|| Shape::hull(corner));
    assert_refused(|| Shape::mesh(corner, [[0, 1, 2]]));
    assert_refused(|| World::with_settings(Settings::default()));
}

#[test]
fn loading_is_refused() {
    let bytes = World::new().save().to_bytes();
    assert_refused(|| Snapshot::from_bytes(&bytes));
    assert_refused(|| {
        Scene::from_toml("steps = 1").map_err(|error| match error.cause() {
            Cause::Refused(cause) => cause.clone(),
            _ => panic!("{error}"),
        })
    });
}

#[test]
fn the_selftest_blames_the_mode() {
    assert_refused(|| {
        samestep::selftest().map_err(|error| match error {
            SelftestError::Refused(cause) => cause,
            _ => panic!("{error}"),
        })
    });
}

#[test]
fn what_cannot_refuse_gives_the_same_bits() {
    let scene = golden("shapes");
    let mut world = scene.start(&PlayOptions::default()).unwrap();
    (0..60).for_each(|_| scene.advance(&mut world).unwrap());
    let results = || {
        let position = Position::from(black_box([0.1, -0.7, 1e-310]));
        let digests: Vec<_> = world.bodies().map(|body| body.hash()).collect();
        (position, position.to_array(), world.hash(), digests, world.save().to_bytes())
    };
    for mode in MODES {
        assert!(mode.during(results) == results(), "{}", mode.name);
    }
}

/// A job system whose first few threads are in a wrong mode.
struct Tainted {
    mode: Mode,
    tainted: usize,
    tasks_run: AtomicUsize,
}

impl Executor for Tainted {
    fn threads(&self) -> usize {
        3
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        std::thread::scope(|scope| {
            for index in 0..tasks {
                scope.spawn(move || if index < self.tainted { self.mode.during(|| task(index)) } else { task(index) });
            }
        });
        self.tasks_run.fetch_add(tasks, Ordering::Relaxed);
    }
}

#[test]
fn workers_in_a_wrong_mode_change_no_bit() {
    let scene = golden("crowd");
    let hash_with = |prepare: &dyn Fn(&mut World)| {
        let mut world = scene.start(&PlayOptions::default().threads(1)).unwrap();
        prepare(&mut world);
        (0..4).for_each(|_| scene.advance(&mut world).unwrap());
        world.hash()
    };
    let want = hash_with(&|_| ());
    for &mode in MODES {
        for tainted in [1, 3] {
            let executor = Arc::new(Tainted { mode, tainted, tasks_run: AtomicUsize::new(0) });
            let got = hash_with(&|world| world.set_executor(executor.clone()));
            assert_eq!(got, want, "{} on {tainted} threads", mode.name);
            assert!(executor.tasks_run.load(Ordering::Relaxed) > 0);
        }
    }
}

fn golden(name: &str) -> Scene {
    Scene::read(format!("{}/../golden/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

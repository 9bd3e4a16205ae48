//! Counts and times of a step's work, for profiling.

use std::time::{Duration, Instant};

/// How much work a step did. Unlike the state, this may differ between machines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The bodies that the step moved or checked.
    pub awake_bodies: usize,
    /// The further awake bodies whose results it [took from an earlier run](crate::Resimulation) of the same tick. The
    /// other counts leave those out.
    pub reused_bodies: usize,
    /// The pairs of bodies that the broad phase proposed.
    pub pairs: usize,
    /// The manifolds that the solver was given.
    pub contacts: usize,
    /// The joints that it was given.
    pub joints: usize,
    /// Those of them that carry so much more than their own bodies that their trees were solved exactly.
    pub braced_joints: usize,
    /// The manifolds and joints that found no free colour, and were solved one by one.
    pub overflow: usize,
    /// The bodies whose paths were swept again after the solve.
    pub swept_bodies: usize,
    /// How the work was split for threads, for the tests of that.
    #[doc(hidden)]
    pub tasks: Tasks,
}

/// Into how many tasks each threaded stage of a step was split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Tasks {
    /// Finding each body's box, and the sleepers that it touches.
    pub bounds: usize,
    /// Finding pairs of awake bodies.
    pub broad_phase: usize,
    /// Finding contacts.
    pub narrow_phase: usize,
    /// Solving contacts and moving bodies.
    pub solver: usize,
}

/// How long each stage of a step took, in their order.
#[derive(Default)]
pub(super) struct Times(pub Vec<(&'static str, Duration)>);

pub(super) struct Watch<'a> {
    times: &'a mut Times,
    last: Option<Instant>,
}

impl Times {
    pub fn start(&mut self) -> Watch<'_> {
        self.0.clear();
        Watch { times: self, last: now() }
    }
}

impl Watch<'_> {
    #[inline(always)]
    pub fn time<R>(&mut self, stage: &'static str, work: impl FnOnce() -> R) -> R {
        let (result, end) = (work(), now());
        let start = std::mem::replace(&mut self.last, end);
        self.times.0.push((stage, end.zip(start).map_or(Duration::ZERO, |(end, start)| end - start)));
        result
    }
}

/// Bare WebAssembly has no clock.
fn now() -> Option<Instant> {
    cfg!(not(all(target_family = "wasm", target_os = "unknown"))).then(Instant::now)
}

//! Counts of a step's work, for profiling.

/// How much work a step did. Unlike the state, this may differ between machines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The bodies that the step moved or checked.
    pub awake_bodies: usize,
    /// The pairs of bodies that the broad phase proposed.
    pub pairs: usize,
    /// The manifolds that the solver was given.
    pub contacts: usize,
    /// Those of them that found no free colour, and were solved one by one.
    pub overflow: usize,
    /// How the work was split for threads.
    pub tasks: Tasks,
}

/// Into how many tasks each threaded stage of a step was split.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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

//! The world: a state, and the scratch and threads with which it is stepped.

mod audience;
mod catalogue;
mod edit;
mod methods;
mod resimulation;
mod stats;
mod step;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use audience::Observer;
pub use resimulation::Resimulation;
pub use stats::Stats;
use stats::Times;

use crate::character::Buffers;
use crate::dynamics::Solver;
use crate::error::check_range;
use crate::parallel::Crew;
use crate::{
    Body, BodyId, Character, Collider, ColliderId, Digest, Error, Event, Executor, Joint, JointId, Query, Settings,
    SimdLevel, Snapshot, SoftBody, Tick, Vehicle, limits,
};

/// A simulation. Equal states and equal commands give equal bits, on any platform, vector level and thread count.
///
/// A method that returns an error has changed nothing.
///
/// ```
/// use samestep::{BodyDef, BodyKind, Shape, World};
///
/// let mut world = World::new();
/// let ball = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?))?;
/// let mut copy = World::from(world.save());
/// for _ in 0..60 {
///     world.step()?;
///     copy.step()?;
/// }
/// assert!((world.body(ball)?.velocity().y + 9.81).abs() < 1e-3);
/// assert_eq!(copy.hash(), world.hash());
/// # Ok::<(), samestep::Error>(())
/// ```
pub struct World {
    state: Snapshot,
    /// Nothing from here on can change a result, so none of it is saved or restored.
    workshop: step::Workshop,
    precedents: resimulation::Precedents,
    catalogue: catalogue::Catalogue,
    character_buffers: Buffers,
    crew: Crew,
    stats: Stats,
    times: Times,
    audience: audience::Audience,
}

impl World {
    /// An empty world with the default settings, on the widest vector level and on all cores.
    pub fn new() -> Self {
        Self {
            state: Snapshot::empty(Settings::default()),
            workshop: step::Workshop::new(),
            precedents: resimulation::Precedents::new(),
            catalogue: catalogue::Catalogue::default(),
            character_buffers: Buffers::default(),
            crew: Crew::all_cores(),
            stats: Stats::default(),
            times: Times::default(),
            audience: audience::Audience::default(),
        }
    }

    /// An empty world with these settings.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a setting outside its limits.
    pub fn with_settings(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self { state: Snapshot::empty(settings.gravity(settings.gravity.flushed())), ..Self::new() })
    }

    /// The whole state. This copies a few pointers, however large the world is.
    #[must_use]
    pub fn save(&self) -> Snapshot {
        self.state.clone()
    }

    /// Returns to a saved state, of this world or of another. This too copies a few pointers.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(snapshot);
        self.note_restore();
    }

    /// The state as it is now, through which all of it can be read without saving it.
    pub fn state(&self) -> &Snapshot {
        &self.state
    }

    /// A hash of all of the state. See [`Snapshot::hash`].
    pub fn hash(&self) -> Digest {
        self.state.hash()
    }

    /// How many steps the world has taken.
    pub fn tick(&self) -> Tick {
        self.state.tick()
    }

    /// The world's settings.
    pub fn settings(&self) -> &Settings {
        self.state.settings()
    }

    /// The events of the last step. See [`Snapshot::events`].
    pub fn events(&self) -> &[Event] {
        self.state.events()
    }

    /// The body with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned.
    pub fn body(&self, id: BodyId) -> Result<Body<'_>, Error> {
        self.state.body(id)
    }

    /// Every body, in id order.
    pub fn bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.state.bodies()
    }

    /// The bodies that are awake or edited, in id order. See [`Snapshot::awake_bodies`].
    pub fn awake_bodies(&self) -> impl Iterator<Item = Body<'_>> {
        self.state.awake_bodies()
    }

    /// The collider with this id.
    ///
    /// # Errors
    /// As for [`Snapshot::collider`].
    pub fn collider(&self, id: ColliderId) -> Result<Collider<'_>, Error> {
        self.state.collider(id)
    }

    /// The character with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchBody`] if it was removed or never spawned, and [`Error::NotACharacter`] for another kind of body.
    pub fn character(&self, id: BodyId) -> Result<Character<'_>, Error> {
        self.state.character(id)
    }

    /// The vehicle whose chassis has this id.
    ///
    /// # Errors
    /// As for [`Snapshot::vehicle`].
    pub fn vehicle(&self, id: BodyId) -> Result<Vehicle<'_>, Error> {
        self.state.vehicle(id)
    }

    /// The soft body with this id.
    ///
    /// # Errors
    /// As for [`Snapshot::soft_body`].
    pub fn soft_body(&self, id: BodyId) -> Result<SoftBody<'_>, Error> {
        self.state.soft_body(id)
    }

    /// The joint with this id.
    ///
    /// # Errors
    /// [`Error::NoSuchJoint`] if it was never added, or if it or one of its bodies was removed.
    pub fn joint(&self, id: JointId) -> Result<Joint<'_>, Error> {
        self.state.joint(id)
    }

    /// Every joint, in id order.
    pub fn joints(&self) -> impl Iterator<Item = Joint<'_>> {
        self.state.joints()
    }

    /// Asks what is where, as of the last command. See [`Query`].
    #[inline]
    pub fn query(&self) -> Query<'_> {
        self.state.query().with_crew(&self.crew)
    }

    /// How much work the last step did. It is no part of the state.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// How long each stage of the last step took, in their order. Re-simulating may repeat some. All are zero on
    /// WebAssembly, which has no clock. The names, such as `"narrow_phase"`, may change from one version to the next.
    pub fn stage_times(&self) -> &[(&'static str, Duration)] {
        &self.times.0
    }

    /// The vector instructions in use.
    pub fn simd(&self) -> SimdLevel {
        self.workshop.solver.level()
    }

    /// Chooses the vector instructions.
    ///
    /// # Errors
    /// [`Error::SimdUnavailable`] if this processor lacks them.
    pub fn set_simd(&mut self, level: SimdLevel) -> Result<(), Error> {
        (self.workshop.solver, self.precedents.workshop.solver) = (Solver::new(level)?, Solver::new(level)?);
        Ok(())
    }

    /// The most threads that a step uses, counting the caller's. A small world uses only the caller's.
    pub fn threads(&self) -> usize {
        self.crew.threads()
    }

    /// Gives the world a pool of its own, so that a step uses up to `threads` threads, counting the caller's.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless there are from 1 to 256, and [`Error::Threads`] if they cannot be started.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), Error> {
        check_range("the number of threads", threads as f64, limits::THREADS)?;
        self.crew = Crew::with_threads(threads)?;
        Ok(())
    }

    /// Runs the world's parallel work on a game's own job system.
    pub fn set_executor(&mut self, executor: Arc<dyn Executor>) {
        self.crew = Crew::with_executor(executor);
    }
}

/// A world that goes on from a state, on the widest vector level and on all cores.
impl From<Snapshot> for World {
    fn from(state: Snapshot) -> Self {
        let mut world = Self::new();
        world.restore(&state);
        world
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("World").field("state", &self.state).field("simd", &self.simd()).finish_non_exhaustive()
    }
}

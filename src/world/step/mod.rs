//! A step: a function from one state to the next, in stages that each have a file.

mod apply_edits;
mod bounds;
mod broad_phase;
mod catch;
mod characters;
mod earlier;
mod events;
mod grounds;
mod hook;
mod joints;
mod narrow_phase;
mod ride;
mod seams;
mod sensors;
mod settle;
mod shadows;
mod sleep;
mod soft;
mod solve;
mod splice;
mod strain;
mod surround;
mod sweep;
mod trail;
mod underlay;
mod vehicles;
mod wake;
mod water;

use std::sync::Arc;

pub(super) use self::trail::{Track, Trail};
use super::stats::Watch;
use super::{Stats, Times, World};
use crate::body::{Definition, Motion, Path};
use crate::broad_phase::Bounds;
use crate::dynamics::{Contact, Forest, Found, Load, Side, Solver};
use crate::joint::JointDefinition;
use crate::math::Position;
use crate::parallel::Crew;
use crate::settings::Timing;
use crate::state::{Awake, Joints, Pool, Relations, Resting};
use crate::{BodyId, ContactRules, Error, HookedContact, SimdLevel, Snapshot, float_mode};

pub(super) type Hook<'a> = &'a mut dyn FnMut(&HookedContact, &mut ContactRules);

impl World {
    /// Advances the world by one tick.
    ///
    /// # Errors
    /// [`Error::FloatMode`] if another library has changed the calling thread's floating-point mode, and
    /// [`Error::Resimulation`].
    pub fn step(&mut self) -> Result<(), Error> {
        self.advance(None)
    }

    /// Advances the world by one tick, and lets `hook` change or drop each contact of a
    /// [hooked](crate::ColliderDef::hooked) collider. It is called on this thread, in the order of the colliders' ids.
    ///
    /// Peers' hooks must give equal answers, so a hook may use only what is rolled back with the world.
    ///
    /// ```
    /// # let mut world = samestep::World::new();
    /// world.step_with(|contact, rules| rules.is_solid = contact.speed < 20.0)?; // fast things break through
    /// # Ok::<(), samestep::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::step`], and [`Error::OutOfRange`] if an answer is outside its limits.
    pub fn step_with(&mut self, mut hook: impl FnMut(&HookedContact, &mut ContactRules)) -> Result<(), Error> {
        let before = self.save();
        self.advance(Some(&mut hook)).inspect_err(|_| self.restore(&before))
    }

    fn advance(&mut self, hook: Option<Hook<'_>>) -> Result<(), Error> {
        float_mode::check()?;
        let Self { state, workshop, precedents, crew, stats, times, .. } = self;
        precedents.step(state, hook, workshop, &mut Means { crew, stats, watch: Times::start(times) })?;
        self.note_step();
        Ok(())
    }
}

/// The threads of a step, and where it reports its work.
pub(super) struct Means<'a> {
    pub crew: &'a Crew,
    pub stats: &'a mut Stats,
    pub watch: Watch<'a>,
}

/// All that a step needs beside the state. None of it can change a result.
pub(super) struct Workshop {
    pub pool: Pool,
    pub solver: Solver,
    scratch: Scratch,
}

impl Workshop {
    pub fn new() -> Self {
        let solver = Solver::new(SimdLevel::widest()).expect("the widest level is available");
        Self { pool: Pool::default(), solver, scratch: Scratch::default() }
    }

    /// Simulates all of a state for one tick. If it is given a `trail`, it leaves there who may have met whom.
    /// Rules for pairs expire in the caller, since a part of a world that is simulated again shares them.
    pub fn step(
        &mut self,
        state: &mut Snapshot,
        hook: Option<Hook<'_>>,
        Means { crew, stats, watch }: &mut Means<'_>,
        mut trail: Option<&mut Trail>,
    ) -> Result<(), Error> {
        let mut next = self.pool.take();
        let mut step = Step {
            timing: state.settings.timing(),
            last: &state.awake,
            awake: Arc::make_mut(&mut next),
            definitions: &mut state.definitions,
            joint_definitions: &mut state.joint_definitions,
            resting: &mut state.resting,
            joints: &mut state.joints,
            relations: &mut state.relations,
            scratch: &mut self.scratch,
            crew,
            stats,
        };

        watch.time("apply_edits", || step.apply_edits(&mut state.edits));
        watch.time("bounds", || step.find_bounds());
        watch.time("wake", || step.wake());
        watch.time("characters", || step.move_characters());
        watch.time("joints", || step.rig_joints());
        watch.time("broad_phase", || step.broad_phase());
        watch.time("narrow_phase", || step.narrow_phase());
        watch.time("grounds", || step.free_grounds());
        watch.time("seams", || step.drop_seams());
        watch.time("hook", || hook.map_or(Ok(()), |hook| step.ask(hook)))?;
        watch.time("shadows", || step.drop_shadowed());
        watch.time("vehicles", || step.find_treads());
        watch.time("underlay", || step.pin_light_grounds());
        watch.time("water", || step.immerse());
        watch.time("surround", || step.surround_soft_bodies());
        watch.time("solve", || step.solve(&mut self.solver));
        watch.time("strain", || step.check_strain());
        watch.time("sweep", || step.sweep());
        watch.time("ride", || step.ride());
        watch.time("settle", || step.settle_soft_bodies());
        watch.time("sensors", || step.sense());
        watch.time("events", || step.report_touches());
        watch.time("trail", || trail.as_deref_mut().map(|trail| step.leave_tracks(trail)));
        watch.time("sleep", || step.sleep());

        step.awake.finish();
        trail.into_iter().for_each(|trail| trail.close(&self.scratch.upset));
        self.pool.watch(&next);
        state.awake = next;
        state.tick.0 += 1;
        Ok(())
    }
}

/// What the stages work on. An awake body's *slot* is its place in `awake.bodies` and in the arrays beside it.
struct Step<'a> {
    timing: Timing,
    last: &'a Awake,
    awake: &'a mut Awake,
    definitions: &'a mut Arc<Vec<Arc<Definition>>>,
    joint_definitions: &'a mut Arc<Vec<Arc<JointDefinition>>>,
    resting: &'a mut Arc<Resting>,
    joints: &'a mut Arc<Joints>,
    relations: &'a mut Arc<Relations>,
    scratch: &'a mut Scratch,
    crew: &'a Crew,
    stats: &'a mut Stats,
}

/// Buffers that are kept only to spare allocating them. Each is overwritten before it is read, but for `rigging`, which
/// holds for as long as the very lists that it was made from.
#[derive(Default)]
struct Scratch {
    /// For each slot: the way that it goes if nothing touches it, the box round that, and the way that it went.
    free_paths: Vec<Path>,
    bounds: Vec<Bounds>,
    paths: Vec<Path>,
    /// What the commands left for this step, each sorted by id. The centres are those before an edit.
    loads: Vec<(BodyId, Load)>,
    reshaped: Vec<BodyId>,
    former_centres: Vec<(BodyId, Position)>,
    /// The contacts of the islands that woke in this step.
    revived: Vec<Contact>,
    /// The links and tunings of the awake contacts. The contacts themselves are in the new state.
    found: Found,
    eventful: Vec<u32>,
    /// See [`Trail::upset`].
    upset: Vec<BodyId>,
    /// For each slot, the seconds after which something has stopped it.
    blocked: Vec<f32>,
    /// For each slot, the share of the tick before its first swept impact, or zero. Empty if there is none at all.
    moments: Vec<f32>,
    probes: Vec<wake::Probe>,
    characters: characters::Characters,
    rigging: joints::Rigging,
    partners: broad_phase::Partners,
    harvests: Vec<narrow_phase::Harvest>,
    seams: seams::Seams,
    vehicles: vehicles::Vehicles,
    supports: underlay::Supports,
    waters: water::Waters,
    softs: soft::Softs,
    sweeps: sweep::Sweeps,
    sensors: sensors::Sensors,
    rings: Forest,
    islands: sleep::Islands,
}

impl Scratch {
    /// Each slot with each other that acts on it by anything but a contact or a joint.
    fn edges(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        [&self.characters.edges, &self.vehicles.edges, &self.waters.edges, &self.softs.edges]
            .into_iter()
            .flatten()
            .copied()
    }
}

/// The awake bodies, for the stages that only read them.
#[derive(Clone, Copy)]
struct Slots<'a> {
    definitions: &'a [Arc<Definition>],
    bodies: &'a [Motion],
    paths: &'a [Path],
    bounds: &'a [Bounds],
}

impl<'a> Slots<'a> {
    fn new(definitions: &'a [Arc<Definition>], bodies: &'a [Motion], paths: &'a [Path], bounds: &'a [Bounds]) -> Self {
        Self { definitions, bodies, paths, bounds }
    }

    #[inline(always)]
    fn side(&self, slot: usize) -> Side<'a> {
        let (definition, motion) = (&self.definitions[slot], &self.bodies[slot]);
        Side { definition, motion, path: &self.paths[slot], bounds: &self.bounds[slot], slot: Some(slot as u32) }
    }

    /// A body that is awake or rests.
    fn find(&self, id: BodyId, resting: &'a Resting) -> Option<Side<'a>> {
        let slot = self.bodies.binary_search_by_key(&id, |motion| motion.id);
        slot.ok().map(|slot| self.side(slot)).or_else(|| Some(resting.get(id)?.side()))
    }
}

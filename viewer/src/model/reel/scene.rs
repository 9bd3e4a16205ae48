//! Goes to any tick of a scene, a step at a time, from the nearest state that was kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use samestep::{BodyId, Snapshot, Tick, World};
use samestep_replay::{PlayError, PlayOptions, Scene};

use super::rollback::{self, Rollback};
use super::{Head, Side, Work};
use crate::model::script::{Input, Script};

/// When there are more states than this, every other one goes. So memory does not grow with the length of a scene.
const MOST_KEPT: usize = 96;
/// How many of the ticks before the one on the screen are all kept, for stepping back and for rolling back.
const RECENT: u64 = 24;

pub struct SceneReel {
    scene: Arc<Scene>,
    script: Script,
    /// One for each head.
    worlds: [World; 2],
    /// This one mispredicts.
    peer: World,
    /// At the ticks that `stride` divides, which include 0.
    kept: BTreeMap<Tick, Snapshot>,
    stride: u64,
    recent: BTreeMap<Tick, Snapshot>,
}

impl SceneReel {
    pub fn new(scene: &Arc<Scene>, script: Script, options: &PlayOptions) -> Result<Self, PlayError> {
        let front = scene.start(options)?;
        let twin = |options: PlayOptions| {
            let mut world = options.empty_world(*scene.settings()).map_err(PlayError::Options)?;
            world.restore(front.state());
            Ok::<_, PlayError>(world)
        };
        let (scout, peer) = (twin(*options)?, twin(options.rollback(rollback::DEPTH as u32))?);
        let kept = [(Tick(0), front.save())].into();
        Ok(Self {
            scene: Arc::clone(scene),
            script,
            worlds: [front, scout],
            peer,
            kept,
            stride: 16,
            recent: BTreeMap::new(),
        })
    }

    /// Takes at most one step, and says whether the head is at the tick.
    pub fn approach(&mut self, head: Head, tick: Tick) -> Result<bool, PlayError> {
        let here = self.worlds[head as usize].tick();
        if here == tick {
            return Ok(true);
        }
        // The last step is always taken afresh, so that there are times to show for it.
        let start = self.latest(Tick(tick.0.saturating_sub(1))).clone();
        let world = &mut self.worlds[head as usize];
        if here > tick || here < start.tick() {
            world.restore(&start);
        }
        if world.tick() < tick {
            let before = world.save();
            self.script.advance(&self.scene, world).inspect_err(|_| world.restore(&before))?;
            self.keep(head);
        }
        Ok(self.worlds[head as usize].tick() == tick)
    }

    pub fn side(&self, head: Head) -> Side {
        let world = &self.worlds[head as usize];
        let work = (world.tick() > Tick(0)).then(|| Work::of(world));
        Side { queries: self.script.queries(world.tick()).collect(), work, ..Side::exact(world.save()) }
    }

    pub fn add_input(&mut self, tick: Tick, input: Input) {
        self.script.add(tick, input);
        for states in [&mut self.kept, &mut self.recent] {
            states.retain(|&kept, _| kept <= tick);
        }
        let start = self.latest(tick).clone();
        self.worlds.iter_mut().filter(|world| world.tick() > tick).for_each(|world| world.restore(&start));
    }

    /// Comes to the tick on the screen by way of a wrong prediction about a body.
    pub fn roll_back(&mut self, suspect: Option<BodyId>) -> Result<Rollback, PlayError> {
        let present = self.worlds[Head::Front as usize].save();
        let past = Tick(present.tick().0.saturating_sub(rollback::DEPTH));
        self.peer.restore(&self.latest(past).clone());
        let advance = |world: &mut World| self.script.advance(&self.scene, world);
        while self.peer.tick() < past {
            advance(&mut self.peer)?;
        }
        Rollback::run(&mut self.peer, &present, suspect, advance)
    }

    fn latest(&self, until: Tick) -> &Snapshot {
        let each = [&self.kept, &self.recent].into_iter().filter_map(|states| states.range(..=until).next_back());
        each.max_by_key(|(tick, _)| **tick).expect("tick 0 is always kept").1
    }

    fn keep(&mut self, head: Head) {
        let state = self.worlds[head as usize].save();
        let tick = state.tick();
        if head == Head::Front {
            self.recent.retain(|kept, _| kept.0.abs_diff(tick.0) < RECENT);
            self.recent.insert(tick, state.clone());
        }
        if tick.0.is_multiple_of(self.stride) {
            self.kept.insert(tick, state);
        }
        if self.kept.len() > MOST_KEPT {
            self.stride *= 2;
            self.kept.retain(|tick, _| tick.0.is_multiple_of(self.stride));
        }
    }
}

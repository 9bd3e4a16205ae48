//! Selective re-simulation beside full steps.

use samestep::math::{Position, Random};
use samestep::{ContactRules, HookedContact, Resimulation, Snapshot, World};

use super::{Action, Yard};
use crate::support::*;

pub const DEPTH: usize = 8;
pub const CROWD: u32 = 100;

/// A world that re-simulates selectively, and one that does not, kept in step.
pub struct Twins {
    pub worlds: [World; 2],
    /// Over all steps, in the first.
    pub reused: usize,
}

impl Twins {
    /// Far from all else are balls that never sleep, so that most of the world is always worth reusing.
    pub fn new(mut world: World, crowd: u32) -> Self {
        for index in 0..crowd {
            let ball = dynamic(sphere(0.5), [3.0 * index as f32, 0.0, 9000.0]);
            world.add(ball.key(1000 + u64::from(index)).gravity_scale(0.0).can_sleep(false));
        }
        world.run(1);
        let mut worlds = [World::new(), World::new()];
        for twin in &mut worlds {
            twin.set_threads(1).unwrap();
            twin.restore(world.state());
        }
        worlds[0].set_resimulation(Resimulation::Selective, DEPTH as u32).unwrap();
        Self { worlds, reused: 0 }
    }

    pub fn each(&mut self, change: impl Fn(&mut World)) {
        self.worlds.iter_mut().for_each(change);
    }

    pub fn save(&self) -> [Snapshot; 2] {
        self.worlds.each_ref().map(World::save)
    }

    pub fn restore(&mut self, saved: &[Snapshot; 2]) {
        self.worlds.iter_mut().zip(saved).for_each(|(world, saved)| world.restore(saved));
    }

    /// Steps both with a hook that has a memory, and so must be shown the same contacts once each.
    #[track_caller]
    pub fn step(&mut self) {
        let [ours, theirs] = self.worlds.each_mut().map(|world| {
            let mut seen = Vec::new();
            let hook = |contact: &HookedContact, rules: &mut ContactRules| {
                seen.push(*contact);
                (rules.is_solid, rules.friction) = (contact.speed < 30.0, 0.1 * (seen.len() % 3) as f32);
            };
            world.step_with(hook).unwrap();
            seen
        });
        assert_eq!(ours, theirs);
        let [ours, theirs] = self.worlds.each_ref().map(World::state);
        assert!(ours.checksum() == theirs.checksum(), "tick {}: {:?}", ours.tick(), ours.compare(theirs));
        let [ours, theirs] = self.worlds.each_ref().map(World::stats);
        assert_eq!(ours.awake_bodies + ours.reused_bodies, theirs.awake_bodies);
        self.reused += ours.reused_bodies;
    }
}

/// Two yards that overlap, so that bodies fly from one to the other.
fn yards() -> [Yard; 2] {
    [Yard::HOME, Yard { origin: Position::from([3.0, 0.0, 1.0]), parity: 1 }]
}

/// What a script does before each tick.
fn by_tick(script: &[Action]) -> Vec<Vec<Action>> {
    let mut ticks = vec![Vec::new()];
    for action in script {
        match action {
            Action::Steps(steps) => ticks.resize(ticks.len() + *steps.min(&45) as usize, Vec::new()),
            _ => ticks.last_mut().unwrap().push(action.clone()),
        }
    }
    ticks
}

/// Each frame goes back by a random depth. A prediction leaves out some of the true commands and adds others, so the
/// same ticks are corrected again and again.
pub fn correct_at_random(truths: [&[Action]; 2], wrong: &[Action], seed: u64) -> Twins {
    let (mut world, mut random) = (World::new(), Random::new(seed));
    yards().iter().for_each(|yard| yard.build(&mut world));
    let (mut twins, truths) = (Twins::new(world, CROWD), truths.map(by_tick));
    let mut wrong = wrong.iter().filter(|action| !matches!(action, Action::Steps(_))).cycle();
    let (mut tick, mut confirmed) = (0, twins.save());
    while tick < truths[0].len().max(truths[1].len()).clamp(DEPTH, 250) {
        let (certain, depth) = (random.range(0..3) as usize, random.range(3..DEPTH as i32 + 1) as usize);
        twins.restore(&confirmed);
        for ahead in 0..depth {
            for (yard, truth) in yards().into_iter().zip(&truths) {
                let mut actions = truth.get(tick + ahead).cloned().unwrap_or_default();
                if ahead >= certain {
                    actions.retain(|_| random.range(0..10) > 0);
                    actions.extend(wrong.by_ref().take(usize::from(random.range(0..8) == 0)).cloned());
                }
                twins.each(|world| yard.play(world, &actions));
            }
            twins.step();
            if ahead < certain {
                confirmed = twins.save();
            }
        }
        tick += certain;
    }
    twins
}

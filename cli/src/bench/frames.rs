//! The rollback frame: what a peer does for each displayed frame when it is 8 ticks ahead and guessed wrong.

use std::hint::black_box;

use anyhow::Result;
use samestep::math::Vec3;
use samestep::{Snapshot, World};
use samestep_replay::{Kick, Scene};

use super::samples::Samples;

pub const DEPTH: usize = 8;
/// The ticks of a frame that were simulated before. A world that keeps no more cannot know the last from another frame.
pub const REPEATED: u32 = DEPTH as u32 - 1;
/// The input that was predicted, and the one that came, in m/s.
const WRONG_KICK: Vec3 = Vec3::new(-1.0, 2.0, -2.0);
const RIGHT_KICK: Vec3 = Vec3::new(2.0, 3.0, 1.0);

#[derive(Default)]
pub struct Frames {
    pub whole: Samples,
    pub restore: Samples,
    pub save: Samples,
    pub hash: Samples,
    /// The peer's saved ticks. They outlive a frame, so that each timed save pays for freeing the one it replaces.
    ring: [Option<Snapshot>; DEPTH],
}

impl Frames {
    /// Times one frame in which the input for `changed` bodies was wrong, and leaves the world as it found it.
    pub fn time_one(&mut self, scene: &Scene, world: &mut World, changed: usize) -> Result<()> {
        let confirmed = world.save();
        let targets = Kick::choose_several(world, changed);
        let kick = |world: &mut World, change| targets.iter().try_for_each(|target| target.apply(world, change));

        // The prediction stops one tick short: the frame's last tick is new.
        kick(world, WRONG_KICK)?;
        for slot in &mut self.ring[..DEPTH - 1] {
            scene.advance(world)?;
            *slot = Some(world.save());
        }

        self.whole.time(|| -> Result<()> {
            self.restore.time(|| world.restore(&confirmed));
            kick(world, RIGHT_KICK)?;
            for slot in &mut self.ring {
                scene.advance(world)?;
                self.save.time(|| *slot = Some(world.save()));
            }
            self.hash.time(|| black_box(world.hash()));
            Ok(())
        })?;
        world.restore(&confirmed);
        Ok(())
    }
}

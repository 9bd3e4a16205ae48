//! Goes to any tick of a recording. Where that cannot be simulated here, it gives what the file stores, and says so.

use samestep::Tick;
use samestep_replay::PlayOptions;
use samestep_replay::recording::{Detail, Error, Playback};

use super::{Fidelity, Head, Side, Work};
use crate::model::source::Recorded;

pub struct RecordingReel {
    name: String,
    /// One for each head.
    playbacks: [Playback; 2],
}

impl RecordingReel {
    pub fn new(name: &str, recorded: &Recorded, options: &PlayOptions) -> Result<Self, Error> {
        let open = || Playback::new(recorded.open()?, options);
        Ok(Self { name: name.to_owned(), playbacks: [open()?, open()?] })
    }

    /// Those of the blocks that are sound.
    pub fn markers(&mut self) -> Vec<(Tick, String)> {
        let recording = self.playbacks[Head::Scout as usize].recording_mut();
        recording.markers().unwrap_or_else(|_| recording.survey().markers)
    }

    pub fn side(&mut self, head: Head, tick: Tick) -> Result<Side, String> {
        let playback = &mut self.playbacks[head as usize];
        let (steps, name) = (playback.steps_taken(), &self.name);
        let mut side = match playback.seek(tick).cloned() {
            Ok(state) => Side {
                work: (playback.steps_taken() > steps).then(|| Work::of(playback.world())),
                ..Side::exact(state)
            },
            Err(cause) => {
                stand_in(playback, tick, &format!("{name}: {cause}")).map_err(|_| format!("{name}: {cause}"))?
            }
        };
        if let Ok(entry) = playback.recording_mut().entry(tick) {
            (side.queries, side.game) = (entry.queries().to_vec(), entry.game_data().fields().to_vec());
        }
        Ok(side)
    }
}

fn stand_in(playback: &mut Playback, tick: Tick, cause: &str) -> Result<Side, Error> {
    let keyframe = playback.recording_mut().keyframe_at_or_before(tick)?;
    let stored = (playback.recording().detail() >= Detail::States).then(|| playback.bodies(tick).ok()).flatten();
    let Some(bodies) = stored else {
        let caveat = Some(format!("{cause}. This is its keyframe of tick {}.", keyframe.tick()));
        return Ok(Side { fidelity: Fidelity::Keyframe, caveat, ..Side::exact(keyframe) });
    };
    let mut world = playback.branch()?;
    world.restore(&keyframe);
    // A command that does not suit a body is refused, and leaves it as the keyframe has it.
    for body in keyframe.bodies().map(|body| body.id()) {
        let _ = match bodies.binary_search_by_key(&body, |stored| stored.id).map(|place| &bodies[place].state) {
            Ok(stored) => (world.teleport(body, stored.position, stored.rotation))
                .and_then(|()| world.set_velocity(body, stored.velocity))
                .and_then(|()| world.set_angular_velocity(body, stored.angular_velocity)),
            Err(_) => world.remove(body),
        };
    }
    let caveat = Some(format!("{cause}. These are its stored poses, for the bodies of tick {}.", keyframe.tick()));
    Ok(Side { fidelity: Fidelity::Poses, caveat, ..Side::exact(world.save()) })
}

//! Recordings of a rollback timeline. They are made from its confirmed moments, so no prediction can enter one, and each
//! tick has the very state whose checksum the peers compared.

use std::io::Write;

use samestep::rollback::{Game, Moment, Timeline};
use serde::Serialize;

use super::{Frame, Options, Writer};
use crate::recording::{Detail, Error, GameData};

/// Writes every confirmed tick that a timeline still keeps: the whole world, the commands, the inputs, and each field of
/// the game's state. A [diff](crate::diff) of two peers' reports names the first tick, body and field that differ.
///
/// It reaches back by the timeline's [history](samestep::rollback::Options::history), so write it as soon as checksums
/// are found to differ.
///
/// ```no_run
/// # use samestep::rollback::{Game, Timeline};
/// # fn report(timeline: &Timeline<impl Game<Input = u8>>) -> Result<(), Box<dyn std::error::Error>> {
/// samestep_replay::recording::write_desync_report(timeline, std::fs::File::create_new("desync.replay")?)?;
/// # Ok(())
/// # }
/// ```
pub fn write_desync_report<G: Game<Input: Serialize>, W: Write>(timeline: &Timeline<G>, out: W) -> Result<W, Error> {
    // With a keyframe at every tick, a diff has to simulate nothing, and so cannot be misled by a third machine.
    let mut writer = Writer::new(out, &Options::default().detail(Detail::States).keyframe_interval(1))?;
    writer.write_confirmed(timeline)?;
    writer.finish()
}

impl<W: Write> Writer<W> {
    /// Adds the ticks that a timeline has confirmed since the last that was written. Call it after each advance, or at
    /// least once in the timeline's history.
    ///
    /// # Errors
    /// As for [`Self::write`].
    pub fn write_confirmed<G: Game<Input: Serialize>>(&mut self, timeline: &Timeline<G>) -> Result<(), Error> {
        let written = self.last_tick();
        let mut new = timeline.confirmed_moments().skip_while(|moment| Some(moment.tick()) <= written);
        new.try_for_each(|moment| self.write(moment.into()))
    }
}

/// The game's data has the fields of its state, under `state`, and the [inputs](GameData::inputs) that led to it.
impl<G: Game<Input: Serialize>> From<&Moment<G>> for Frame {
    fn from(moment: &Moment<G>) -> Self {
        // A moment that was not simulated has no inputs, and a diff must not take that for other inputs.
        let inputs = Some(moment.inputs()).filter(|inputs| !inputs.is_empty());
        let bytes = inputs.and_then(|inputs| postcard::to_stdvec(inputs).ok()).unwrap_or_default();
        Self::new(moment.world())
            .game_data(GameData::default().with_bytes(bytes).with_value("state", moment.game_state()))
    }
}

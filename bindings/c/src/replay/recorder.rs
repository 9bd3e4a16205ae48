//! Recording a world or a timeline. The bytes go to a callback, since a host has its own files.

use std::ffi::c_void;
use std::io::{self, Write};

use samestep::Tick;
use samestep_replay::recording::{Detail, GameData, Options, Recorder, Ring, Stream, Writer, write_desync_report};

use super::scene::SstScene;
use crate::prelude::*;
use crate::rollback::SstTimeline;

/// Takes all of the next bytes of a recording, and returns any value but 0. With 0, it fails and the recording ends.
pub type SstWriteFn = Option<extern "C" fn(user: User, bytes: In<c_void>, count: usize) -> u8>;

struct Sink(extern "C" fn(User, In<c_void>, usize) -> u8, User);

impl Sink {
    fn new(write: SstWriteFn, user: User) -> Outcome<Self> {
        Ok(Self(callback(write, "write")?, user))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match In::lend(bytes, |start| self.0(self.1, start.cast(), bytes.len())) {
            0 => Err(io::Error::other("the callback failed")),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How much a recording holds about each tick. Any level can be played, and a higher one tells more about a desync.
#[repr(u32)]
pub enum SstDetail {
    /// Enough to tell the tick.
    Hashes = 0,
    /// Enough to tell the bodies.
    Bodies = 1,
    /// Enough to tell the fields.
    States = 2,
}
choice!(SstDetail = Detail { Hashes, Bodies, States });

/// How to record.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SstRecordingOptions {
    pub size: u32,
    /// By default it tells the bodies.
    pub detail: Tag<SstDetail>,
    /// The whole state is stored at each tick that this divides. The default is 180.
    pub keyframe_interval: u32,
    /// How many ticks the world may roll back. The default, `UINT32_MAX`, stands for half a second.
    pub rollback_window: u32,
    /// A scene whose names the bodies and joints are to have, or null.
    pub names: Ref<SstScene>,
}

impl Default for SstRecordingOptions {
    fn default() -> Self {
        let (detail, names) = (Mirror::export(Detail::default()), Ref::default());
        Self { size: 0, detail, keyframe_interval: 180, rollback_window: u32::MAX, names }
    }
}

fn import(options: In<SstRecordingOptions>) -> Outcome<Options> {
    let it = options.optional(In::record)?.unwrap_or_default();
    let options = Options::default().detail(field!(it.detail)).keyframe_interval(it.keyframe_interval);
    let options = apply(options, Some(it.rollback_window).filter(|&ticks| ticks != u32::MAX), Options::rollback_window);
    Ok(if it.names.is_null() { options } else { options.names_of(&*it.names.read()?) })
}

enum Tape {
    Whole(Recorder<Stream<Sink>>),
    Latest(Recorder<Ring>),
    Match(Box<Writer<Sink>>),
    Finished,
}

/// Records all that happens to a world, or the confirmed ticks of a timeline.
pub struct SstRecorder(Tape);
object!(SstRecorder = Self);

impl Tape {
    fn unsuitable(&self) -> Failure {
        let what = match self {
            Self::Whole(_) => "records all of a world's ticks",
            Self::Latest(_) => "keeps a world's latest ticks",
            Self::Match(_) => "records a timeline",
            Self::Finished => "has finished",
        };
        Failure::new(SstStatus::WrongKind, format!("the recorder {what}"))
    }
}

/// Calls a recorder of a world, whatever it records to.
macro_rules! on_world_recorder {
    ($handle:ident, |$recorder:ident| $work:expr) => {
        call(|| {
            match &$handle.write()?.0 {
                Tape::Whole($recorder) => $work,
                Tape::Latest($recorder) => $work,
                other => return Err(other.unsuitable()),
            }
            Ok(())
        })
    };
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recording_options_init(options: Out<SstRecordingOptions>, size: usize) -> SstStatus {
    options.init(size)
}

/// Records a world from now on, and leaves out whatever a restore undoes. `write` is called from within this, from
/// within the world's steps, and last when the recorder finishes or is freed. `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_new(
    world: Mut<SstWorld>,
    options: In<SstRecordingOptions>,
    write: SstWriteFn,
    user: User,
    recorder: New<SstRecorder>,
) -> SstStatus {
    recorder.build(|| {
        let whole = Recorder::attach(&mut *world.write()?, Sink::new(write, user)?, &import(options)?)?;
        Ok(SstRecorder(Tape::Whole(whole)))
    })
}

/// Keeps about the last `seconds` of a world in memory, for a kill cam or a bug report.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_new_ring(
    world: Mut<SstWorld>,
    options: In<SstRecordingOptions>,
    seconds: f64,
    recorder: New<SstRecorder>,
) -> SstStatus {
    recorder.build(|| {
        Ok(SstRecorder(Tape::Latest(Recorder::ring(&mut *world.write()?, duration(seconds)?, &import(options)?))))
    })
}

/// Records what `sst_recorder_write_confirmed` gives it.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_new_match(
    options: In<SstRecordingOptions>,
    write: SstWriteFn,
    user: User,
    recorder: New<SstRecorder>,
) -> SstStatus {
    recorder.build(|| Ok(SstRecorder(Tape::Match(Box::new(Writer::new(Sink::new(write, user)?, &import(options)?)?)))))
}

/// Marks the world's tick with something that happened in the game. A rollback takes it back with the tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_mark(recorder: Mut<SstRecorder>, text: Text) -> SstStatus {
    on_world_recorder!(recorder, |it| it.mark(text.text()?))
}

/// Marks the world's tick for good.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_bookmark(recorder: Mut<SstRecorder>, text: Text) -> SstStatus {
    on_world_recorder!(recorder, |it| it.bookmark(text.text()?))
}

/// Gives the world's tick some bytes of the game's own. A tick that is simulated again needs them again.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_set_game_data(recorder: Mut<SstRecorder>, bytes: In<c_void>, count: usize) -> SstStatus {
    on_world_recorder!(recorder, |it| it.set_game_data(GameData::default().with_bytes(bytes.bytes(count)?)))
}

/// Says that the world will not go back before this tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_confirm(recorder: Mut<SstRecorder>, tick: u64) -> SstStatus {
    on_world_recorder!(recorder, |it| it.confirm(Tick(tick)))
}

/// Counts the commands since the last step towards this tick, and not the next.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_end_tick(recorder: Mut<SstRecorder>, world: Ref<SstWorld>) -> SstStatus {
    on_world_recorder!(recorder, |it| it.end_tick(&*world.read()?))
}

/// Says whether a world's recording has failed so far. Nothing that befalls it reaches the world.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_status(recorder: Mut<SstRecorder>) -> SstStatus {
    on_world_recorder!(recorder, |it| it.status()?)
}

/// Adds the ticks that a timeline has confirmed since the last call. Call it at least once in the timeline's history.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_write_confirmed(recorder: Mut<SstRecorder>, timeline: Ref<SstTimeline>) -> SstStatus {
    call(|| match &mut recorder.write()?.0 {
        Tape::Match(writer) => Ok(writer.write_confirmed(&timeline.read()?.timeline)?),
        other => Err(other.unsuitable()),
    })
}

/// Writes what a ring holds as a recording, and goes on recording.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_save(recorder: Mut<SstRecorder>, write: SstWriteFn, user: User) -> SstStatus {
    call(|| match &recorder.write()?.0 {
        Tape::Latest(ring) => Ok(ring.save(Sink::new(write, user)?).map(drop)?),
        other => Err(other.unsuitable()),
    })
}

/// Ends the recording, and says whether all of it was written. The recorder must still be freed.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_finish(recorder: Mut<SstRecorder>) -> SstStatus {
    call(|| match std::mem::replace(&mut recorder.write()?.0, Tape::Finished) {
        Tape::Whole(whole) => Ok(whole.finish().map(drop)?),
        Tape::Latest(ring) => Ok(ring.status()?),
        Tape::Match(writer) => Ok(writer.finish().map(drop)?),
        finished @ Tape::Finished => Err(finished.unsuitable()),
    })
}

/// Frees a recorder.
#[unsafe(no_mangle)]
pub extern "C" fn sst_recorder_free(recorder: Mut<SstRecorder>) -> SstStatus {
    recorder.free()
}

/// Writes a recording of the confirmed ticks that a timeline still keeps. `sst_diff` tells where two peers' part.
#[unsafe(no_mangle)]
pub extern "C" fn sst_timeline_desync_report(timeline: Ref<SstTimeline>, write: SstWriteFn, user: User) -> SstStatus {
    call(|| Ok(write_desync_report(&timeline.read()?.timeline, Sink::new(write, user)?).map(drop)?))
}

//! Playing recordings, and comparing them.

use std::ffi::{c_char, c_void};
use std::sync::Mutex;

use samestep::Tick;
use samestep_replay::diff::{Source, compare};
use samestep_replay::recording::{Playback, Recording};

use super::recorder::SstDetail;
use super::scene::SstFile;
use super::unthreaded;
use crate::prelude::*;

/// A recording, and its world at some tick. It is a view of that world, for one thread at a time.
pub struct SstPlayback(Mutex<Playback>);
object!(SstPlayback = Self);

impl SstPlayback {
    fn new(recording: Recording) -> Outcome<Self> {
        Ok(Self(Playback::new(recording, &unthreaded())?.into()))
    }

    /// Even reading a recording moves within its file.
    pub fn with<R>(&self, work: impl FnOnce(&mut Playback) -> Outcome<R>) -> Outcome<R> {
        let busy = |_| Failure::new(SstStatus::Busy, "the SstPlayback is in use, or was in a panic");
        work(&mut *self.0.try_lock().map_err(busy)?)
    }
}

/// What a recording holds.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct SstRecordingInfo {
    pub size: u32,
    /// Of the build that made it.
    pub simulation_version: u32,
    pub first_tick: u64,
    /// Its last sound tick.
    pub last_tick: u64,
    pub detail: Tag<SstDetail>,
    /// Whether it was cut short or is damaged at its end. It plays as far as it is sound.
    pub is_flawed: SstBool,
}

/// Tells of a mark in a recording. The text lasts until it returns.
pub type SstMarkerFn = Option<extern "C" fn(user: User, tick: u64, text: Text)>;

fn consult(playback: Ref<SstPlayback>, work: impl FnOnce(&mut Recording) -> Outcome) -> SstStatus {
    call(|| playback.read()?.with(|playback| work(playback.recording_mut())))
}

/// Opens a recording's file, at its first tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_open(path: Text, playback: New<SstPlayback>) -> SstStatus {
    playback.build(|| SstPlayback::new(Recording::open(path.text()?)?))
}

/// Opens a copy of a recording in memory. The bytes need not be trusted.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_from_bytes(bytes: In<c_void>, count: usize, playback: New<SstPlayback>) -> SstStatus {
    playback.build(|| SstPlayback::new(Recording::from_bytes(bytes.bytes(count)?)?))
}

/// Frees a playback.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_free(playback: Mut<SstPlayback>) -> SstStatus {
    playback.free()
}

/// Goes to any tick. Its state is the very one that was recorded.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_seek(playback: Mut<SstPlayback>, tick: u64) -> SstStatus {
    call(|| playback.write()?.with(|playback| Ok(playback.seek(Tick(tick)).map(drop)?)))
}

/// What the recording holds.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_info(playback: Ref<SstPlayback>, info: Out<SstRecordingInfo>) -> SstStatus {
    consult(playback, |recording| {
        info.put_record(SstRecordingInfo {
            size: 0,
            simulation_version: recording.simulation_version(),
            first_tick: recording.first_tick().0,
            last_tick: recording.last_tick().0,
            detail: Mirror::export(recording.detail()),
            is_flawed: recording.flaw().is_some().into(),
        })
    })
}

/// Tells `visit` of each mark and bookmark, in order.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_markers(playback: Ref<SstPlayback>, visit: SstMarkerFn, user: User) -> SstStatus {
    consult(playback, |recording| {
        let visit = callback(visit, "visit")?;
        for (tick, text) in recording.markers()? {
            Text::lend_all([&text], |[text]| visit(user, tick.0, text));
        }
        Ok(())
    })
}

/// The bytes that the game gave a tick.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_game_data(
    playback: Ref<SstPlayback>,
    tick: u64,
    bytes: Out<c_void>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    consult(playback, |recording| bytes.fill_bytes(capacity, count, recording.entry(Tick(tick))?.game_data().bytes()))
}

/// Simulates all of it again. `SST_DESYNC` comes with the first difference.
#[unsafe(no_mangle)]
pub extern "C" fn sst_playback_verify(playback: Ref<SstPlayback>) -> SstStatus {
    consult(playback, |recording| match recording.verify(&unthreaded(), |_| ())? {
        Some(difference) => Err(Failure::new(SstStatus::Desync, difference)),
        None => Ok(()),
    })
}

/// Compares two recordings, traces or snapshots. `agree` receives whether they are known to be the same, and `text` a
/// report that names the first tick, body and field that differ.
#[unsafe(no_mangle)]
pub extern "C" fn sst_diff(
    first: In<SstFile>,
    second: In<SstFile>,
    agree: Out<SstBool>,
    text: Out<c_char>,
    capacity: usize,
    count: Out<usize>,
) -> SstStatus {
    call(|| {
        let open = |file: In<SstFile>| -> Outcome<Source> {
            let (name, bytes) = file.get()?.import()?;
            Ok(Source::from_bytes(&name, bytes, &unthreaded())?)
        };
        let report = compare([open(first)?, open(second)?], &Default::default(), |_| ())?;
        agree.put(report.agrees())?;
        text.fill_text(capacity, count, &report.to_string())
    })
}

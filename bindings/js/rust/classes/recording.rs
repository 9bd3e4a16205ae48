//! Recordings, in memory.

use std::time::Duration;

use samestep::{Tick, World};
use samestep_replay::Scene;
use samestep_replay::recording::{Detail, Options, Playback, Recorder, Recording, Ring, Stream, Writer};

use super::timeline::Match;
use crate::boundary::objects::{New, Shared, lenders, nothing, objects};
use crate::boundary::{Bytes, Exception, Thrown};

enum Tape {
    Whole(Recorder<Stream<Vec<u8>>>),
    Latest(Recorder<Ring>),
}

struct OpenTape(Option<Tape>);
struct OpenWriter(Option<Writer<Vec<u8>>>);

objects! { OpenTape as "Recorder", OpenWriter as "MatchRecorder", Playback as "Playback" }
lenders! { tape: OpenTape, writer: OpenWriter, playback: Playback }
words! { Detail { Hashes, Bodies, States } }

inputs! {
    samestep_replay::recording::Options as "RecordingOptions" (
        /// The scene whose names the bodies and joints are to have.
        names_of: Option<Shared<Scene>>,
    ) = match names_of {
        Some(scene) => Self::default().names_of(&*scene.read()?),
        None => Self::default(),
    } => { detail: Detail, keyframe_interval: u32, rollback_window: u32 }
}

fn open<T>(recorder: Option<T>) -> Thrown<T> {
    recorder.ok_or_else(|| Exception::usage("Finished", "the recording has been finished"))
}

macro_rules! either {
    ($tape:ident, |$recorder:ident| $work:expr) => {
        match open($tape.0.as_ref())? {
            Tape::Whole($recorder) => $work,
            Tape::Latest($recorder) => $work,
        }
    };
}

class! {
    /// Records all that happens in a world from now on.
    RecorderExports: "class Recorder extends Resource" like "Recorder";
    via nothing |(), _| {
        /// With `seconds`, it keeps only about so many of the latest.
        new create(world: Shared<World>, options: Option<Options>, seconds: Option<Duration>) -> New = {
            let (world, options) = (&mut *world.write()?, options.unwrap_or_default());
            New::of(OpenTape(Some(match seconds {
                Some(length) => Tape::Latest(Recorder::ring(world, length, &options)),
                None => Tape::Whole(Recorder::attach(world, Vec::new(), &options)?),
            })))
        };
    }
    via tape |tape, _| {
        fn mark(text: String) -> () = either!(tape, |it| it.mark(text));
        fn bookmark(text: String) -> () = either!(tape, |it| it.bookmark(text));
        fn confirm(tick: Tick) -> () = either!(tape, |it| it.confirm(tick));
        fn end_tick(world: Shared<World>) -> () = either!(tape, |it| it.end_tick(&*world.read()?));
        /// Ends the recording, and gives the bytes of its file.
        fn finish() -> Bytes = Bytes(match open(tape.0.take())? {
            Tape::Whole(recorder) => recorder.finish()?,
            Tape::Latest(recorder) => recorder.save(Vec::new())?,
        });
    }
}

class! {
    /// Records the confirmed ticks of a timeline.
    MatchRecorderExports: "class MatchRecorder extends Resource" like "Writer";
    via nothing |(), _| {
        /// It holds nothing until `writeConfirmed` is called.
        new create(options: Option<Options>) -> New =
            New::of(OpenWriter(Some(Writer::new(Vec::new(), &options.unwrap_or_default())?)));
    }
    via writer |writer, _| {
        fn write_confirmed(timeline: Shared<Match>) -> () = open(writer.0.as_mut())?.write_confirmed(&*timeline.read()?)?;
        /// Ends the recording, and gives the bytes of its file.
        fn finish() -> Bytes = Bytes(open(writer.0.take())?.finish()?);
    }
}

class! {
    /// Goes to any tick of a recording. As a view it is the world at that tick.
    PlaybackExports: "class Playback extends WorldView" like "Playback Recording";
    via nothing |(), _| {
        /// It starts at the recording's first tick.
        new create(bytes: Bytes) -> New = New::of(Playback::new(Recording::from_bytes(bytes.0)?, &Default::default())?);
    }
    via playback |playback, _| {
        get first_tick() -> Tick = playback.recording().first_tick();
        get last_tick() -> Tick = playback.recording().last_tick();
        get detail() -> Detail = playback.recording().detail();
        get simulation_version() -> u32 = playback.recording().simulation_version();
        get flaw() -> Option<String> = playback.recording().flaw().map(ToString::to_string);
        fn markers() -> Vec<(Tick, String)> = playback.recording_mut().markers()?;
        fn seek(tick: Tick) -> () = playback.seek(tick).map(drop)?;
        /// Goes on by one tick, and says whether there was one.
        fn forward() -> bool = playback.forward()?.is_some();
        /// Goes back by one tick, and says whether there was one.
        fn backward() -> bool = playback.backward()?.is_some();
        /// Simulates all of it again, and describes the first difference, if there is one.
        fn verify() -> Option<String> =
            playback.recording_mut().verify(&Default::default(), |_| ())?.as_ref().map(ToString::to_string);
    }
}

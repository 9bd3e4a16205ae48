//! Where two runs part: the tick, the cause, the objects and their fields, and how the difference spread.
//!
//! Every value in a report is the one that its file's machine had. Either the file stores it, or it was simulated here
//! and the whole state came out with the file's checksum. What cannot be known in those ways is left out.
//!
//! ```
//! use samestep::{BodyDef, BodyKind, Shape, World};
//! use samestep_replay::diff::{self, Cause, Source};
//! use samestep_replay::recording::Recorder;
//!
//! let run = |name: &str, speed: f32| -> Result<Source, Box<dyn std::error::Error>> {
//!     let mut world = World::new();
//!     let ball = world.spawn(BodyDef::new(BodyKind::Dynamic, Shape::sphere(0.5)?).name("ball"))?;
//!     let recorder = Recorder::attach(&mut world, Vec::new(), &Default::default())?;
//!     world.set_velocity(ball, [speed, 0.0, 0.0])?;
//!     world.step()?;
//!     Ok(Source::from_bytes(name, recorder.finish()?, &Default::default())?)
//! };
//! let report = diff::compare([run("ours", 1.0)?, run("theirs", 1.0_f32.next_up())?], &Default::default(), |_| ())?;
//! println!("{report}");
//!
//! let first = report.first.unwrap();
//! assert_eq!((first.tick.0, first.cause, first.bodies[0].as_str()), (1, Cause::Commands, "ball"));
//! assert_eq!((first.inputs[0].fields[0].path.as_str(), first.inputs[0].fields[0].ulps), ("velocity.x", Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod drift;
mod explain;
mod inputs;
mod names;
mod open;
mod report;
mod source;
mod spread;
mod text;

use samestep::Tick;

use self::drift::Watch;
pub use self::open::{FileError, Kind, record_snapshot};
pub use self::report::{Cause, Change, Difference, Drift, Fields, File, Gap, Object, Origin, Report, Sample};
pub use self::source::Source;
use self::source::{Moment, Pair};
use self::spread::Spread;

/// How to compare two files. By default they agree only if their bits do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Options {
    tolerance: Option<f64>,
}

impl Options {
    /// Also measures how far apart the bodies get, in metres and radians, at every tick at which that is known. The two
    /// then [agree](Report::agrees) if no body gets further than this.
    pub fn tolerance(self, tolerance: impl Into<Option<f64>>) -> Self {
        Self { tolerance: tolerance.into() }
    }
}

/// Why two files could not be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file of this name cannot be read.
    #[error("{0}: {1}")]
    File(String, FileError),
    /// There is no tick at which the two can be compared.
    #[error("there is no tick at which both can be compared: {0}, and {1}")]
    NothingShared(Box<File>, Box<File>),
    /// The files differ from this tick on, but do not tell where the bodies are, as traces do not.
    #[error("they differ at tick {0}, but a tolerance needs the bodies' places, which are not known on both sides")]
    NoPlaces(Tick),
    /// The tolerance is negative or not a number.
    #[error("the tolerance is {0}, but must be 0 or more")]
    Tolerance(f64),
}

/// Compares two files over the ticks that both hold. Two snapshots are compared whatever their ticks. `progress` hears
/// of each tick that is done.
pub fn compare(sources: [Source; 2], options: &Options, mut progress: impl FnMut(Tick)) -> Result<Report, Error> {
    let tolerance = options.tolerance;
    if let Some(tolerance) = tolerance.filter(|tolerance| !(0.0..).contains(tolerance)) {
        return Err(Error::Tolerance(tolerance));
    }
    let mut pair = Pair::new(sources);
    let (mut first, mut idle_commands, mut compared) = (None, None, None);
    let (mut spread, mut watch) = (Spread::default(), tolerance.map(Watch::new));
    let mut last: Option<[Moment; 2]> = None;
    while let Some(moments) = pair.after(last.as_ref())? {
        let tick = moments[0].tick;
        compared.get_or_insert([tick; 2])[1] = tick;
        if first.is_none() {
            let follows = last.is_some_and(|last| last[0].tick.0 + 1 == tick.0);
            first = explain::difference(&mut pair, &moments, follows)?;
            idle_commands = idle_commands.or((first.is_none() && inputs::commands_differ(&moments)).then_some(tick));
        }
        if first.is_some() {
            spread.follow(&mut pair, &moments)?;
            watch.iter_mut().try_for_each(|watch| watch.follow(&mut pair, &moments))?;
        }
        progress(tick);
        last = Some(moments);
    }

    let (Some(compared), Some(last)) = (compared, last) else {
        let [a, b] = pair.finish()?.map(Box::new);
        return Err(Error::NothingShared(a, b));
    };
    let (spread, rejoined) = spread.finish(&mut pair, &last)?;
    let drift = watch.map(|watch| watch.finish(&mut pair, first.as_ref())).transpose()?;
    let ticks_skipped = pair.ticks_skipped;
    Ok(Report { files: pair.finish()?, compared, ticks_skipped, first, idle_commands, spread, rejoined, drift })
}

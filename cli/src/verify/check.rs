//! Verifying or blessing one file. It prints nothing, so that many can be at work at once.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use samestep::{SIMULATION_VERSION, Tick};
use samestep_replay::recording::{self, Recording};
use samestep_replay::trace::{self, Difference, VerifyError};
use samestep_replay::{PlayOptions, Scene, ScenePlayer};

use super::files::trace_of;
use crate::Status;
use crate::output::Output;
use crate::terminal::{Results, note};

/// Hears how many of how many ticks are done.
pub type Progress<'a> = &'a mut dyn FnMut(u64, u64);

pub struct Outcome {
    pub name: String,
    pub status: Status,
    /// The difference or the error, or else the whole line to print.
    pub message: String,
    pub time: Duration,
    warnings: Vec<String>,
}

impl Outcome {
    pub fn of(path: &Path, options: &PlayOptions, blesses: bool, progress: Progress<'_>) -> Self {
        let (name, start, mut warnings) = (path.display().to_string(), Instant::now(), Vec::new());
        let mut scene = || {
            let scene = Scene::read(path)?;
            warnings.extend(scene.warnings().iter().map(ToString::to_string));
            let progress = &mut |tick: Tick| progress(tick.0, scene.steps());
            if blesses {
                bless(path, &scene, options, progress).map(|()| None)
            } else {
                check_scene(path, &scene, options, progress)
            }
        };
        let found = if Scene::has_extension(path) {
            scene()
        } else {
            check_recording(path, options, progress).context(name.clone())
        };
        let (status, message) = match found {
            Ok(None) if blesses => (Status::Success, format!("wrote    {}", trace_of(path).display())),
            Ok(None) => (Status::Success, format!("ok       {name}")),
            Ok(Some(difference)) => (Status::Differs, difference.to_string()),
            Err(error) => (Status::BadInput, format!("{error:#}")),
        };
        Self { name, status, message, time: start.elapsed(), warnings }
    }

    /// For a path that stands for no file that can be checked.
    pub fn of_bad_path(path: &Path, error: &anyhow::Error) -> Self {
        let name = path.display().to_string();
        let message = format!("{name}: {error:#}");
        Self { name, status: Status::BadInput, message, time: Duration::ZERO, warnings: Vec::new() }
    }

    pub fn print(&self, results: Results) -> Result<()> {
        self.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
        match self.status {
            Status::Success => results.say(&self.message)?,
            Status::Differs => results.say(format_args!("DIFFERS  {}: {}", self.name, self.message))?,
            Status::BadInput => note(format_args!("error: {}", self.message)),
        }
        Ok(())
    }
}

fn check_recording(path: &Path, options: &PlayOptions, progress: Progress<'_>) -> Result<Option<Difference>> {
    let mut recording = match Recording::open(path) {
        Err(recording::Error::Foreign) => {
            bail!("this is neither a samestep recording nor a scene in .toml, .json or glTF")
        }
        opened => opened?,
    };
    let (first, last, mut agreed) = (recording.first_tick().0, recording.last_tick().0, None);
    let outcome = recording.verify(options, |tick| {
        agreed = Some(tick);
        progress(tick.0.saturating_sub(first), last - first);
    });
    outcome.map_err(|error| match (error, agreed) {
        (recording::Error::OtherSimulation { version, .. }, _) => anyhow!(
            "the recording is of simulation version {version}, but this build is version {SIMULATION_VERSION}; verify \
             it with a build of that version"
        ),
        (error, Some(tick)) => anyhow!("{error}; it matches up to tick {tick}"),
        (error, None) => error.into(),
    })
}

fn check_scene(
    path: &Path,
    scene: &Scene,
    options: &PlayOptions,
    progress: &mut dyn FnMut(Tick),
) -> Result<Option<Difference>> {
    let trace_path = trace_of(path);
    let (name, trace_name) = (path.display(), trace_path.display());
    let file = File::open(&trace_path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("{name} has no trace; `samestep verify --bless` writes {trace_name}"),
        _ => anyhow!("cannot read {trace_name}: {error}"),
    })?;
    trace::verify(scene, options, BufReader::new(file), progress).map_err(|error| match error {
        VerifyError::SimulationVersion(_) => {
            anyhow!("{trace_name}: {error}; verify with a build of that version, or rewrite it with --bless")
        }
        VerifyError::Play(error) => anyhow!("{name}: {error}"),
        error => anyhow!("{trace_name}: {error}"),
    })
}

fn bless(path: &Path, scene: &Scene, options: &PlayOptions, progress: &mut dyn FnMut(Tick)) -> Result<()> {
    let mut player = ScenePlayer::new(scene, options)?;
    let mut writer = trace::Writer::new(Output::create(&trace_of(path))?, scene)?;
    writer.write(player.world())?;
    for _ in 0..scene.steps() {
        player.advance().with_context(|| path.display().to_string())?;
        writer.write(player.world())?;
        progress(player.world().tick());
    }
    writer.finish()?.commit()
}

//! The `info` command.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use samestep::{Settings, Snapshot, Tick};
use samestep_replay::PlayOptions;
use samestep_replay::diff::{File, Kind, Source};
use samestep_replay::recording::Recording;
use serde::Serialize;

use crate::Status;
use crate::recordings::limits;
use crate::terminal::{say, say_json};

#[derive(Args)]
pub struct Arguments {
    /// A recording, a trace or a snapshot
    file: PathBuf,
    /// Print it all as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    #[serde(flatten)]
    file: File,
    bytes: u64,
    /// At the first tick, unless its keyframe is damaged.
    world: Option<WorldInfo>,
    recording: Option<RecordingInfo>,
}

#[derive(Serialize)]
struct WorldInfo {
    tick: Tick,
    settings: Settings,
    bodies: usize,
    hash: String,
}

#[derive(Serialize)]
struct RecordingInfo {
    /// The last tick before the first flaw, or the last of all.
    last_sound_tick: Option<Tick>,
    seconds: f64,
    keyframes: u64,
    commands: u64,
    shapes: u64,
    ticks_with_game_data: u64,
    restores: Vec<Tick>,
    markers: Vec<(Tick, String)>,
    limits: Option<String>,
}

pub fn info(arguments: &Arguments) -> Result<Status> {
    let file = Source::open(&arguments.file, &PlayOptions::default().threads(1))?.describe()?;
    let info = Info::gather(file, &arguments.file).with_context(|| arguments.file.display().to_string())?;
    if arguments.json { say_json(&info) } else { info.print() }?;
    Ok(Status::Success)
}

impl Info {
    fn gather(mut file: File, path: &Path) -> Result<Self> {
        let (state, recording) = match file.kind {
            Kind::Snapshot => (Some(Snapshot::from_bytes(&fs::read(path)?)?), None),
            Kind::Recording => {
                let mut recording = Recording::open(path)?;
                let (state, survey) = (recording.first_sound_keyframe()?, recording.survey());
                file.flaw = survey.flaw.map(|flaw| flaw.to_string());
                let details = RecordingInfo {
                    last_sound_tick: survey.last_sound_tick,
                    seconds: survey.ticks.saturating_sub(1) as f64 / f64::from(state.settings().rate),
                    keyframes: survey.keyframes,
                    commands: survey.commands,
                    shapes: survey.shapes,
                    ticks_with_game_data: survey.ticks_with_game_data,
                    restores: survey.restores,
                    markers: survey.markers,
                    limits: limits(&recording),
                };
                (Some(state), Some(details))
            }
            _ => (None, None),
        };
        let world = state.map(|state| WorldInfo {
            tick: state.tick(),
            settings: *state.settings(),
            bodies: state.bodies().count(),
            hash: state.hash().to_string(),
        });
        Ok(Self { file, bytes: fs::metadata(path)?.len(), world, recording })
    }

    fn print(&self) -> Result<()> {
        let mut rows = vec![("bytes", self.bytes.to_string())];
        if let Some(WorldInfo { tick, settings, bodies, hash }) = &self.world {
            rows.push(("rate", format!("{} ticks a second, {} substeps", settings.rate, settings.substeps)));
            rows.extend([("bodies", format!("{bodies} at tick {tick}")), ("hash", format!("{hash} at that tick"))]);
        }
        if let Some(recording) = &self.recording {
            rows.extend([
                ("length", format!("{:.2} s", recording.seconds)),
                ("keyframes", recording.keyframes.to_string()),
                ("commands", recording.commands.to_string()),
                ("geometry", format!("{} hulls, meshes and heightfields", recording.shapes)),
                ("game data", format!("at {} ticks", recording.ticks_with_game_data)),
            ]);
            let before_flaw = recording.last_sound_tick.filter(|_| self.file.flaw.is_some());
            rows.extend(before_flaw.map(|tick| ("first flaw", format!("after tick {tick}"))));
            rows.extend(recording.restores.iter().map(|tick| ("restored", format!("at tick {tick}"))));
            rows.extend(recording.markers.iter().map(|(tick, text)| ("marker", format!("at tick {tick}: {text:?}"))));
            rows.extend(recording.limits.clone().map(|limits| ("limits", limits)));
        }
        say(&self.file)?;
        rows.into_iter().try_for_each(|(name, value)| say(format_args!("{name:11}{value}")))
    }
}

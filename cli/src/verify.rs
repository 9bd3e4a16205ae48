//! The `verify` command. One scene's failure does not stop the others, and the exit status is the worst of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use samestep_replay::trace::{self, VerifyError};
use samestep_replay::{Options, Player, Scene};

use crate::flags::{Processor, Rollback, describe};
use crate::output::Output;
use crate::run::play;
use crate::terminal::{Progress, note, say};
use crate::{Status, load, report, selftest};

#[derive(Args)]
pub struct Arguments {
    /// Scene files, or folders of them; NAME.toml is compared with NAME.trace beside it
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the traces anew instead of comparing with them
    #[arg(long)]
    bless: bool,
    #[command(flatten)]
    rollback: Rollback,
    #[command(flatten)]
    processor: Processor,
}

pub fn verify(arguments: &Arguments) -> Result<Status> {
    let options = arguments.processor.options()?.rollback(arguments.rollback.depth);
    let mut scenes = Vec::new();
    for path in &arguments.paths {
        scenes.extend(scenes_at(path).with_context(|| path.display().to_string())?);
    }
    note(describe(&options.empty_world(Default::default())?));
    let each = if arguments.bless { bless } else { check };
    let statuses: Vec<_> = scenes.iter().map(|scene| report(each(scene, &options))).collect();
    if arguments.bless {
        arguments.paths.iter().try_for_each(|path| selftest::bless(path))?;
    }
    let good = statuses.iter().filter(|&&status| status == Status::Success).count();
    say(format_args!("{good} of {} {}", scenes.len(), if arguments.bless { "blessed" } else { "match" }))?;
    Ok(statuses.into_iter().max().unwrap_or(Status::Success))
}

/// The scene at `path`, or those directly in that folder, by name.
fn scenes_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path)?.is_dir() {
        ensure!(!is_trace(path), "this is a trace; name its scene file, or the folder that holds both");
        return Ok(vec![path.to_owned()]);
    }
    let mut files = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // Editors and archivers leave hidden files with the extension of the real one.
    files.retain(|file| {
        !file.is_dir() && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    files.sort();
    let (scenes, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| Scene::has_extension(file));
    ensure!(!scenes.is_empty(), "this folder holds no .toml or .json scene");
    let used: BTreeSet<_> = scenes.iter().map(|scene| trace_of(scene)).collect();
    for orphan in others.iter().filter(|file| is_trace(file) && !used.contains(*file)) {
        note(format_args!("warning: {} has no scene beside it, and is not checked", orphan.display()));
    }
    Ok(scenes)
}

fn is_trace(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("trace"))
}

fn trace_of(scene: &Path) -> PathBuf {
    scene.with_extension("trace")
}

fn check(path: &Path, options: &Options) -> Result<Status> {
    let scene = load(path)?;
    let trace_path = trace_of(path);
    let (name, trace_name) = (path.display(), trace_path.display());
    let file = File::open(&trace_path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("{name} has no trace; `samestep verify --bless` writes {trace_name}"),
        _ => anyhow!("cannot read {trace_name}: {error}"),
    })?;
    let mut progress = Progress::new(&name, scene.steps());
    let outcome = trace::verify(Player::new(&scene, options)?, BufReader::new(file), move |tick| progress.set(tick.0));
    match outcome {
        Ok(None) => say(format_args!("ok       {name}")).map(|()| Status::Success),
        Ok(Some(difference)) => say(format_args!("DIFFERS  {name}: {difference}")).map(|()| Status::Differs),
        Err(error @ VerifyError::SimulationVersion(_)) => {
            bail!("{trace_name}: {error}; verify with a build of that version, or rewrite it with --bless")
        }
        Err(VerifyError::Play(error)) => bail!("{name}: {error}"),
        Err(error) => bail!("{trace_name}: {error}"),
    }
}

fn bless(path: &Path, options: &Options) -> Result<Status> {
    let scene = load(path)?;
    let mut player = Player::new(&scene, options)?;
    let mut writer = trace::Writer::new(Output::create(&trace_of(path))?, &scene)?;
    play(&mut player, scene.steps(), path, |world| Ok(writer.write(world)?))?;
    writer.finish()?.commit()?;
    say(format_args!("wrote    {}", trace_of(path).display()))?;
    Ok(Status::Success)
}

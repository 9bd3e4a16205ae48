//! The `verify` command. One file's failure does not stop the others, and the exit status is the worst of them.

mod check;
mod files;
mod golden;
mod junit;
mod pool;
mod shard;

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, value_parser};

use self::check::Outcome;
use self::shard::Shard;
use crate::Status;
use crate::flags::{Processor, Rollback, describe};
use crate::output::{Output, check_distinct};
use crate::terminal::{Results, note};

#[derive(Args)]
pub struct Arguments {
    /// Recordings, scene files, or folders of them; NAME.toml is compared with NAME.trace beside it
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the scenes' traces anew instead of comparing with them
    #[arg(long, conflicts_with_all = ["shard", "junit"])]
    bless: bool,
    /// Take only the Ith of N equal shares of the files, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Work on N files at a time, each on one thread unless --threads is given [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    rollback: Rollback,
    #[command(flatten)]
    processor: Processor,
}

pub fn verify(arguments: &Arguments) -> Result<Status> {
    let (start, results) = (Instant::now(), Results::beside([&arguments.junit]));
    let (mut files, mut good_paths, mut outcomes) = (Vec::new(), Vec::new(), Vec::new());
    for path in &arguments.paths {
        match files::at(path, !arguments.bless) {
            Ok(found) => {
                files.extend(found);
                good_paths.push(path);
            }
            // Every shard reports it, since it may be missing on this machine alone.
            Err(error) => outcomes.push(Outcome::of_bad_path(path, &error)),
        }
    }
    let inputs: Vec<_> = files.iter().flat_map(|file| [file.clone(), files::trace_of(file)]).collect();
    check_distinct(
        inputs.iter().chain(&arguments.paths).map(PathBuf::as_path),
        [("--junit", arguments.junit.as_deref())],
    )?;
    let junit = arguments.junit.as_deref().map(Output::create).transpose()?;
    let files = arguments.shard.unwrap_or_default().of(files);

    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let jobs = arguments.jobs.map_or_else(cores, usize::from).min(files.len()).max(1);
    let processor = if jobs > 1 { arguments.processor.alone() } else { arguments.processor };
    let options = processor.options()?.rollback(arguments.rollback.depth);
    let at_a_time = if jobs > 1 { format!(", {jobs} files at a time") } else { String::new() };
    note(format_args!("{}{at_a_time}", describe(&options.empty_world(Default::default())?)));

    outcomes.iter().try_for_each(|outcome| outcome.print(results))?;
    outcomes.extend(pool::run(&files, jobs, results, |path, progress| {
        Outcome::of(path, &options, arguments.bless, progress)
    })?);
    for folder in good_paths.into_iter().filter(|_| arguments.bless) {
        golden::bless(folder)?;
    }
    let good = outcomes.iter().filter(|outcome| outcome.status == Status::Success).count();
    results.say(format_args!("{good} of {} {}", outcomes.len(), if arguments.bless { "blessed" } else { "match" }))?;
    if let Some(mut output) = junit {
        junit::write(&mut output, arguments.shard, &outcomes, start.elapsed())?;
        output.commit()?;
    }
    Ok(outcomes.iter().map(|outcome| outcome.status).max().unwrap_or(Status::Success))
}

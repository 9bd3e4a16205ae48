//! The `diff` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use samestep_replay::diff::{self, Report, Source};
use serde::Serialize;

use crate::Status;
use crate::flags::Processor;
use crate::terminal::{Progress, note, say, say_json};

#[derive(Args)]
pub struct Arguments {
    /// A recording, a trace or a snapshot
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Let bodies be this far apart, in metres and in radians, and say how far they get
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// List every body and field, and not only the first few
    #[arg(long)]
    all: bool,
    /// Print the whole report as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    processor: Processor,
}

#[derive(Serialize)]
struct Json<'a> {
    agrees: bool,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn diff(arguments: &Arguments) -> Result<Status> {
    let options = arguments.processor.options()?;
    let sources = [Source::open(&arguments.a, &options)?, Source::open(&arguments.b, &options)?];
    let shared = sources.iter().filter_map(Source::ticks).reduce(|a, b| [a[0].max(b[0]), a[1].min(b[1])]);
    let mut progress = shared.map(|[first, last]| (first, Progress::new("ticks", last.0.saturating_sub(first.0))));
    let report = diff::compare(sources, &diff::Options::default().tolerance(arguments.tolerance), move |tick| {
        progress.iter_mut().for_each(|(first, progress)| progress.set(tick.0.saturating_sub(first.0)));
    })?;
    if arguments.json {
        say_json(&Json { agrees: report.agrees(), report: &report })?;
    } else {
        if arguments.all { format!("{report:#}") } else { report.to_string() }.lines().try_for_each(say)?;
    }
    let flaws: Vec<_> = report.files.iter().filter_map(|file| Some((&file.name, file.flaw.as_ref()?))).collect();
    if report.differs() || flaws.is_empty() && !report.is_inconclusive() {
        return Ok(if report.agrees() { Status::Success } else { Status::Differs });
    }
    flaws.into_iter().for_each(|(name, flaw)| note(format_args!("error: {name}: {flaw}")));
    if report.is_inconclusive() {
        note("error: the comparison is inconclusive: the files do not tell enough about every tick");
    }
    Ok(Status::BadInput)
}

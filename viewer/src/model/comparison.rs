//! Finds the first difference between two files, as `samestep diff` does. A scene is compared as its recording.

use samestep_replay::Options;
use samestep_replay::diff::{self, Report};

use super::script::Script;
use super::source::{Content, Recorded, Source};

pub fn compare([a, b]: &[Source; 2], options: &Options) -> Result<Report, Box<dyn std::error::Error>> {
    Ok(diff::compare([open(a, options)?, open(b, options)?], None)?)
}

fn open(source: &Source, options: &Options) -> Result<diff::Source, Box<dyn std::error::Error>> {
    Ok(match &source.content {
        Content::Scene(scene) => {
            let bytes = Script::default().record(scene, source.last, options, Vec::new())?;
            diff::Source::from_bytes(&source.name, bytes, options)?
        }
        Content::Recorded(Recorded::Bytes(bytes)) => diff::Source::from_bytes(&source.name, bytes.clone(), options)?,
        Content::Recorded(Recorded::File(path)) => diff::Source::open(path, options)?,
    })
}

//! `samestep view`: shows a scene, a recording or two of them in a window.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use samestep::Tick;
use samestep_viewer::{Colouring, Error, Layer, Options, Viewer};

use crate::flags::Processor;
use crate::output::{Output, check_distinct};
use crate::recordings::plainly;
use crate::terminal::note;
use crate::{Status, check_name};

const SIDES: std::ops::RangeInclusive<u32> = 200..=4096;

#[derive(Args)]
pub struct Arguments {
    /// A scene, a recording or a snapshot; or two, to compare; or none, for the gallery
    #[arg(value_name = "FILE", num_args = 0..=2)]
    files: Vec<PathBuf>,
    /// Start paused at this tick
    #[arg(long, value_name = "N", requires = "files")]
    tick: Option<u64>,
    /// Start with this body selected
    #[arg(long, value_name = "NAME", requires = "files")]
    select: Option<String>,
    /// What the colours tell
    #[arg(long, value_name = "BY", default_value = "kind", value_parser = one_of(Colouring::ALL, Colouring::name))]
    colour: Colouring,
    /// Start with these layers on
    #[arg(long, value_name = "LAYER,…", value_delimiter = ',', value_parser = one_of(Layer::ALL, Layer::name))]
    layers: Vec<Layer>,
    /// Start a scene with its rollback switch on
    #[arg(long)]
    rollback: bool,
    /// When the window closes, write a recording of the scene and of all that was done to it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw one frame, write it as a PNG file, and exit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The size of the window, in points
    #[arg(long, value_name = "WxH", default_value = "1280x800", value_parser = size)]
    size: [u32; 2],
    #[command(flatten)]
    processor: Processor,
}

pub fn view(arguments: &Arguments) -> Result<Status> {
    let Arguments { files, record, screenshot, size, .. } = arguments;
    files.iter().try_for_each(|file| check_name(file))?;
    let mut viewer = Viewer::open(files, &options(arguments)?)?;
    viewer.warnings().for_each(|warning| note(format_args!("warning: {warning}")));
    ensure!(record.is_none() || viewer.is_live(), "--record needs one scene");
    let outputs = [("--record", record), ("--screenshot", screenshot)];
    let inputs = files.iter().map(AsRef::as_ref).chain(viewer.mesh_files());
    check_distinct(inputs, outputs.map(|(option, path)| (option, path.as_deref())))?;
    // A path that cannot be written is better refused now than after an hour's play.
    let [record, screenshot] = [record, screenshot].map(|path| path.as_deref().map(Output::create).transpose());
    let (record, screenshot) = (record?, screenshot?);

    match screenshot {
        Some(mut output) => {
            output.write_all(&viewer.screenshot(*size)?)?;
            output.commit()?;
        }
        None => viewer.run(*size)?,
    }
    if let Some(output) = record {
        let written = viewer.record(output).map_err(|error| match error {
            Error::Recording(cause) => plainly(cause),
            other => other.into(),
        });
        written?.commit()?;
    }
    Ok(Status::Success)
}

fn options(arguments: &Arguments) -> Result<Options> {
    let mut options = Options::default();
    options.play = arguments.processor.options()?;
    (options.tick, options.selection) = (arguments.tick.map(Tick), arguments.select.clone());
    (options.colouring, options.layers) = (arguments.colour, arguments.layers.clone());
    options.rollback = arguments.rollback;
    Ok(options)
}

fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| all.iter().copied().find(|&item| name(item) == text).ok_or("there is none");
    PossibleValuesParser::new(all.iter().map(|&item| name(item))).try_map(find)
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("give a width and a height from {} to {}, as in 1280x800", SIDES.start(), SIDES.end()))
}

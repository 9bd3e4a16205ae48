//! The `selftest` command, and the blessing of its known hashes.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use samestep::SelftestError;

use crate::Status;
use crate::output::Output;
use crate::terminal::say;

pub fn selftest() -> Result<Status> {
    let start = Instant::now();
    let outcome = samestep::selftest();
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    match outcome {
        Ok(report) => say(format_args!("ok       {report}, in {milliseconds:.1} ms")).map(|()| Status::Success),
        Err(error @ SelftestError::Differs { .. }) => say(format_args!("DIFFERS  {error}")).map(|()| Status::Differs),
        Err(error) => Err(error.into()),
    }
}

/// Rewrites the file of hashes that the library compiles in, if `folder` is where it is kept.
pub fn bless(folder: &Path) -> Result<()> {
    let path = folder.join("selftest.hashes");
    if !path.is_file() {
        return Ok(());
    }
    let mut output = Output::create(&path)?;
    output.write_all(samestep::selftest_hashes()?.as_bytes())?;
    output.commit()?;
    say(format_args!("wrote    {}", path.display()))
}

//! The `selftest` command.

use std::time::Instant;

use anyhow::Result;
use samestep::SelftestError;

use crate::Status;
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

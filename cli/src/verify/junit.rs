//! The results as JUnit XML, which CI systems show: a test case for each file.

use std::io::{self, Write};
use std::time::Duration;

use super::check::Outcome;
use super::shard::Shard;
use crate::Status;
use crate::terminal::printable;

pub fn write(out: &mut impl Write, shard: Option<Shard>, outcomes: &[Outcome], time: Duration) -> io::Result<()> {
    let count = |status| outcomes.iter().filter(|outcome| outcome.status == status).count();
    let (tests, failures, errors, time) =
        (outcomes.len(), count(Status::Differs), count(Status::BadInput), time.as_secs_f64());
    let totals = format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}""#);
    let shard = shard.map(|shard| format!(" {shard}")).unwrap_or_default();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<testsuites name="samestep" {totals}>"#)?;
    writeln!(out, r#"  <testsuite name="samestep verify{shard}" {totals}>"#)?;
    for outcome in outcomes {
        let (name, message, time) = (escaped(&outcome.name), escaped(&outcome.message), outcome.time.as_secs_f64());
        write!(out, r#"    <testcase classname="samestep.verify" name="{name}" time="{time:.3}""#)?;
        match outcome.status {
            Status::Success => writeln!(out, "/>"),
            Status::Differs => writeln!(out, r#"><failure message="{message}">{message}</failure></testcase>"#),
            Status::BadInput => writeln!(out, r#"><error message="{message}">{message}</error></testcase>"#),
        }?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

/// XML has no way to write most control characters, so they are spelled out as on the terminal.
fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.into_iter().fold(printable(text), |text, (character, entity)| text.replace(character, entity))
}

//! All that the program prints. Names from files cannot steer the terminal, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use samestep_replay::is_hidden;
use serde::Serialize;

/// Prints a line of results.
pub fn say(line: impl Display) -> Result<()> {
    writeln!(Stdout, "{}", printable(line)).context("cannot write to standard output")
}

/// Where a command's lines of results go.
#[derive(Clone, Copy)]
pub enum Results {
    Stdout,
    /// Standard output holds a file that a line of text would spoil.
    Stderr,
}

impl Results {
    /// For a command that writes these files.
    pub fn beside<'a>(files: impl IntoIterator<Item = &'a Option<PathBuf>>) -> Self {
        if files.into_iter().flatten().any(|path| is_stdout(path)) { Self::Stderr } else { Self::Stdout }
    }

    pub fn say(self, line: impl Display) -> Result<()> {
        match self {
            Self::Stdout => say(line)?,
            Self::Stderr => note(line),
        }
        Ok(())
    }
}

/// Whether a file's name stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

/// Prints a value as one line of JSON. What the terminal must not see is escaped in JSON's way, and so reads back.
pub fn say_json(value: &impl Serialize) -> Result<()> {
    let code = |unit: &mut u16| format!("\\u{unit:04x}");
    say(escape(&serde_json::to_string(value)?, |character| {
        character.encode_utf16(&mut [0; 2]).iter_mut().map(code).collect()
    }))
}

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    // If this fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// The text with whatever could mislead spelled out, as in Rust.
pub fn printable(text: impl Display) -> String {
    escape(&text.to_string(), |character| character.escape_default().collect())
}

fn escape(text: &str, spell: impl Fn(char) -> String) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if is_hidden(character) {
            escaped.push_str(&spell(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Standard output, which discards what its reader no longer wants. The work goes on, so that output files and the
/// exit status do not depend on `| head`.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

/// A file that is written to a terminal, with whatever could mislead spelled out. Its last line must be ended.
pub struct Screen<W> {
    out: W,
    line: Vec<u8>,
}

impl<W> Screen<W> {
    pub fn new(out: W) -> Self {
        Self { out, line: Vec::new() }
    }
}

impl<W: Write> Write for Screen<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if let Some(line) = self.line.strip_suffix(b"\n") {
                let line = String::from_utf8_lossy(line.strip_suffix(b"\r").unwrap_or(line));
                writeln!(self.out, "{}", printable(line))?;
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn unless_closed<T>(result: io::Result<T>, discarded: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(discarded) } else { Err(error) })
}

/// A bar that appears only on a terminal, once the work has proved long, and goes when it is dropped.
pub struct Progress {
    label: String,
    length: u64,
    template: &'static str,
    /// When to show the bar, if ever.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(500);

    pub fn new(label: impl Display, length: u64) -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + Self::DELAY);
        let template = "{prefix} {wide_bar} {pos}/{len}, {eta} left";
        Self { label: printable(label), length, template, due, bar: None }
    }

    /// For work whose units mean nothing to a user.
    pub fn in_percent(label: impl Display, length: u64) -> Self {
        Self { template: "{prefix} {wide_bar} {percent}%, {eta} left", ..Self::new(label, length) }
    }

    /// Takes the bar away while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn set(&mut self, position: u64) {
        if let Some(bar) = &self.bar {
            bar.set_position(position);
        } else if self.due.is_some_and(|due| due <= Instant::now()) {
            let style = ProgressStyle::with_template(self.template);
            let bar = ProgressBar::new(self.length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let bar = bar.with_prefix(self.label.clone()).with_position(position).with_finish(ProgressFinish::AndClear);
            bar.reset_eta();
            self.bar = Some(bar);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_cannot_steer_the_terminal_however_its_bytes_arrive() {
        let mut screen = Screen::new(Vec::new());
        "1,é\u{1b}[2J\r\n2,\u{202e}b\n".bytes().for_each(|byte| screen.write_all(&[byte]).unwrap());
        assert_eq!(screen.out, "1,é\\u{1b}[2J\n2,\\u{202e}b\n".as_bytes());
    }
}

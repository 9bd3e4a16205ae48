//! Works on several files at a time, under one progress bar, and prints their outcomes in the files' order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::check::{self, Outcome};
use crate::terminal::{Progress, Results};

/// The bar moves by this many steps for each file.
const PARTS: usize = 1000;

pub fn run(
    files: &[PathBuf],
    jobs: usize,
    results: Results,
    work: impl Fn(&Path, check::Progress<'_>) -> Outcome + Sync,
) -> Result<Vec<Outcome>> {
    let (taken, parts_done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let take = || {
        let index = taken.fetch_add(1, Relaxed);
        let (path, mut counted) = (files.get(index)?, 0);
        let mut count = |done: u64, all: u64| {
            let parts = (u128::from(done.min(all)) * PARTS as u128 / u128::from(all.max(1))) as usize;
            parts_done.fetch_add(parts.saturating_sub(std::mem::replace(&mut counted, parts)), Relaxed);
        };
        let outcome = work(path, &mut count);
        count(1, 1);
        Some((index, outcome))
    };
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in vec![sender; jobs] {
            thread::Builder::new()
                .spawn_scoped(scope, move || std::iter::from_fn(take).try_for_each(|done| sender.send(done)).is_ok())?;
        }
        let mut progress = Progress::in_percent(format_args!("{} files", files.len()), (files.len() * PARTS) as u64);
        let (mut outcomes, mut early) = (Vec::new(), BTreeMap::new());
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Err(RecvTimeoutError::Disconnected) => return Ok(outcomes),
                done => early.extend(done),
            }
            while let Some(outcome) = early.remove(&outcomes.len()) {
                progress.aside(|| outcome.print(results))?;
                outcomes.push(outcome);
            }
            progress.set(parts_done.load(Relaxed) as u64);
        }
    })
}

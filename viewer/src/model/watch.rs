//! Reads scenes again when their files are saved. It polls, which works with every editor and file system.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use super::{Bell, Source};
use crate::Error;

const INTERVAL: Duration = Duration::from_millis(150);

/// A file, with its time and length unless it is missing.
#[derive(Clone, PartialEq)]
pub struct Stamp {
    pub path: PathBuf,
    version: Option<(Option<SystemTime>, u64)>,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self { path: path.to_owned(), version: path.metadata().ok().map(|file| (file.modified().ok(), file.len())) }
    }
}

pub struct Watch {
    /// The place of a source, and what came of reading it again.
    pub news: Receiver<(usize, Result<Source, Error>)>,
    /// Dropping it ends the threads.
    _leashes: Vec<Sender<()>>,
}

impl Watch {
    pub fn start(sources: &[Source], bell: &Bell) -> Self {
        let (tell, news) = mpsc::channel();
        let watched = sources.iter().enumerate().filter(|(_, source)| !source.files.is_empty());
        let start = |(index, source): (usize, &Source)| {
            let ((leash, tether), tell, bell, files) =
                (mpsc::channel(), tell.clone(), bell.clone(), source.files.clone());
            let report = move |result| {
                if tell.send((index, result)).is_ok() {
                    bell.ring();
                }
            };
            thread::spawn(move || watch(files, &tether, report));
            leash
        };
        Self { _leashes: watched.map(start).collect(), news }
    }
}

fn watch(mut read: Vec<Stamp>, tether: &Receiver<()>, report: impl Fn(Result<Source, Error>)) {
    let mut last = read.clone();
    while tether.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let now = Vec::from_iter(read.iter().map(|stamp| Stamp::of(&stamp.path)));
        // A file that is still changing may be half written.
        if now != read && now == last {
            let result = Source::open(&read[0].path);
            read = result.as_ref().map_or_else(|_| now.clone(), |source| source.files.clone());
            report(result);
        }
        last = now;
    }
}

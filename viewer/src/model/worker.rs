//! The thread that simulates. It goes to the tick that is wished for, and with the time that is left it scouts the whole
//! timeline for the chart. It listens between any two steps of a scene, so a new wish cuts a long seek short.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use samestep::{BodyId, Tick};
use samestep_replay::PlayOptions;
use samestep_replay::diff::Report;

use super::reel::{Head, Reel};
use super::script::{Input, Script};
use super::{Bell, Chart, Roster, Sample, Side, Source, Still, comparison};

/// After an input, the next is likely to undo whatever the scout finds beyond it.
const LULL: Duration = Duration::from_millis(700);
/// A longer timeline is sampled at every second tick, or less often, which bounds the chart's memory.
const MOST_SAMPLES: u64 = 250_000;
/// How often the window hears of the scout's progress.
const PROGRESS: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wishes {
    pub tick: Tick,
    /// Where the timeline ends.
    pub last: Tick,
    pub selection: Option<BodyId>,
    pub islands: bool,
    pub rollback: bool,
}

pub enum Request {
    Wish(Wishes),
    Input(Tick, Input),
}

pub enum Reply {
    /// The answer to so many requests.
    Still(u64, Result<Arc<Still>, String>),
    Report(Result<Box<Report>, String>),
}

/// The window's end. Dropping it ends the worker.
pub struct Link {
    requests: Sender<Request>,
    pub replies: Receiver<Reply>,
    pub sent: u64,
    chart: Arc<Mutex<Chart>>,
}

impl Link {
    pub fn start(
        sources: &[Source],
        [first, last]: [Tick; 2],
        script: &Script,
        options: PlayOptions,
        bell: &Bell,
    ) -> Self {
        let ((requests, inbox), (outbox, replies), chart) =
            (mpsc::channel(), mpsc::channel(), Arc::<Mutex<Chart>>::default());
        let post = Post { outbox, bell: bell.clone() };
        if let [a, b] = sources {
            let (pair, post, chart) = ([a.clone(), b.clone()], post.clone(), Arc::downgrade(&chart));
            let is_wanted = move || chart.strong_count() > 0;
            let compare = move || {
                comparison::compare(&pair, last, &options, &is_wanted).map(Box::new).map_err(|error| error.to_string())
            };
            thread::spawn(move || post.send(Reply::Report(compare())));
        }
        let (sources, script, shared) = (sources.to_vec(), script.clone(), Arc::clone(&chart));
        thread::spawn(move || {
            match sources.iter().map(|source| Reel::new(source, script.clone(), &options)).collect() {
                Ok(reels) => Worker::new(sources, reels, first, shared, post).run(&inbox),
                Err(cause) => {
                    lock(&shared).is_complete = true;
                    (1..).zip(inbox).for_each(|(heard, _)| post.send(Reply::Still(heard, Err(cause.clone()))));
                }
            }
        });
        Self { requests, replies, sent: 0, chart }
    }

    pub fn send(&mut self, request: Request) {
        self.sent += u64::from(self.requests.send(request).is_ok());
    }

    /// The worker holds it only to add one sample.
    pub fn chart(&self) -> MutexGuard<'_, Chart> {
        lock(&self.chart)
    }
}

fn lock(chart: &Mutex<Chart>) -> MutexGuard<'_, Chart> {
    chart.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone)]
struct Post {
    outbox: Sender<Reply>,
    bell: Bell,
}

impl Post {
    fn send(&self, reply: Reply) {
        if self.outbox.send(reply).is_ok() {
            self.bell.ring();
        }
    }
}

struct Worker {
    sources: Vec<Source>,
    reels: Vec<Reel>,
    chart: Arc<Mutex<Chart>>,
    post: Post,
    wishes: Wishes,
    roster: Arc<Roster>,
    /// Those that the window may still hold. They are freed here, which takes a while for a large world.
    lent: Vec<Arc<Still>>,
    /// Counts of requests.
    heard: u64,
    answered: u64,
    first: Tick,
    /// The next tick to sample, and when to go on with that.
    scout: Tick,
    scout_from: Instant,
    last_progress: Instant,
}

impl Worker {
    fn new(sources: Vec<Source>, mut reels: Vec<Reel>, first: Tick, chart: Arc<Mutex<Chart>>, post: Post) -> Self {
        let mut markers = Vec::from_iter(reels.iter_mut().flat_map(Reel::markers));
        markers.sort();
        markers.dedup();
        lock(&chart).markers = markers;
        let ((wishes, roster, lent, heard, answered), now) = (Default::default(), Instant::now());
        Self {
            sources,
            reels,
            chart,
            post,
            wishes,
            roster,
            lent,
            heard,
            answered,
            first,
            scout: first,
            scout_from: now,
            last_progress: now,
        }
    }

    fn run(mut self, inbox: &Receiver<Request>) {
        loop {
            match inbox.recv_timeout(self.idle_time()) {
                Ok(request) => self.hear(request),
                Err(RecvTimeoutError::Timeout) if self.answered < self.heard => self.answer(),
                Err(RecvTimeoutError::Timeout) => self.scout(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// How long it has nothing to do but listen.
    fn idle_time(&self) -> Duration {
        if self.answered < self.heard {
            Duration::ZERO
        } else if self.heard == 0 || self.scout > self.wishes.last {
            Duration::MAX
        } else if self.scout <= self.wishes.tick {
            Duration::ZERO
        } else {
            self.scout_from.saturating_duration_since(Instant::now())
        }
    }

    fn hear(&mut self, request: Request) {
        self.heard += 1;
        match request {
            Request::Wish(wishes) => {
                if wishes.selection != self.wishes.selection {
                    lock(&self.chart).samples.values_mut().for_each(Sample::forget_selection);
                    self.scout = self.first;
                }
                self.wishes = wishes;
            }
            Request::Input(tick, input) => {
                if let [Reel::Scene(reel)] = &mut self.reels[..] {
                    reel.add_input(tick, input);
                }
                lock(&self.chart).samples.split_off(&(tick + 1));
                (self.scout, self.scout_from) = (self.scout.min(tick + 1), Instant::now() + LULL);
            }
        }
        lock(&self.chart).is_complete = self.scout > self.wishes.last;
    }

    fn answer(&mut self) {
        if let Some(sides) = self.approach(Head::Front, self.wishes.tick).transpose() {
            let still = sides.and_then(|sides| self.still(sides)).map(Arc::new);
            self.lent.retain(|still| Arc::strong_count(still) > 1);
            self.lent.extend(still.iter().cloned());
            self.answered = self.heard;
            self.post.send(Reply::Still(self.heard, still));
        }
    }

    fn still(&mut self, sides: Vec<Side>) -> Result<Still, String> {
        let Wishes { tick, selection, islands, rollback, .. } = self.wishes;
        self.note(tick, Some(&sides));
        let roster = Roster::of(sides.iter().zip(&self.sources).map(|(side, source)| (&side.state, &*source.names)));
        if roster != *self.roster {
            self.roster = Arc::new(roster);
        }
        let mut still = Still::new(tick, sides, Arc::clone(&self.roster), selection);
        if islands {
            still.casts[0].find_islands(&still.sides[0].state);
        }
        if let ([Reel::Scene(reel)], true) = (&mut self.reels[..], rollback) {
            still.rollback = Some(reel.roll_back(selection).map_err(|error| error.to_string())?);
        }
        Ok(still)
    }

    fn scout(&mut self) {
        if let Some(sides) = self.approach(Head::Scout, self.scout).transpose() {
            self.note(self.scout, sides.ok().as_deref());
            if self.scout > self.wishes.last || self.last_progress.elapsed() > PROGRESS {
                self.last_progress = Instant::now();
                self.post.bell.ring();
            }
        }
    }

    /// A tick that could not be reached has no sides.
    fn note(&mut self, tick: Tick, sides: Option<&[Side]>) {
        let sample = sides.map(|sides| (tick, Sample::of(sides, self.wishes.selection)));
        if tick == self.scout {
            self.scout.0 = tick.0.saturating_add(1 + (self.wishes.last.0 - self.first.0) / MOST_SAMPLES);
        }
        let mut chart = lock(&self.chart);
        chart.samples.extend(sample);
        chart.is_complete = self.scout > self.wishes.last;
    }

    /// The sides at a tick, once the head has got there.
    fn approach(&mut self, head: Head, tick: Tick) -> Result<Option<Vec<Side>>, String> {
        for reel in &mut self.reels {
            if !reel.approach(head, tick)? {
                return Ok(None);
            }
        }
        self.reels.iter_mut().map(|reel| reel.side(head, tick).map(Some)).collect()
    }
}

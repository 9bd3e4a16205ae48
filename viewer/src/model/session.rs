//! One file or two, open: what is wished for, what has come, and what the user has done. No method waits.

use std::io::Write;
use std::sync::{Arc, MutexGuard};

use samestep::{BodyId, Tick};
use samestep_replay::diff::Report;
use samestep_replay::{PlayOptions, Scene};

use super::playhead::Playhead;
use super::script::Script;
use super::source::shared_ticks;
use super::watch::Watch;
use super::worker::{Link, Reply, Request, Wishes};
use super::{Bell, Chart, FIELDS, Gesture, Source, Still};
use crate::Error;

pub struct Session {
    pub sources: Vec<Source>,
    pub playhead: Playhead,
    pub selection: Option<BodyId>,
    /// The place in [`FIELDS`] of the one that is plotted.
    pub plotted: usize,
    pub wants_islands: bool,
    pub wants_rollback: bool,
    /// The last that came. It stays through a seek, a reload and a failure.
    pub still: Option<Arc<Still>>,
    /// Of two files, once they have been compared.
    pub report: Option<Result<Box<Report>, String>>,
    pub notice: Option<Notice>,
    /// Why the tick that was last wished for could not be shown.
    pub failure: Option<String>,
    script: Script,
    options: PlayOptions,
    bell: Bell,
    link: Link,
    watch: Watch,
    wished: Option<Wishes>,
    answered: u64,
    /// Whether every request had been answered at the start of this frame.
    is_ready: bool,
    /// What to select when the wished tick comes.
    sought: Option<Sought>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    News(String),
    Problem(String),
}

enum Sought {
    Named(String),
    Differing,
}

impl Session {
    pub fn new(sources: Vec<Source>, options: PlayOptions, bell: &Bell) -> Result<Self, Error> {
        let (playhead, script) = (Playhead::new(shared_ticks(&sources)?), Script::default());
        Ok(Self {
            link: Link::start(&sources, [playhead.first, playhead.last], &script, options, bell),
            watch: Watch::start(&sources, bell),
            notice: sources.iter().find_map(|source| source.warning.clone()).map(Notice::Problem),
            bell: bell.clone(),
            sources,
            playhead,
            script,
            options,
            selection: None,
            plotted: FIELDS.iter().position(|(name, _)| *name == "position.y").unwrap_or_default(),
            wants_islands: false,
            wants_rollback: false,
            still: None,
            report: None,
            failure: None,
            wished: None,
            answered: 0,
            is_ready: false,
            sought: None,
        })
    }

    /// Whether it is one scene, which the user can act on.
    pub fn is_live(&self) -> bool {
        matches!(&self.sources[..], [only] if only.scene().is_some())
    }

    pub fn is_pair(&self) -> bool {
        self.sources.len() == 2
    }

    /// Whether what is on the screen is not yet what is wished for.
    pub fn is_seeking(&self) -> bool {
        self.answered < self.link.sent || self.wished != Some(self.wishes())
    }

    pub fn chart(&self) -> MutexGuard<'_, Chart> {
        self.link.chart()
    }

    /// The files' and the user's, in order.
    pub fn markers(&self) -> Vec<(Tick, String)> {
        let own = self.script.markers().map(|(tick, text)| (tick, text.to_owned()));
        self.chart().markers.iter().cloned().chain(own).collect()
    }

    pub fn first_difference(&self) -> Option<Tick> {
        Some(self.report.as_ref()?.as_ref().ok()?.first.as_ref()?.tick)
    }

    /// Takes in what the other threads have sent. Call it at the start of a frame.
    pub fn receive(&mut self) {
        while let Ok((index, result)) = self.watch.news.try_recv() {
            self.notice = Some(
                result
                    .and_then(|source| self.reload(index, source))
                    .unwrap_or_else(|error| Notice::Problem(error.to_string())),
            );
        }
        while let Ok(reply) = self.link.replies.try_recv() {
            match reply {
                Reply::Still(answered, Ok(still)) => {
                    (self.answered, self.still, self.failure) = (answered, Some(still), None)
                }
                Reply::Still(answered, Err(cause)) => {
                    (self.answered, self.failure, self.playhead.is_playing) = (answered, Some(cause), false);
                }
                Reply::Report(report) => self.report = Some(report),
            }
        }
        self.is_ready = !self.is_seeking();
        if let Some((sought, still)) = self.sought.take_if(|_| self.is_ready).zip(self.still.clone()) {
            self.find(sought, &still);
        }
    }

    /// Lets time pass, and sends what is now wished for. Call it at the end of a frame.
    pub fn advance(&mut self, seconds: f32) {
        self.playhead.advance(seconds, self.sources[0].rate, self.is_ready);
        let wishes = self.wishes();
        if self.wished.replace(wishes) != Some(wishes) {
            self.link.send(Request::Wish(wishes));
        }
    }

    /// At the end, a scene goes on and all else starts again.
    pub fn toggle_play(&mut self) {
        let (is_live, playhead) = (self.is_live(), &mut self.playhead);
        playhead.is_playing ^= true;
        if playhead.is_playing {
            playhead.is_endless = is_live && playhead.tick == playhead.last;
            if !is_live && playhead.tick == playhead.last {
                playhead.tick = playhead.first;
            }
        }
    }

    pub fn select_named(&mut self, name: &str) {
        self.sought = Some(Sought::Named(name.to_owned()));
    }

    /// Goes there, selects a body that differs, and plots a field in which it does.
    pub fn jump_to_difference(&mut self) {
        if let Some(tick) = self.first_difference() {
            self.playhead.seek(tick);
            self.sought = Some(Sought::Differing);
        }
    }

    pub fn jump_to_marker(&mut self, is_forwards: bool) {
        self.jump(self.markers().into_iter().map(|(tick, _)| tick).collect(), is_forwards);
    }

    /// Of the selected body, if there is one.
    pub fn jump_to_event(&mut self, is_forwards: bool) {
        let count = |sample: &super::Sample| if self.selection.is_some() { sample.own_events } else { sample.events };
        let ticks =
            self.chart().samples.iter().filter(|(_, sample)| count(sample) > 0).map(|(tick, _)| *tick).collect();
        self.jump(ticks, is_forwards);
    }

    /// Does something at the tick that is on the screen, and plays on from there.
    pub fn act(&mut self, gesture: Gesture) {
        let Some(still) = self.still.clone().filter(|_| self.is_live()) else { return };
        let Some(input) = gesture.input(still.state(), self.script.grip_at(still.tick), &still.roster) else { return };
        self.script.add(still.tick, input.clone());
        self.link.send(Request::Input(still.tick, input));
        let playhead = &mut self.playhead;
        if !playhead.is_playing {
            playhead.tick = still.tick;
        }
        (playhead.last, playhead.is_playing, playhead.is_endless) =
            (self.sources[0].last.max(playhead.tick), true, true);
    }

    /// The whole timeline as it now is, for any thread to record.
    pub fn take(&self) -> Option<Take> {
        let scene = self.sources[0].scene().filter(|_| self.is_live()).cloned()?;
        Some(Take { scene, script: self.script.clone(), last: self.playhead.last, options: self.options })
    }

    fn wishes(&self) -> Wishes {
        let (Playhead { tick, last, .. }, rollback) = (self.playhead, self.wants_rollback && self.is_live());
        Wishes { tick, last, selection: self.selection, islands: self.wants_islands, rollback }
    }

    fn find(&mut self, sought: Sought, still: &Still) {
        match sought {
            Sought::Named(name) => {
                self.selection = still.roster.find(&name);
                if self.selection.is_none() {
                    self.notice = Some(Notice::Problem(Error::NoSuchBody { name, tick: still.tick }.to_string()));
                }
            }
            Sought::Differing => {
                let own = self.selection.filter(|&body| still.is_differing(body));
                if let Some(body) = own.or(still.differing.first().copied()) {
                    self.selection = Some(body);
                    self.plotted = still.first_differing_field(body).unwrap_or(self.plotted);
                }
            }
        }
    }

    fn jump(&mut self, ticks: Vec<Tick>, is_forwards: bool) {
        let (here, mut ticks) = (self.playhead.tick, ticks.into_iter());
        let next = if is_forwards { ticks.find(|&tick| tick > here) } else { ticks.rfind(|&tick| tick < here) };
        if let Some(tick) = next {
            self.playhead.seek(tick);
        }
    }

    /// Stays at the same tick. What the user did is kept as long as each id means the body that it did.
    fn reload(&mut self, index: usize, source: Source) -> Result<Notice, Error> {
        let mut sources = self.sources.clone();
        let old = std::mem::replace(&mut sources[index], source);
        let ([first, last], new) = (shared_ticks(&sources)?, &sources[index]);
        let mut news = format!("Reloaded {}", new.short_name());
        if old.names.iter().any(|(id, name)| new.names.get(id) != Some(name)) {
            if !std::mem::take(&mut self.script).is_empty() {
                news += ". Its bodies have changed, so what you did to them is gone.";
            }
            self.sought =
                self.selection.zip(self.still.as_ref()).map(|(id, still)| Sought::Named(still.roster.name(id)));
        }
        let notice = new.warning.clone().map_or(Notice::News(news), Notice::Problem);
        let playhead = &mut self.playhead;
        playhead.last = if self.script.is_empty() && !playhead.is_endless { last } else { last.max(playhead.last) };
        (playhead.first, playhead.tick) = (first, playhead.tick.clamp(first, playhead.last));
        self.link = Link::start(&sources, [first, last], &self.script, self.options, &self.bell);
        (self.sources, self.report, self.wished, self.answered) = (sources, None, None, 0);
        Ok(notice)
    }
}

/// A scene, and all that the user has done in it.
#[derive(Clone)]
pub struct Take {
    scene: Arc<Scene>,
    script: Script,
    last: Tick,
    options: PlayOptions,
}

impl Take {
    pub fn record<W: Write>(&self, out: W) -> Result<W, Error> {
        self.script.record(&self.scene, self.last, &self.options, out)
    }
}

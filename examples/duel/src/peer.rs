//! One player's side of a match: the handshake, the loop that the clock and GGRS drive, and the check at the end.

use std::collections::BTreeMap;
use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ggrs::{GgrsEvent, SessionState};
use samestep::rollback::{Clock, Timeline};
use samestep::{Digest, Tick};
use samestep_replay::recording::write_desync_report;

use crate::bot::Bot;
use crate::flags::Flags;
use crate::game::{self, Duel};
use crate::link::{Link, Note};
use crate::outcome::{Ending, EventCounts, Outcome};
use crate::roster::{Players, Roster, Session};
use crate::screen::Screen;

/// Between turns of the loop. It is far under a tick, so that held packets leave on time.
const NAP: Duration = Duration::from_millis(2);
/// How long to wait for the others to start, and for one that has gone silent.
const PATIENCE: Duration = Duration::from_secs(120);
const SILENCE: Duration = Duration::from_secs(8);

pub struct Peer<'a> {
    flags: &'a Flags,
    player: usize,
    timeline: Timeline<Duel>,
    session: Session,
    roster: Roster,
    link: Link,
    clock: Clock,
    last_turn: Instant,
    bot: Bot,
    /// Without one, the bot plays.
    screen: Option<&'a Screen>,
    events: EventCounts,
    /// Those whose handshakes have come, and their checksums of the last tick.
    greeted: Players,
    checksums: BTreeMap<usize, Digest>,
    desync: Option<Tick>,
}

impl<'a> Peer<'a> {
    pub fn new(flags: &'a Flags, player: usize, link: Link, screen: Option<&'a Screen>) -> Result<Self> {
        let mut timeline = game::start(link.players(), flags.desync_at.map(Tick))?;
        timeline.end_at(Tick(flags.ticks))?;
        let roster = Roster::new(player, link.players());
        Ok(Self {
            session: roster.start_session(&link)?,
            clock: Clock::new(timeline.world().settings().rate)?,
            last_turn: Instant::now(),
            bot: Bot::new(player),
            events: EventCounts::default(),
            greeted: Players::new(),
            checksums: BTreeMap::new(),
            desync: None,
            flags,
            player,
            timeline,
            roster,
            link,
            screen,
        })
    }

    /// Plays until the match is decided, or the player leaves, or the caller calls it off.
    pub fn play(&mut self, is_called_off: impl Fn() -> bool) -> Result<Outcome> {
        let ending = self.play_to_ending(is_called_off);
        if let Some(screen) = self.screen.take() {
            screen.lock().is_over = true;
        }
        Ok(Outcome::new(self.player, &self.timeline, self.events, ending?))
    }

    /// Goes on answering the others, who may not have learnt yet what this peer has.
    pub fn linger(&mut self, is_over: impl Fn() -> bool) {
        while !is_over() {
            // The outcome has been told, and nothing can be added to it.
            let _ = self.turn();
        }
    }

    fn play_to_ending(&mut self, is_called_off: impl Fn() -> bool) -> Result<Ending> {
        let start = Instant::now();
        while !is_called_off() && !self.has_left() {
            self.turn()?;
            ensure!(self.has_greeted_all() || start.elapsed() < PATIENCE, "the other players did not come");
            if let Some(checksum) = self.last_checksum()? {
                let tick = self.timeline.tick();
                let theirs: Vec<_> = self.roster.others().map(|other| self.checksums.get(&other).copied()).collect();
                if theirs.iter().flatten().any(|&theirs| theirs != checksum) {
                    self.desync.get_or_insert(tick);
                } else if self.desync.is_none() && !theirs.contains(&None) {
                    return Ok(Ending::InSync { tick, checksum });
                }
            }
            // Another peer's word may come before this one has confirmed the tick, which the report must hold.
            if let Some(tick) = self.desync.filter(|&tick| tick <= self.timeline.confirmed_tick()) {
                return self.report(tick);
            }
        }
        Ok(Ending::Left { tick: self.timeline.tick() })
    }

    fn turn(&mut self) -> Result<()> {
        std::thread::sleep(NAP);
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_turn, now);
        for _ in 0..self.clock.advance(elapsed, self.session.frames_ahead()) {
            self.send_note()?;
            if self.has_greeted_all() && !self.roster.is_regrouping() {
                self.tick()?;
            }
        }
        if let Some(screen) = self.screen {
            screen.update(&self.timeline, Tick(self.flags.ticks), self.clock.fraction(), elapsed);
        }

        self.link.exchange().into_iter().try_for_each(|(from, note)| self.hear(from, note))?;
        self.roster.keep(|player| self.link.silence(player) < SILENCE, &self.timeline)?;
        if self.roster.regroup(&mut self.timeline)? {
            self.timeline.end_at(Tick(self.flags.ticks))?;
            self.session = self.roster.start_session(&self.link)?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<()> {
        let pad = self.screen.map_or_else(|| self.bot.play(self.timeline.world()), Screen::pad);
        self.session.add_local_input(self.roster.own_handle(), pad)?;
        for delivery in self.timeline.advance_session(&mut self.session)? {
            self.events.count(delivery.status);
            if let Some(screen) = self.screen {
                screen.announce(&delivery);
            }
        }
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                self.desync.get_or_insert(self.timeline.tick_of(frame));
            }
        }
        Ok(())
    }

    /// A peer answers GGRS only once it has every handshake or offer, so a running session shows that all have this one's.
    fn send_note(&self) -> Result<()> {
        let is_playing = self.session.current_state() == SessionState::Running && !self.roster.is_regrouping();
        let note = match (self.roster.own_offer(), self.desync, self.last_checksum()?) {
            (None, ..) if !is_playing => {
                Note::Hello { handshake: self.timeline.handshake(), end: Tick(self.flags.ticks) }
            }
            (Some(offer), ..) if !is_playing => Note::Regroup(offer.clone()),
            (_, Some(tick), _) => Note::Desynced { tick },
            (_, None, Some(checksum)) => Note::Ended { checksum },
            (_, None, None) => return Ok(()),
        };
        self.roster.others().for_each(|other| self.link.tell(other, &note));
        Ok(())
    }

    fn hear(&mut self, from: usize, note: Note) -> Result<()> {
        match note {
            _ if self.roster.others().all(|other| other != from) => {}
            Note::Hello { handshake, end } => {
                self.timeline
                    .check_handshake(&handshake)
                    .with_context(|| format!("player {from} has another match"))?;
                ensure!(end.0 == self.flags.ticks, "player {from} has another match: it ends at tick {end}");
                self.greeted.insert(from);
            }
            Note::Regroup(offer) => self.roster.consider(from, offer, &self.timeline)?,
            Note::Ended { checksum } => _ = self.checksums.insert(from, checksum),
            Note::Desynced { tick } => _ = self.desync.get_or_insert(tick),
        }
        Ok(())
    }

    fn has_greeted_all(&self) -> bool {
        self.roster.others().all(|other| self.greeted.contains(&other))
    }

    fn has_left(&self) -> bool {
        self.screen.is_some_and(|screen| screen.lock().has_left)
            || self.flags.leave_at.is_some_and(|tick| self.timeline.tick().0 >= tick)
    }

    /// That of the match's last tick, once it is confirmed.
    fn last_checksum(&self) -> Result<Option<Digest>> {
        let tick = self.timeline.confirmed_tick();
        Ok((tick.0 == self.flags.ticks).then(|| self.timeline.moment(tick)?.hash()).transpose()?)
    }

    fn report(&self, tick: Tick) -> Result<Ending> {
        let folder = self.flags.reports.clone().unwrap_or_else(std::env::temp_dir);
        let report = folder.join(format!("duel-{}-player-{}.replay", std::process::id(), self.player));
        let file = File::create_new(&report).with_context(|| format!("cannot create {}", report.display()))?;
        write_desync_report(&self.timeline, file)?;
        Ok(Ending::Desynced { tick, report })
    }
}

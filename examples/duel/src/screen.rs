//! The platform from above, and the keyboard, in a terminal. It draws on standard error, which a host leaves free.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::{cursor, execute, queue, terminal};
use samestep::Tick;
use samestep::math::Stick;
use samestep::rollback::{Delivery, EventId, Happening, Smoother, Status, Timeline};

use crate::game::{Cue, Duel, Pad};
use crate::level::{REACH, Thing};

/// A cell is about twice as tall as it is wide. With the lines of text, that fits 24 rows.
const ROWS: usize = 19;
const COLUMNS: usize = 2 * ROWS;
/// How many metres are shown, each way.
const SPAN: f64 = 2.0 * REACH as f64 + 2.0;
const HEADLINES: usize = 3;
const FRAME: Duration = Duration::from_millis(15);

pub struct Screen {
    player: usize,
    end: Tick,
    smoother: Smoother,
    last_frame: Instant,
    headlines: VecDeque<(EventId, String)>,
    /// A terminal does not say when a key is let go, so a direction holds until the next.
    pad: Pad,
    has_left: bool,
}

impl Screen {
    pub fn open(player: usize, end: Tick) -> Result<Self> {
        ensure!(io::stderr().is_terminal(), "playing needs a terminal: try --bots");
        terminal::enable_raw_mode()?;
        let (smoother, headlines, pad, has_left) = Default::default();
        let screen = Self { player, end, smoother, last_frame: Instant::now(), headlines, pad, has_left };
        execute!(io::stderr(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// The input for one tick.
    pub fn pad(&mut self) -> Pad {
        Pad { fires: std::mem::take(&mut self.pad.fires), ..self.pad }
    }

    pub fn has_left(&self) -> bool {
        self.has_left
    }

    /// A hit is told at once, and taken back if it proves false. A point is told only when it is certain.
    pub fn announce(&mut self, delivery: &Delivery<Cue>) {
        let Happening::Game(cue) = delivery.event else { return };
        let headline = match (delivery.status, cue) {
            (Status::Predicted, Cue::Shot { player, by }) => format!("{by} hits {player}"),
            (Status::Confirmed, Cue::Fell { player, by: Some(by) }) => format!("{by} knocks {player} off"),
            (Status::Confirmed, Cue::Fell { player, by: None }) => format!("{player} walks off"),
            (Status::Cancelled, _) => return self.headlines.retain(|&(id, _)| id != delivery.id),
            _ => return,
        };
        self.headlines.push_front((delivery.id, headline));
        self.headlines.truncate(HEADLINES);
    }

    pub fn update(&mut self, timeline: &Timeline<Duel>, fraction: f32) -> Result<()> {
        self.read_keys()?;
        let elapsed = self.last_frame.elapsed();
        if elapsed >= FRAME {
            self.last_frame += elapsed;
            self.smoother.update(timeline, fraction, elapsed);
            self.draw(timeline)?;
        }
        Ok(())
    }

    fn read_keys(&mut self) -> io::Result<()> {
        while event::poll(Duration::ZERO)? {
            let Some(key) = event::read()?.as_key_press_event() else { continue };
            match key.code {
                KeyCode::Up | KeyCode::Char('w') => self.pad.walk = Stick::new(0.0, -1.0),
                KeyCode::Left | KeyCode::Char('a') => self.pad.walk = Stick::new(-1.0, 0.0),
                KeyCode::Down | KeyCode::Char('s') => self.pad.walk = Stick::new(0.0, 1.0),
                KeyCode::Right | KeyCode::Char('d') => self.pad.walk = Stick::new(1.0, 0.0),
                KeyCode::Char('x') => self.pad.walk = Stick::CENTER,
                KeyCode::Char(' ') => self.pad.fires = true,
                KeyCode::Char('c') if key.modifiers.contains(KeyModifiers::CONTROL) => self.has_left = true,
                KeyCode::Esc | KeyCode::Char('q') => self.has_left = true,
                _ => {}
            }
        }
        Ok(())
    }

    fn draw(&self, timeline: &Timeline<Duel>) -> io::Result<()> {
        let seconds = (self.end.0 - timeline.tick().0) as f32 / timeline.world().settings().rate;
        let scores: Vec<_> = timeline.state().players.iter().map(|player| player.points).collect();
        let status = format!(
            "you are {}   scores {scores:?}   {seconds:.0} s   {} rollbacks",
            self.player,
            timeline.stats().rollbacks
        );
        let keys = "arrows steer, x stops, space fires, q leaves".to_owned();
        let map = self.map().into_iter().map(String::from_iter);

        let mut frame = Vec::new();
        let headlines = self.headlines.iter().map(|(_, headline)| headline.clone());
        for (row, line) in (0..).zip([status, keys].into_iter().chain(map).chain(headlines)) {
            queue!(frame, cursor::MoveTo(0, row))?;
            write!(frame, "{line}")?;
            queue!(frame, terminal::Clear(terminal::ClearType::UntilNewLine))?;
        }
        queue!(frame, terminal::Clear(terminal::ClearType::FromCursorDown))?;
        io::stderr().write_all(&frame)
    }

    fn map(&self) -> [[char; COLUMNS]; ROWS] {
        let is_on_platform =
            |cell: usize, cells: usize| ((cell as f64 + 0.5) / cells as f64 - 0.5).abs() * SPAN < f64::from(REACH);
        let ground = |row, column| if is_on_platform(row, ROWS) && is_on_platform(column, COLUMNS) { '.' } else { ' ' };
        let mut map = std::array::from_fn(|row| std::array::from_fn(|column| ground(row, column)));

        let cell = |metres: f64, cells: usize| {
            Some(metres / SPAN + 0.5)
                .filter(|share| (0.0..1.0).contains(share))
                .map(|share| (share * cells as f64) as usize)
        };
        // Last to first, so that avatars are on top.
        for (body, pose) in Vec::from_iter(self.smoother.poses()).into_iter().rev() {
            let sign = match Thing::of(body.id()) {
                Thing::Platform => continue,
                Thing::Avatar(player) => char::from(b'0' + player as u8),
                Thing::Crate(_) => '#',
                Thing::Shot(..) => '*',
            };
            let [x, _, z] = pose.position.to_array();
            if let (Some(row), Some(column)) = (cell(z, ROWS), cell(x, COLUMNS)) {
                map[row][column] = sign;
            }
        }
        map
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // If the terminal has gone, there is nothing to put right.
        let _ = execute!(io::stderr(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

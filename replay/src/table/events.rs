//! The table of events. The engine tells of colliders; the table tells of bodies.

use std::collections::BTreeMap;
use std::io::{self, Write};

use samestep::{BodyId, ColliderId, Event, Tick, World};

use super::{finish, name_cell, start};
use crate::Scene;

/// Writes CSV rows `tick,kind,a,b`: `begin` when two bodies first touch, `end` when the last of their colliders
/// part, and `frozen` when a body leaves the world.
pub struct EventsWriter<'a, W: Write> {
    scene: &'a Scene,
    rows: csv::Writer<W>,
    /// For each pair of bodies that touch, how many pairs of their colliders do.
    touching: BTreeMap<[BodyId; 2], u32>,
}

/// Beginnings sort first, so that a touch that moves from one collider to the next within a tick is no event.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    Begin([BodyId; 2]),
    End([BodyId; 2]),
    Frozen(BodyId),
}

impl<'a, W: Write> EventsWriter<'a, W> {
    /// Writes the header. The writer has a buffer of its own.
    pub fn new(out: W, scene: &'a Scene) -> io::Result<Self> {
        Ok(Self { scene, rows: start(out, "tick,kind,a,b")?, touching: BTreeMap::new() })
    }

    /// Writes the events of the world's last step. It must see every tick, once.
    pub fn write(&mut self, world: &World) -> io::Result<()> {
        let mut changes: Vec<_> = world.events().iter().filter_map(change).collect();
        changes.sort();
        for change in changes {
            match change {
                Change::Begin([a, b]) if self.touch([a, b]) => self.row(world.tick(), "begin", a, Some(b))?,
                Change::End([a, b]) if self.part([a, b]) => self.row(world.tick(), "end", a, Some(b))?,
                Change::Frozen(body) => self.row(world.tick(), "frozen", body, None)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Flushes the rows, and gives back what they were written to.
    pub fn finish(self) -> io::Result<W> {
        finish(self.rows)
    }

    /// Whether these are the first colliders of the pair to touch.
    fn touch(&mut self, pair: [BodyId; 2]) -> bool {
        let count = self.touching.entry(pair).or_default();
        *count += 1;
        *count == 1
    }

    /// Whether these are the last colliders of the pair to part.
    fn part(&mut self, pair: [BodyId; 2]) -> bool {
        let Some(count) = self.touching.get_mut(&pair) else { return false };
        *count -= 1;
        *count == 0 && self.touching.remove(&pair).is_some()
    }

    fn row(&mut self, tick: Tick, kind: &str, a: BodyId, b: Option<BodyId>) -> io::Result<()> {
        Ok(self.rows.serialize((tick.0, kind, name_cell(self.scene, a), b.map(|b| name_cell(self.scene, b))))?)
    }
}

fn change(event: &Event) -> Option<Change> {
    let pair = |a: ColliderId, b: ColliderId| [a.body().min(b.body()), a.body().max(b.body())];
    match *event {
        Event::Begin { a, b, .. } => Some(Change::Begin(pair(a, b))),
        Event::End { a, b, .. } => Some(Change::End(pair(a, b))),
        Event::Frozen { body, .. } => Some(Change::Frozen(body)),
        _ => None,
    }
}

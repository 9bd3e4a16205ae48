//! The table of events. The engine tells of colliders; the table tells of bodies.

use std::collections::BTreeMap;
use std::io::{self, Write};

use samestep::{BodyId, ColliderId, Event, World};
use serde::Serialize;

use super::{finish, name_cell, start, text_cell};
use crate::Scene;

/// Writes CSV rows `tick,kind,a,b`. Two bodies `begin` when their first colliders touch and `end` when their last
/// part, and likewise `enter` and `exit`, with the sensor's body as `a`. In a `broken` row, `a` is a joint.
pub struct EventsWriter<'a, W: Write> {
    scene: &'a Scene,
    rows: csv::Writer<W>,
    /// For each `begin` or `enter` that still stands, how many pairs of colliders uphold it.
    standing: BTreeMap<Row, u32>,
}

opaque_debug!(EventsWriter ['_, W] W: Write);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    kind: Kind,
    a: BodyId,
    b: Option<BodyId>,
}

/// In the order of a tick's rows. Beginnings come before ends, so that a touch that moves from one collider to the
/// next within a tick is no event.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Removed,
    Spawned,
    Wake,
    Begin,
    Hit,
    End,
    Enter,
    Exit,
    Sleep,
    Frozen,
    Broken,
}

impl<'a, W: Write> EventsWriter<'a, W> {
    /// Writes the header. The writer has a buffer of its own.
    pub fn new(out: W, scene: &'a Scene) -> io::Result<Self> {
        Ok(Self { scene, rows: start(out, "tick,kind,a,b")?, standing: BTreeMap::new() })
    }

    /// Writes the events of the world's last step. It must see every tick, once.
    pub fn write(&mut self, world: &World) -> io::Result<()> {
        let mut rows: Vec<_> = world.events().iter().filter_map(Row::of).collect();
        rows.sort();
        rows.retain(|&row| self.is_news(row));
        rows.dedup();
        let name = |body| name_cell(self.scene, body);
        for Row { kind, a, b } in rows {
            self.rows.serialize((world.tick().0, kind, name(a), b.map(name)))?;
        }
        for event in world.events() {
            if let Event::Broken { joint, .. } = *event {
                let name = text_cell(self.scene.joint_name(joint).unwrap_or_default());
                self.rows.serialize((world.tick().0, Kind::Broken, name, ""))?;
            }
        }
        Ok(())
    }

    /// Flushes the rows, and gives back what they were written to.
    pub fn finish(self) -> io::Result<W> {
        finish(self.rows)
    }

    fn is_news(&mut self, row: Row) -> bool {
        match row.kind {
            Kind::Begin | Kind::Enter => self.open(row),
            Kind::End => self.close(Row { kind: Kind::Begin, ..row }),
            Kind::Exit => self.close(Row { kind: Kind::Enter, ..row }),
            _ => true,
        }
    }

    /// Whether these are the first colliders of the pair to meet.
    fn open(&mut self, opening: Row) -> bool {
        let count = self.standing.entry(opening).or_default();
        *count += 1;
        *count == 1
    }

    /// Whether these are the last colliders of the pair to part.
    fn close(&mut self, opening: Row) -> bool {
        let Some(count) = self.standing.get_mut(&opening) else { return false };
        *count -= 1;
        *count == 0 && self.standing.remove(&opening).is_some()
    }
}

impl Row {
    fn of(event: &Event) -> Option<Self> {
        let single = |kind, a| Self { kind, a, b: None };
        let sensing = |kind, a: ColliderId, b: ColliderId| Self { kind, a: a.body(), b: Some(b.body()) };
        let touching = |kind, a: ColliderId, b: ColliderId| sensing(kind, a.min(b), a.max(b));
        Some(match *event {
            Event::Removed { body, .. } => single(Kind::Removed, body),
            Event::Spawned { body, .. } => single(Kind::Spawned, body),
            Event::Wake { body, .. } => single(Kind::Wake, body),
            Event::Begin { a, b, .. } => touching(Kind::Begin, a, b),
            Event::Hit { a, b, .. } => touching(Kind::Hit, a, b),
            Event::End { a, b, .. } => touching(Kind::End, a, b),
            Event::Enter { sensor, other, .. } => sensing(Kind::Enter, sensor, other),
            Event::Exit { sensor, other, .. } => sensing(Kind::Exit, sensor, other),
            Event::Sleep { body, .. } => single(Kind::Sleep, body),
            Event::Frozen { body, .. } => single(Kind::Frozen, body),
            _ => return None,
        })
    }
}

//! The `action` list. Each action is tried, in playing order, on a world that holds the bodies of its tick.

mod effects;
mod operands;

use std::collections::BTreeMap;

use samestep::{BodyId, Command, Tick, World};

use self::effects::{EFFECTS, Effect};
use self::operands::Action;
use super::Timeline;
use super::body::{Bodies, Entry};
use super::context::Context;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;

/// The keys that can stand beside an effect.
const OPERANDS: [&str; 6] = ["body", "collider", "other", "at", "rotation", "tick"];

/// A world that never steps, and what the actions so far have done to its bodies.
struct Rehearsal<'a> {
    world: World,
    bodies: &'a Bodies<'a>,
    removals: BTreeMap<BodyId, Tick>,
    /// How many colliders each body has gained.
    additions: BTreeMap<BodyId, u32>,
}

/// `trial` holds the bodies of tick 0.
pub(super) fn read_all(
    list: Field<'_>,
    bodies: &Bodies<'_>,
    context: &mut Context<'_>,
    trial: World,
) -> Result<Timeline, Fault> {
    let names: Vec<_> = EFFECTS.iter().map(|effect| effect.key).collect();
    let mut rehearsal = Rehearsal { world: trial, bodies, removals: BTreeMap::new(), additions: BTreeMap::new() };
    let mut late = bodies.spawns.range(Tick(1)..).peekable();
    let mut timeline = Timeline::new();
    for (tick, table) in in_playing_order(&list, &names)? {
        while let Some((_, spawns)) = late.next_if(|&(&spawn, _)| spawn <= tick) {
            spawns.iter().try_for_each(|(_, spawn)| rehearsal.apply(spawn, tick)).map_err(|e| table.refusal(e))?;
        }
        let subject = table.read("body", |name| name.look_up("body", &bodies.directory))?.map(Entry::id);
        let command = rehearsal.attempt(&table, &names, tick, context).map_err(|fault| named(fault, &table))?;
        timeline.entry(tick).or_default().extend(command.map(|command| (subject, command)));
    }
    Ok(timeline)
}

fn in_playing_order<'a>(list: &'a Field<'a>, effects: &[&'static str]) -> Result<Vec<(Tick, Table<'a>)>, Fault> {
    let keys = [&OPERANDS, effects].concat();
    let mut actions = Vec::new();
    for item in list.sections()? {
        let action = item.table(&keys)?;
        actions.push((Tick(action.read("tick", Field::tick)?.unwrap_or(0)), action));
    }
    actions.sort_by_key(|&(tick, _)| tick);
    Ok(actions)
}

fn named(fault: Fault, action: &Table<'_>) -> Fault {
    match action.read("body", Field::text) {
        Ok(Some(name)) => fault.of_body(name),
        _ => fault,
    }
}

fn check_operands(action: &Table<'_>, effect: &Effect) -> Result<(), Fault> {
    let stray = OPERANDS.into_iter().filter(|key| !effect.takes(key)).find_map(|key| action.get(key));
    stray.map_or(Ok(()), |stray| Err(stray.fault(Cause::Stray(effect.key))))
}

impl Rehearsal<'_> {
    /// The command of an action, once the world has accepted it, or none if the action asks for nothing.
    fn attempt(
        &mut self,
        table: &Table<'_>,
        effects: &[&'static str],
        tick: Tick,
        context: &mut Context<'_>,
    ) -> Result<Option<Command>, Fault> {
        let (index, value) = table.one_of(effects)?;
        check_operands(table, &EFFECTS[index])?;
        let command = (EFFECTS[index].read)(&mut Action { table, tick, rehearsal: self, context }, value)?;
        if let Some(command) = &command {
            self.apply(command, tick).map_err(|error| value.refusal_beside(table, error))?;
        }
        Ok(command)
    }

    fn apply(&mut self, command: &Command, tick: Tick) -> Result<(), samestep::Error> {
        self.world.apply(command)?;
        match *command {
            Command::Remove { body } => _ = self.removals.insert(body, tick),
            Command::AddCollider { body, .. } => *self.additions.entry(body).or_default() += 1,
            // No step takes the body there, and the next move starts from there.
            Command::MoveTo { body, position, rotation } => self.world.teleport(body, position, rotation)?,
            _ => {}
        }
        Ok(())
    }
}

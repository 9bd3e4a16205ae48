//! The `action` list. Each action is tried, in playing order, on a world that holds the bodies and joints of its tick.

mod effects;
mod operands;
mod rehearsal;

use samestep::{Command, Tick};

use self::effects::{EFFECTS, Effect};
use self::operands::Action;
pub(super) use self::rehearsal::Rehearsal;
use super::Cues;
use super::body::Entry;
use super::context::Context;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;

/// The keys that can stand beside an effect.
const OPERANDS: [&str; 11] =
    ["body", "collider", "other", "to", "joint", "dof", "ragdoll", "at", "rotation", "offset", "tick"];

pub(super) fn read_all(
    list: Field<'_>,
    rehearsal: &mut Rehearsal<'_>,
    context: &mut Context<'_>,
) -> Result<Cues, Fault> {
    let names: Vec<_> = EFFECTS.iter().map(|effect| effect.key).collect();
    let mut timeline = Cues::new();
    for (tick, table) in in_playing_order(&list, &names)? {
        rehearsal.reach(tick, &table)?;
        let subject = table.read("body", |name| name.look_up("body", &rehearsal.bodies.directory))?.map(Entry::id);
        let commands = rehearsal.attempt(&table, &names, tick, context).map_err(|fault| named(fault, &table))?;
        timeline.entry(tick).or_default().extend(commands.into_iter().map(|command| (subject, command)));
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
    match ["body", "joint", "ragdoll"].into_iter().find_map(|noun| Some((noun, action.get(noun)?.text().ok()?))) {
        Some((noun, name)) => fault.of(noun, name),
        None => fault,
    }
}

fn check_operands(action: &Table<'_>, effect: &Effect) -> Result<(), Fault> {
    let stray = OPERANDS.into_iter().filter(|key| !effect.takes(key)).find_map(|key| action.get(key));
    stray.map_or(Ok(()), |stray| Err(stray.fault(Cause::Stray(effect.key))))
}

impl Rehearsal<'_> {
    /// The commands of an action, once the world has accepted them.
    fn attempt(
        &mut self,
        table: &Table<'_>,
        effects: &[&'static str],
        tick: Tick,
        context: &mut Context<'_>,
    ) -> Result<Vec<Command>, Fault> {
        let (index, value) = table.one_of(effects)?;
        check_operands(table, &EFFECTS[index])?;
        let commands = (EFFECTS[index].read)(&mut Action { table, tick, rehearsal: self, context }, value)?;
        for command in &commands {
            self.apply(command, tick).map_err(|error| value.refusal_beside(table, error))?;
        }
        Ok(commands)
    }
}

//! The `action` list. A new effect is a line in [`EFFECTS`].

use std::collections::BTreeMap;

use samestep::{BodyId, Command, World};

use super::Timeline;
use super::body::Bodies;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::{Table, nearest};
use crate::text::excerpt;

/// Makes the command from the effect's value, or none if the value asks for nothing.
type Reader = fn(BodyId, Field<'_>, &Table<'_>) -> Result<Option<Command>, Fault>;

const EFFECTS: [(&str, Reader); 6] = [
    ("impulse", |body, value, _| Ok(Some(Command::ApplyImpulse { body, impulse: value.vector()? }))),
    ("velocity", |body, value, _| Ok(Some(Command::SetVelocity { body, velocity: value.vector()? }))),
    ("angular_velocity", |body, value, _| {
        Ok(Some(Command::SetAngularVelocity { body, angular_velocity: value.vector()? }))
    }),
    ("position", |body, value, action| {
        let rotation = action.read("rotation", Field::rotation)?;
        Ok(Some(Command::Teleport { body, position: value.position()?, rotation }))
    }),
    ("remove", |body, value, _| Ok(value.flag()?.then_some(Command::Remove { body }))),
    ("walk", |_, value, _| Err(value.fault(Cause::Unsupported("characters")))),
];

/// Reads every action, and tries it on `trial`, which holds all of the bodies.
pub(super) fn read_all(list: Field<'_>, bodies: &Bodies, trial: &mut World) -> Result<Timeline, Fault> {
    let mut timeline = Timeline::new();
    let mut removals = BTreeMap::new();
    for (tick, action) in in_playing_order(&list)? {
        let target = action.need("body")?;
        let name = target.text()?;
        let (body, spawn) = find(&target, bodies)?;
        let fault = |cause| action.fault(cause).of_body(name);
        let Some(command) = command(body, &action).map_err(|fault| fault.of_body(name))? else { continue };
        if tick < spawn {
            return Err(fault(Cause::NotYetSpawned(spawn)));
        }
        if let Some(&removal) = removals.get(&body) {
            return Err(fault(Cause::AlreadyRemoved(removal)));
        }
        trial.apply(&command).map_err(|error| action.refusal(error).of_body(name))?;
        if matches!(command, Command::Remove { .. }) {
            removals.insert(body, tick);
        }
        timeline.entry(tick).or_default().push((body, command));
    }
    Ok(timeline)
}

fn in_playing_order<'a>(list: &'a Field<'a>) -> Result<Vec<(u64, Table<'a>)>, Fault> {
    let keys = [&["tick", "body"][..], &EFFECTS.map(|(key, _)| key), &["rotation"]].concat();
    let mut actions = Vec::new();
    for item in list.sections()? {
        let action = item.table(&keys)?;
        actions.push((action.read("tick", Field::tick)?.unwrap_or(0), action));
    }
    actions.sort_by_key(|&(tick, _)| tick);
    Ok(actions)
}

/// The body that a field names, and the tick at which it appears.
fn find(target: &Field<'_>, bodies: &Bodies) -> Result<(BodyId, u64), Fault> {
    let name = target.text()?;
    let &(index, spawn) = bodies.directory.get(name).ok_or_else(|| {
        let nearest = nearest(name, bodies.names.iter().map(String::as_str)).map(excerpt);
        target.fault(Cause::UnknownBody { name: excerpt(name), nearest })
    })?;
    Ok((BodyId::from_key(index as u64), spawn))
}

fn command(body: BodyId, action: &Table<'_>) -> Result<Option<Command>, Fault> {
    if let (Some(rotation), None) = (action.get("rotation"), action.get("position")) {
        return Err(rotation.fault(Cause::Missing("a \"position\" beside it".to_owned())));
    }
    let (index, value) = action.one_of(&EFFECTS.map(|(key, _)| key))?;
    EFFECTS[index].1(body, value, action)
}

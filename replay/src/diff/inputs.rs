//! What the games put in: commands, the hook's answers, and their own data.

use std::collections::{BTreeMap, VecDeque};

use samestep::inspect::{self, Field, Value};
use samestep::{BodyId, Command, JointId, Subject};

use super::names::Names;
use super::source::{Moment, Pair};
use super::{Error, Object};
use crate::recording::{self, Entry, GameData};

/// Both entries, if both say how their tick came about.
fn stepped(moments: &[Moment; 2]) -> Option<[&Entry; 2]> {
    let [a, b] = moments.each_ref().map(|moment| moment.entry.as_deref().filter(|entry| !entry.is_restored));
    Some([a?, b?])
}

pub(super) fn commands_differ(moments: &[Moment; 2]) -> bool {
    stepped(moments).is_some_and(|[a, b]| a.before_step != b.before_step || a.after_step != b.after_step)
}

pub(super) fn hook(moments: &[Moment; 2]) -> Vec<inspect::FieldDifference> {
    let fields = stepped(moments).map(|both| both.map(|entry| inspect::fields("answers", &entry.hook_answers)));
    fields.map(|[a, b]| inspect::compare(&a, &b)).unwrap_or_default()
}

/// Bytes or fields that only one side recorded at all are no difference: the games need not record alike.
pub(super) fn game(moments: &[Moment; 2]) -> Vec<inspect::FieldDifference> {
    let [Some(a), Some(b)] = moments.each_ref().map(|moment| moment.entry.as_deref().map(Entry::game_data)) else {
        return Vec::new();
    };
    let compare =
        |[a, b]: [&[Field]; 2]| if a.is_empty() || b.is_empty() { Vec::new() } else { inspect::compare(a, b) };
    let mut differences = compare([a, b].map(GameData::fields));
    if a.bytes() != b.bytes() {
        let [a, b] = [a, b].map(|data| inspect::fields("bytes", data.bytes()));
        differences.extend(compare([&a, &b]));
    }
    differences
}

/// The commands that only one side has, with those of one kind for one body paired up.
pub(super) fn commands(pair: &mut Pair, moments: &[Moment; 2], names: &Names) -> Result<Vec<Object>, Error> {
    let Some(entries) = stepped(moments).filter(|_| commands_differ(moments)) else { return Ok(Vec::new()) };
    let lists = pair.both(|source, side| {
        match source.playback().map(|playback| playback.recording_mut().commands(entries[side])) {
            Some(Err(recording::Error::Engine(_))) | None => Ok(None),
            Some(commands) => Ok(Some(commands.map(|commands| [commands.before_step, commands.after_step].concat())?)),
        }
    })?;
    let Some(lists) = lists else {
        return Ok(vec![names.other("command", "commands that this build cannot read", Vec::new())]);
    };

    let mut objects = Vec::new();
    for ((name, bodies, joint), [mut a, mut b]) in unmatched(entries, &lists) {
        let mut bodies: Vec<_> = bodies.into_iter().map(|id| names.body(id)).collect();
        let mut whom: Vec<_> = bodies.iter().map(|body| format!("{body:?}")).collect();
        match joint {
            Some(joint) if bodies.is_empty() => {
                let joint = names.object(Subject::Joint(joint), [true; 2], Vec::new());
                (whom, bodies) = (vec![joint.title], joint.bodies);
            }
            joint => whom.extend(joint.map(|joint| format!("joint {:?}", names.joint(joint)))),
        }
        let title = format!("command {name}{}{}", if whom.is_empty() { "" } else { " for " }, whom.join(" and "));
        while let both @ ([Some(_), _] | [_, Some(_)]) = [a.pop_front(), b.pop_front()] {
            let exists = both.each_ref().map(Option::is_some);
            let [a, b] = both.map(Option::unwrap_or_default);
            objects.push(Object {
                bodies: bodies.clone(),
                exists,
                ..names.other("command", &title, inspect::compare(&a, &b))
            });
        }
    }
    if objects.is_empty() {
        objects.push(names.other("command", "the same commands, in another order", Vec::new()));
    }
    Ok(objects)
}

type Groups = BTreeMap<(&'static str, Vec<BodyId>, Option<JointId>), [VecDeque<Vec<Field>>; 2]>;

/// The fields of each side's commands that have no equal on the other, by the command's name and what it names.
fn unmatched(entries: [&Entry; 2], lists: &[Vec<Command>; 2]) -> Groups {
    let bytes = entries.map(|entry| entry.before_step.iter().chain(&entry.after_step));
    let mut groups = Groups::new();
    for (side, commands) in lists.iter().enumerate() {
        let mut others: BTreeMap<&Vec<u8>, usize> = BTreeMap::new();
        bytes[1 - side].clone().for_each(|bytes| *others.entry(bytes).or_default() += 1);
        for (command, bytes) in commands.iter().zip(bytes[side].clone()) {
            if let Some(equals) = others.get_mut(bytes).filter(|equals| **equals > 0) {
                *equals -= 1;
                continue;
            }
            let fields = command.fields();
            let joint =
                fields.iter().find_map(|field| if let Value::Joint(id) = field.value { Some(id) } else { None });
            groups.entry((command.name(), command.bodies(), joint)).or_default()[side].push_back(fields);
        }
    }
    groups
}

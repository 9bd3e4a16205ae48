//! The top of a scene file: its settings, and a line for each kind of object.

use std::mem;

use samestep::{Settings, World};

use super::action::Rehearsal;
use super::context::Context;
use super::error::Fault;
use super::field::Field;
use super::filter::Groups;
use super::joint::Joints;
use super::keys::Table;
use super::ragdoll::{self, Cast};
use super::{Scene, action, body, character, soft_body, vehicle, water};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "steps", "rate", "substeps", "gravity", "sleep", "hit_speed",
    "group", "body", "joint", "ragdoll", "action", "character", "vehicle", "water", "soft_body",
    // For editors, which find the JSON Schema by it.
    "$schema",
];
pub(super) const DEFAULT_STEPS: u64 = 600;

pub(super) fn read(top: Field<'_>, context: &mut Context<'_>) -> Result<Scene, Fault> {
    let top = top.table(KEYS)?;
    let steps = top.read("steps", Field::tick)?.unwrap_or(DEFAULT_STEPS);
    let settings = settings(&top)?;
    let mut trial = World::with_settings(settings).map_err(|error| top.refusal(error))?;
    context.groups = top.read("group", Groups::read)?.unwrap_or_default();
    let lists = ["body", "character", "vehicle", "water", "soft_body"].map(|key| top.get(key));
    let readers = [body::read_all, character::read_all, vehicle::read_all, water::read_all, soft_body::read_all];
    let mut bodies = body::Bodies::default();
    for (list, read_all) in lists.iter().zip(readers) {
        list.iter().try_for_each(|list| read_all(list, &mut bodies, context, &mut trial))?;
    }
    let [joint_list, ragdoll_list] = ["joint", "ragdoll"].map(|key| top.get(key));
    let mut joints = Joints::reserved(joint_list.as_ref())?;
    let cast = Cast { bodies: &mut bodies, joints: &mut joints, trial: &mut trial };
    let ragdolls = ragdoll_list.as_ref().map(|list| ragdoll::read_all(list, cast, context));
    let ragdolls = ragdolls.transpose()?.unwrap_or_default();
    joints.read(joint_list.as_ref(), &bodies)?;
    let mut rehearsal = Rehearsal::new(trial, &bodies, &joints, &ragdolls);
    let actions = top.read("action", |list| action::read_all(list, &mut rehearsal, context))?.unwrap_or_default();
    rehearsal.finish(&top)?;
    let (body::Bodies { names, mut spawns, .. }, breakables) = (bodies, mem::take(&mut context.breakables));
    for (joint, command) in joints.arrivals {
        spawns.entry(joint.spawn).or_default().push((Some(joint.bodies.1), command));
    }
    let (joint_names, mesh_files, warnings) = (joints.names, Vec::new(), Vec::new());
    Ok(Scene { steps, settings, names, joint_names, spawns, actions, breakables, mesh_files, warnings })
}

fn settings(top: &Table<'_>) -> Result<Settings, Fault> {
    let mut settings = Settings::default();
    settings.rate = top.read("rate", Field::number)?.unwrap_or(settings.rate);
    settings.substeps = top.read("substeps", Field::count)?.unwrap_or(settings.substeps);
    settings.gravity = top.read("gravity", Field::vector)?.unwrap_or(settings.gravity);
    settings.sleep = top.read("sleep", Field::flag)?.unwrap_or(settings.sleep);
    settings.hit_speed = top.read("hit_speed", Field::number)?.unwrap_or(settings.hit_speed);
    Ok(settings)
}

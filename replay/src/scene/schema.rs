//! The top of a scene file: its settings, and a line for each kind of object.

use std::mem;

use samestep::{Settings, World};

use super::context::Context;
use super::error::Fault;
use super::field::Field;
use super::filter::Groups;
use super::keys::Table;
use super::{Scene, action, body};

const KEYS: &[&str] =
    &["steps", "rate", "substeps", "gravity", "sleep", "hit_speed", "group", "body", "action", "joint", "character"];
const DEFAULT_STEPS: u64 = 600;

pub(super) fn read(top: Field<'_>, context: &mut Context<'_>) -> Result<Scene, Fault> {
    let top = top.table(KEYS)?;
    top.unsupported("joint", "joints")?;
    top.unsupported("character", "characters")?;
    let steps = top.read("steps", Field::tick)?.unwrap_or(DEFAULT_STEPS);
    let settings = settings(&top)?;
    let mut trial = World::with_settings(settings).map_err(|error| top.refusal(error))?;
    context.groups = top.read("group", Groups::read)?.unwrap_or_default();
    let list = top.get("body");
    let bodies = list.as_ref().map(|list| body::read_all(list, context, &mut trial)).transpose()?.unwrap_or_default();
    let actions = top.read("action", |list| action::read_all(list, &bodies, context, trial))?.unwrap_or_default();
    let (body::Bodies { names, spawns, .. }, breakables) = (bodies, mem::take(&mut context.breakables));
    Ok(Scene { steps, settings, names, spawns, actions, breakables, mesh_files: Vec::new(), warnings: Vec::new() })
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

//! `samestep schema`: a JSON Schema of scene files, from which editors complete and check them.
//!
//! It knows keys and types, and leaves limits and names to the reader. A test holds its keys to the reader's.

mod actions;
mod bodies;
mod joints;
mod language;
mod shapes;
mod soft_bodies;
mod vehicles;

use anyhow::Result;
use serde_json::{Map, json};

use self::language::*;
use crate::{Status, terminal};

pub fn schema() -> Result<Status> {
    let mut schema = table(keys! {
        steps: whole(), "The tick at which the scene ends. Default: 600";
        rate: number(), "Ticks per second. Default: 60";
        substeps: whole(), "Solver substeps per tick. Default: 4";
        gravity: vector(), "In m/s². Default: [0, -9.81, 0]";
        sleep: flag(), "Whether bodies at rest fall asleep. Default: true";
        hit_speed: number(), "The least closing speed that makes a hit event. Default: 1";
        group: list(bodies::group()), "Sets of colliders, some pairs of which do not meet";
        body: list(table(bodies::body())), "Rigid bodies";
        character: list(bodies::character()), "Capsules that walk";
        vehicle: list(vehicles::vehicle()), "Bodies with wheels";
        water: list(bodies::basin()), "Bodies whose colliders are full of water";
        soft_body: list(soft_bodies::soft_body()), "Rope, cloth, balloons and jelly";
        joint: list(joints::joint()), "What holds bodies together";
        ragdoll: list(joints::ragdoll()), "Figures of jointed bones";
        action: list(actions::action()), "What happens, and at which tick";
    });
    schema["properties"]["$schema"] = text();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("samestep scene");
    let definitions = [shapes::definitions(), joints::definitions()].into_iter().flatten();
    schema["definitions"] = Map::from_iter(definitions.map(|(name, kind)| (name.to_owned(), kind))).into();
    format!("{schema:#}").lines().try_for_each(terminal::say)?;
    Ok(Status::Success)
}

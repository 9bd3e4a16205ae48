//! `KHR_physics_rigid_bodies` as a plan of bodies and joints, which the engine has tried and accepted.

mod bodies;
mod filters;
mod joints;
mod limits;
mod markers;
mod materials;
mod motion;
mod owners;
mod rules;

use std::collections::BTreeMap;

use samestep::joint::JointKind;
use samestep::{BodyDef, World};

use self::owners::Owners;
use super::affine::{Affine, Triple};
use super::file::File;
use super::{Placement, Warning};
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub parts: Vec<Part>,
    pub links: Vec<Link>,
    pub part_names: Names<usize>,
    pub link_names: Names<usize>,
    /// The place of each collider's part, and its own place there.
    pub collider_names: Names<(usize, u32)>,
    /// The bit of each collision system.
    pub layers: BTreeMap<String, u64>,
}

/// A body, with what a placement changes kept apart from the rest.
#[derive(Debug)]
pub(super) struct Part {
    pub node: usize,
    pub def: BodyDef,
    pub pose: Affine,
    pub velocity: Triple,
    pub angular_velocity: Triple,
}

/// A joint between two parts, of which the first may be the world.
#[derive(Debug)]
pub(super) struct Link {
    pub node: usize,
    pub kind: JointKind,
    pub parts: (Option<usize>, usize),
    pub frames: [Affine; 2],
    pub collides: bool,
}

#[derive(Debug, Default)]
pub(super) struct Names<T>(pub BTreeMap<String, T>);

impl<T> Names<T> {
    /// A name that is taken gets `#` and the node's index, and then a count if the node needs several.
    fn add(&mut self, name: &str, node: usize, value: T) {
        let numbered = (2..).map(|count| format!("{name}#{node}.{count}"));
        let mut candidates = [name.to_owned(), format!("{name}#{node}")].into_iter().chain(numbered);
        let free = candidates.find(|candidate| !self.0.contains_key(candidate));
        self.0.extend(free.map(|name| (name, value)));
    }
}

impl Names<usize> {
    pub fn in_order(&self) -> Vec<String> {
        let by_place = BTreeMap::from_iter(self.0.iter().map(|(name, place)| (place, name.clone())));
        by_place.into_values().collect()
    }
}

impl Plan {
    pub fn read(file: &File<'_>) -> Result<Self, Fault> {
        survey(file)?;
        let (mut plan, owners) = (Self::default(), Owners::read(file)?);
        let places = bodies::read(file, &owners, &mut plan)?;
        joints::read(file, &owners, places, &mut plan)?;
        if plan.parts.is_empty() {
            file.warn(Field::top(file.top), Warning::NoBodies);
        }
        let mut trial = World::new();
        for (node, _, command) in plan.commands(&Placement::new(0)) {
            trial.apply(&command).map_err(|error| file.nodes[node].field().fault(Cause::Refused(error)))?;
        }
        Ok(plan)
    }

    /// Gives its place.
    fn add_part(&mut self, file: &File<'_>, part: Part) -> usize {
        self.part_names.add(&file.nodes[part.node].name, part.node, self.parts.len());
        self.parts.push(part);
        self.parts.len() - 1
    }

    fn add_link(&mut self, name: &str, link: Link) {
        self.link_names.add(name, link.node, self.links.len());
        self.links.push(link);
    }
}

/// Warns of the nodes whose physics is not all taken.
fn survey(file: &File<'_>) -> Result<(), Fault> {
    for node in (0..file.nodes.count()).map(|index| &file.nodes[index]) {
        let Some(physics) = node.physics() else { continue };
        file.object(physics, &["motion", "collider", "trigger", "joint"])?;
        if node.has_physics() && !node.is_in_scene {
            file.warn(physics, Warning::OutsideScene);
        } else if node.has_physics() && node.is_animated {
            file.warn(physics, Warning::Animated);
        }
    }
    Ok(())
}

/// A number that the specification's schema does not let be negative.
fn amount(field: Field<'_>) -> Result<f32, Fault> {
    Some(field.number()?).filter(|&number| number >= 0.0).ok_or_else(|| field.expected("a number of 0 or more"))
}

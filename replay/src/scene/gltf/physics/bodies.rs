//! Bodies, in the order of their nodes: one for each motion, and static ones for what has no motion above it.

use std::collections::BTreeMap;

use samestep::joint::Parallel;
use samestep::{BodyDef, BodyKind, ColliderDef, Shape};

use super::filters::Filters;
use super::materials::Materials;
use super::motion::Motion;
use super::owners::Owners;
use super::{Link, Part, Plan};
use crate::scene::error::Fault;
use crate::scene::gltf::affine::{Affine, narrow};
use crate::scene::gltf::file::File;
use crate::scene::gltf::geometry::{Placed, Role, Shapes};

/// A body that is still gathering its colliders.
#[derive(Default)]
struct Draft {
    motion: Option<Motion>,
    /// Each with its node.
    colliders: Vec<(usize, ColliderDef)>,
    has_solid: bool,
}

struct Reader<'a> {
    file: &'a File<'a>,
    owners: &'a Owners,
    shapes: Shapes<'a>,
    materials: Materials<'a>,
    filters: Filters<'a>,
    /// By node.
    drafts: BTreeMap<usize, Draft>,
}

/// Gives the place among the parts of each node that is a body.
pub(super) fn read(file: &File<'_>, owners: &Owners, plan: &mut Plan) -> Result<BTreeMap<usize, usize>, Fault> {
    let (shapes, materials, filters) = (Shapes::new(file)?, Materials::read(file)?, Filters::read(file)?);
    let mut reader = Reader { file, owners, shapes, materials, filters, drafts: BTreeMap::new() };
    if file.nodes.in_scene().any(|node| file.nodes[node].has_physics()) {
        file.nodes.in_scene().try_for_each(|node| reader.motion(node))?;
        file.nodes.in_scene().try_for_each(|node| reader.collider(node).and_then(|()| reader.trigger(node)))?;
    } else {
        file.nodes.in_scene().try_for_each(|node| reader.scenery(node))?;
    }
    plan.layers = reader.filters.layers;
    Ok(reader.drafts.into_iter().map(|(node, draft)| (node, draft.finish(file, node, plan))).collect())
}

impl Reader<'_> {
    fn motion(&mut self, node: usize) -> Result<(), Fault> {
        let Some(physics) = self.file.nodes[node].physics() else { return Ok(()) };
        let Some(field) = physics.get("motion") else { return Ok(()) };
        self.drafts.entry(node).or_default().motion = Some(Motion::read(self.file, node, field)?);
        Ok(())
    }

    fn collider(&mut self, node: usize) -> Result<(), Fault> {
        let Some(physics) = self.file.nodes[node].physics() else { return Ok(()) };
        let Some(field) = physics.get("collider") else { return Ok(()) };
        let table = self.file.object(field, &["geometry", "shape", "physicsMaterial", "collisionFilter"])?;
        let owner = self.owners.of_collider(node);
        let material = self.materials.get(self.file, table.get("physicsMaterial"))?;
        let filter = self.filters.get(table.get("collisionFilter"))?;
        let placed = self.shapes.read(node, &table, self.role(owner, false))?;
        self.drafts.entry(owner).or_default().has_solid |= placed.is_some();
        self.attach(node, owner, placed, |collider| collider.material(material).filter(filter));
        Ok(())
    }

    fn trigger(&mut self, node: usize) -> Result<(), Fault> {
        let nodes = &self.file.nodes;
        let Some(physics) = nodes[node].physics() else { return Ok(()) };
        let Some(field) = physics.get("trigger") else { return Ok(()) };
        let table = self.file.object(field, &["geometry", "shape", "nodes", "collisionFilter"])?;
        if table.get("nodes").is_some() && table.get("geometry").or(table.get("shape")).is_none() {
            return Ok(());
        }
        let compound = self.owners.compounds[node].and_then(|compound| nodes[compound].physics());
        let compound = compound.as_ref().and_then(|physics| physics.get("trigger"));
        let inherited = compound.as_ref().and_then(|trigger| trigger.get("collisionFilter"));
        let (owner, filter) =
            (self.owners.of_trigger(node), self.filters.get(table.get("collisionFilter").or(inherited))?);
        let placed = self.shapes.read(node, &table, self.role(owner, true))?;
        self.attach(node, owner, placed, |collider| collider.sensor(true).density(0.0).filter(filter));
        Ok(())
    }

    /// In a file without physics, whatever is shown is a static mesh.
    fn scenery(&mut self, node: usize) -> Result<(), Fault> {
        if self.file.nodes[node].mesh.is_some() {
            let placed = self.shapes.visible(node)?;
            self.attach(node, node, placed, |collider| collider);
        }
        Ok(())
    }

    fn role(&self, owner: usize, is_trigger: bool) -> Role {
        let motion = self.drafts.get(&owner).and_then(|draft| draft.motion.as_ref());
        Role { is_dynamic: motion.is_some_and(|motion| motion.kind == BodyKind::Dynamic), is_trigger }
    }

    fn attach(&mut self, node: usize, owner: usize, placed: Placed, dress: impl FnOnce(ColliderDef) -> ColliderDef) {
        let colliders = &mut self.drafts.entry(owner).or_default().colliders;
        if let Some((shape, world)) = placed {
            let pose = self.file.nodes[owner].pose();
            // The origins are subtracted first, so that it does not matter how far out both are.
            let offset = [0, 1, 2].map(|axis| world.origin[axis] - pose.origin[axis]);
            let local = pose.at([0.0; 3]).inverse() * world.at(offset);
            colliders
                .push((node, dress(ColliderDef::new(shape).position(narrow(local.origin)).rotation(local.quat()))));
        }
    }
}

impl Draft {
    fn finish(self, file: &File<'_>, node: usize, plan: &mut Plan) -> usize {
        for (index, (node, _)) in (0..).zip(&self.colliders) {
            plan.collider_names.add(&file.nodes[*node].name, *node, (plan.parts.len(), index));
        }
        let kind = self.motion.as_ref().map_or(BodyKind::Static, |motion| motion.kind);
        let mut colliders = self.colliders.into_iter().map(|(_, collider)| collider);
        // The engine judges rest by the speed of a body's surface, so one without any would fall asleep as it spins.
        let bare = || BodyDef::new(kind, Shape::empty()).can_sleep(kind != BodyKind::Dynamic);
        let def = colliders.next().map_or_else(bare, |first| BodyDef::new(kind, first));
        let part = Part::at_rest(file, node, colliders.fold(def, BodyDef::collider));
        let Some(motion) = self.motion else { return plan.add_part(file, part) };
        let pose = part.pose;
        let place = plan.add_part(file, motion.apply(part, self.has_solid));
        if let Some(axle) = motion.axle {
            let (kind, frames): (_, [Affine; 2]) = (Parallel::new().into(), [pose * axle, axle]);
            let name = format!("{}#axle", file.nodes[node].name);
            plan.add_link(&name, Link { node, kind, parts: (None, place), frames, collides: true });
        }
        place
    }
}

impl Part {
    pub fn at_rest(file: &File<'_>, node: usize, def: BodyDef) -> Self {
        Self { node, def, pose: file.nodes[node].pose(), velocity: [0.0; 3], angular_velocity: [0.0; 3] }
    }
}

//! Which node's body each collider, trigger and joint belongs to.

use crate::scene::error::Fault;
use crate::scene::gltf::Problem;
use crate::scene::gltf::file::{File, Nodes};

pub(super) struct Owners {
    /// For each node, the nearest with a motion among it and its ancestors.
    pub movers: Vec<Option<usize>>,
    /// Likewise the nearest that is a static compound.
    groups: Vec<Option<usize>>,
    /// Likewise the owner of the nearest collider.
    holders: Vec<Option<usize>>,
    /// For each node, the outermost compound trigger that it is a part of.
    pub compounds: Vec<Option<usize>>,
}

impl Owners {
    pub fn read(file: &File<'_>) -> Result<Self, Fault> {
        let nodes = &file.nodes;
        let movers = nearest(nodes, |node| nodes[node].has("motion").then_some(node));
        let groups = nearest(nodes, |node| is_static_compound(nodes, node).then_some(node));
        let mut owners = Self { movers, groups, holders: Vec::new(), compounds: compounds(nodes)? };
        let mut solid = vec![None; nodes.count()];
        for node in nodes.in_scene().filter(|&node| nodes[node].has("collider")) {
            let owner = owners.of_collider(node);
            (solid[node], solid[owner]) = (Some(owner), Some(owner));
        }
        owners.holders = nearest(nodes, |node| solid[node]);
        Ok(owners)
    }

    pub fn of_collider(&self, node: usize) -> usize {
        self.movers[node].or(self.groups[node]).unwrap_or(node)
    }

    pub fn of_trigger(&self, node: usize) -> usize {
        self.movers[node].or(self.compounds[node]).unwrap_or(node)
    }

    /// A static body holds a joint as the world would, but is also kept from colliding with the other end.
    pub fn of_frame(&self, node: usize) -> Option<usize> {
        self.movers[node].or(self.holders[node])
    }
}

/// The specification has none. Blender's shows by an empty extension, or by the child that a joint on it is given.
fn is_static_compound(nodes: &Nodes<'_>, node: usize) -> bool {
    let is_frame = |&child: &usize| matches!(&*nodes[child].name, "jointSpaceA" | "jointSpaceB");
    !nodes[node].has_physics() && (nodes[node].physics().is_some() || nodes[node].children.iter().any(is_frame))
}

/// For each node of the scene, its own value, or else its parent's.
fn nearest(nodes: &Nodes<'_>, own: impl Fn(usize) -> Option<usize>) -> Vec<Option<usize>> {
    let mut values = vec![None; nodes.count()];
    for &node in nodes.order.iter().filter(|&&node| nodes[node].is_in_scene) {
        values[node] = own(node).or_else(|| values[nodes[node].parent?]);
    }
    values
}

fn compounds(nodes: &Nodes<'_>) -> Result<Vec<Option<usize>>, Fault> {
    let mut compounds = vec![None; nodes.count()];
    for &node in nodes.order.iter().filter(|&&node| nodes[node].is_in_scene) {
        let Some(physics) = nodes[node].physics() else { continue };
        let Some(trigger) = physics.get("trigger") else { continue };
        let Some(parts) = trigger.get("nodes") else { continue };
        let outermost = compounds[node].unwrap_or(node);
        for reference in parts.items()? {
            let part = nodes.list.index(reference)?;
            if !nodes.is_below(part, node) || !nodes[part].has("trigger") {
                return Err(reference.fault(Problem::StrayTrigger(nodes[part].name.clone()).into()));
            }
            compounds[part].get_or_insert(outermost);
        }
    }
    Ok(compounds)
}

//! Every node with its place in the world, and whether it is in the scene.

use std::ops::{Index, Range};

use super::tree::{self, Flaw, Forest};
use super::{List, PHYSICS, within};
use crate::scene::document;
use crate::scene::error::Fault;
use crate::scene::field::{Field, LONGEST_NAME};
use crate::scene::gltf::Problem;
use crate::scene::gltf::affine::{Affine, Triple};
use crate::scene::keys::Table;

/// No element of a node's transform is larger, so that products of a few stay finite.
const VAST: f64 = 1e30;

pub(in crate::scene::gltf) struct Nodes<'a> {
    pub list: List<'a>,
    all: Vec<Node<'a>>,
    /// Parents come before their children.
    pub order: Vec<usize>,
}

pub(in crate::scene::gltf) struct Node<'a> {
    /// Its own, or else `#` and its index.
    pub name: String,
    pub json: &'a document::Node<'a>,
    physics: Option<&'a document::Node<'a>>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub local: Affine,
    pub world: Affine,
    /// The signs of its own scale.
    pub signs: Affine,
    /// In the world, with the rotations and mirrors of it and its ancestors, but without their sizes.
    pub axes: Affine,
    pub is_in_scene: bool,
    /// Whether an animation moves it or an ancestor.
    pub is_animated: bool,
    /// Whether it or a descendant has a skin.
    pub holds_skin: bool,
    /// It and its descendants, in the order.
    family: Range<usize>,
}

impl<'a> Nodes<'a> {
    pub fn read(top: &'a document::Node<'a>, meshes: List<'_>, skins: List<'_>) -> Result<Self, Fault> {
        let list = List::new(top, &["nodes"])?;
        let all = (0..list.items.len()).map(|index| Node::read(list, index, meshes, skins));
        let mut nodes = Self { list, all: all.collect::<Result<_, _>>()?, order: Vec::new() };
        let children = Vec::from_iter(nodes.all.iter().map(|node| node.children.clone()));
        let Forest { parents, order } = tree::forest(&children).map_err(|flaw| nodes.explain(flaw))?;
        nodes.order = order;
        nodes.all.iter_mut().zip(parents).for_each(|(node, parent)| node.parent = parent);
        nodes.mark_scene(top)?;
        nodes.mark_animated(top)?;
        nodes.inherit()?;
        Ok(nodes)
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// In the order of the file.
    pub fn in_scene(&self) -> impl Iterator<Item = usize> {
        (0..self.count()).filter(|&index| self[index].is_in_scene)
    }

    pub fn is_below(&self, node: usize, ancestor: usize) -> bool {
        node != ancestor && self[ancestor].family.contains(&self[node].family.start)
    }

    fn explain(&self, flaw: Flaw) -> Fault {
        let name = |node: usize| self[node].name.clone();
        let (node, problem) = match flaw {
            Flaw::Cycle(cycle) => (cycle[0], Problem::Cycle(cycle.into_iter().map(name).collect())),
            Flaw::SecondParent { child, first } => (child, Problem::SecondParent(name(first))),
        };
        self[node].field().fault(problem.into())
    }

    /// The scene is the one that the file names, or else its first. Without any, it is all nodes.
    fn mark_scene(&mut self, top: &document::Node<'_>) -> Result<(), Fault> {
        let scenes = List::new(top, &["scenes"])?;
        let chosen = Field::top(top).object()?.read("scene", |scene| scenes.index(scene))?;
        let roots = match scenes.fields().nth(chosen.unwrap_or(0)) {
            Some(scene) => indices(&scene.object()?, "nodes", self.list)?,
            None => self.order.clone(),
        };
        roots.into_iter().for_each(|root| self.all[root].is_in_scene = true);
        Ok(())
    }

    fn mark_animated(&mut self, top: &document::Node<'_>) -> Result<(), Fault> {
        for animation in List::new(top, &["animations"])?.fields() {
            let Some(channels) = animation.get("channels") else { continue };
            for channel in channels.items()? {
                let Some(target) = channel.get("target") else { continue };
                if let Some(node) = target.get("node") {
                    self.all[self.list.index(node)?].is_animated = true;
                }
            }
        }
        Ok(())
    }

    fn inherit(&mut self) -> Result<(), Fault> {
        for (place, &index) in self.order.iter().enumerate() {
            self.all[index].family = place..place + 1;
            if let Some(parent) = self.all[index].parent {
                let Node { world, axes, is_in_scene, is_animated, .. } = self.all[parent];
                let node = &mut self.all[index];
                node.world = world * node.local;
                node.axes = (axes * node.axes).at(node.world.origin);
                node.is_in_scene |= is_in_scene;
                node.is_animated |= is_animated;
            }
            let node = &self.all[index];
            if !node.world.columns.as_flattened().iter().chain(&node.world.origin).all(|part| part.abs() < VAST) {
                return Err(node.field().fault(Problem::NotFinite.into()));
            }
        }
        for &index in self.order.iter().rev() {
            if let Node { parent: Some(parent), family: Range { end, .. }, holds_skin, .. } = self.all[index] {
                let parent = &mut self.all[parent];
                parent.family.end = parent.family.end.max(end);
                parent.holds_skin |= holds_skin;
            }
        }
        Ok(())
    }
}

impl<'a> Index<usize> for Nodes<'a> {
    type Output = Node<'a>;

    fn index(&self, index: usize) -> &Node<'a> {
        &self.all[index]
    }
}

impl<'a> Node<'a> {
    /// As though it were a root.
    fn read(list: List<'a>, index: usize, meshes: List<'_>, skins: List<'_>) -> Result<Self, Fault> {
        let (json, unnamed) = (&list.items[index], list.field(index).object()?);
        let written = unnamed.read("name", Field::text)?.filter(|name| !name.is_empty());
        let name =
            written.map_or_else(|| format!("#{index}"), |it| it[..it.floor_char_boundary(LONGEST_NAME)].to_owned());
        let node = Field::top(json).of("node", &name).object()?;
        let (local, turn, signs) = transform(&node)?;
        let skin = node.read("skin", |skin| skins.index(skin))?;
        node.read("extensions", Field::object)?;
        Ok(Self {
            json,
            physics: PHYSICS.iter().find_map(|extension| within(json, &["extensions", extension])),
            parent: None,
            children: indices(&node, "children", list)?,
            mesh: node.read("mesh", |mesh| meshes.index(mesh))?,
            skin,
            local,
            world: local,
            signs,
            axes: turn * signs,
            is_in_scene: false,
            is_animated: false,
            holds_skin: skin.is_some(),
            family: 0..0,
            name,
        })
    }

    pub fn field(&self) -> Field<'_> {
        Field::top(self.json).of("node", &self.name)
    }

    /// Its `KHR_physics_rigid_bodies`.
    pub fn physics(&self) -> Option<Field<'_>> {
        Some(Field::top(self.physics?).of("node", &self.name))
    }

    /// Whether that has this key.
    pub fn has(&self, key: &str) -> bool {
        self.physics.is_some_and(|physics| within(physics, &[key]).is_some())
    }

    pub fn has_physics(&self) -> bool {
        ["motion", "collider", "trigger", "joint"].iter().any(|key| self.has(key))
    }

    /// That of a body at this node. The signs of the node's own scale do not turn it.
    pub fn pose(&self) -> Affine {
        (self.axes * self.signs).rigid()
    }
}

/// The whole transform; its rigid part; and the signs of its scale.
fn transform(node: &Table<'_>) -> Result<(Affine, Affine, Affine), Fault> {
    let matrix = node.read("matrix", |matrix| matrix.numbers(|element| element.precise_number()))?;
    // Some writers give an identity matrix beside the other three.
    if let Some(matrix) = matrix.map(Affine::from_matrix).filter(|matrix| *matrix != Affine::IDENTITY) {
        return Ok((matrix, matrix.rigid(), Affine::scale([if matrix.is_mirror() { -1.0 } else { 1.0 }, 1.0, 1.0])));
    }
    let turn = node.read("rotation", rotation)?.unwrap_or(Affine::IDENTITY);
    let rigid = turn.at(node.read("translation", triple)?.unwrap_or_default());
    let scale = node.read("scale", triple)?.unwrap_or([1.0; 3]);
    Ok((rigid * Affine::scale(scale), rigid, Affine::scale(scale.map(f64::signum))))
}

fn indices(table: &Table<'_>, key: &str, list: List<'_>) -> Result<Vec<usize>, Fault> {
    Ok(table.read(key, |items| items.list(|item| list.index(item)))?.unwrap_or_default())
}

pub(in crate::scene::gltf) fn triple(field: Field<'_>) -> Result<Triple, Fault> {
    field.numbers(|item| item.precise_number())
}

pub(in crate::scene::gltf) fn rotation(field: Field<'_>) -> Result<Affine, Fault> {
    let parts: [f64; 4] = field.numbers(|item| item.precise_number())?;
    let is_sound = parts.iter().any(|part| part.abs() > 1e-6);
    if is_sound { Ok(Affine::rotation(parts)) } else { Err(field.expected("a quaternion that is not zero")) }
}

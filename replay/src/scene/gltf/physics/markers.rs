//! The names of Blender's joints. Its exporter puts each on a new node called `jointSpaceA`, and leaves the empty that
//! the artist named in the same place.

use crate::scene::error::Fault;
use crate::scene::gltf::file::File;

const FRAME: &str = "jointSpace";
/// In metres. A frame's place has been rounded in the coordinates of its body.
const NEAR: f64 = 1e-3;

/// The nodes that hold nothing, in the order of their x.
pub(super) struct Markers(Vec<usize>);

impl Markers {
    pub fn of(file: &File<'_>) -> Self {
        let mut empties = Vec::from_iter(file.nodes.in_scene().filter(|&index| {
            let node = &file.nodes[index];
            node.mesh.is_none() && node.children.is_empty() && !node.has_physics() && !node.name.starts_with(FRAME)
        }));
        empties.sort_by(|&a, &b| file.nodes[a].world.origin[0].total_cmp(&file.nodes[b].world.origin[0]));
        Self(empties)
    }

    /// A joint's node keeps its name, unless that is the exporter's and just one empty stands there.
    pub fn name_for<'f>(&self, file: &'f File<'_>, joint: usize) -> Result<&'f str, Fault> {
        let own = &file.nodes[joint];
        if !own.name.starts_with(FRAME) {
            return Ok(&own.name);
        }
        let offset = |node: usize, axis: usize| file.nodes[node].world.origin[axis] - own.world.origin[axis];
        let [first, end] = [-NEAR, NEAR].map(|bound| self.0.partition_point(|&node| offset(node, 0) < bound));
        file.spend(own.field(), (end - first) / 16)?;
        let mut there = self.0[first..end].iter().filter(|&&node| (1..3).all(|axis| offset(node, axis).abs() < NEAR));
        Ok(match (there.next(), there.next()) {
            (Some(&only), None) => &file.nodes[only].name,
            _ => &own.name,
        })
    }
}

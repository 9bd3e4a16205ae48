//! Morph targets and skins, as the file has them at rest.

use std::ops::Range;

use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::gltf::affine::{Affine, Triple, plus};
use crate::scene::gltf::file::File;
use crate::scene::keys::Table;

pub(super) struct Deformation {
    weights: Vec<f64>,
    /// For each joint of a skin, from the mesh to the world.
    joints: Option<Vec<Affine>>,
}

impl Deformation {
    pub fn read(file: &File<'_>, mesh: &Table<'_>, node: Option<usize>) -> Result<Self, Fault> {
        let node = node.map(|node| &file.nodes[node]);
        let field = node.map(|node| node.field());
        let weights = field.as_ref().and_then(|node| node.get("weights")).or(mesh.get("weights"));
        let weights = weights.map(|list| list.list(|weight| weight.precise_number())).transpose()?.unwrap_or_default();
        file.spend(**mesh, weights.len())?;
        let joints = node.and_then(|node| node.skin).map(|skin| joints(file, file.skins.field(skin))).transpose()?;
        Ok(Self { weights, joints })
    }

    /// Moves these of a primitive's vertices.
    pub fn apply(
        &self,
        file: &File<'_>,
        primitive: &Table<'_>,
        used: Range<usize>,
        vertices: &mut [Triple],
    ) -> Result<(), Fault> {
        if let Some(targets) = primitive.get("targets") {
            for (target, &weight) in targets.items()?.zip(&self.weights).filter(|(_, weight)| **weight != 0.0) {
                file.spend(target, used.len())?;
                let target = target.object()?;
                let Some(offsets) = target.read("POSITION", |it| file.accessor_of(it, used.end))? else { continue };
                used.clone().zip(&mut *vertices).for_each(|(index, it)| *it = plus(*it, offsets.get(index), weight));
            }
        }
        self.joints.as_ref().map_or(Ok(()), |joints| skin(file, primitive, joints, used, vertices))
    }
}

fn joints(file: &File<'_>, field: Field<'_>) -> Result<Vec<Affine>, Fault> {
    let skin = field.object()?;
    let nodes = skin.need("joints")?.list(|joint| file.nodes.list.index(joint))?;
    file.spend(field, nodes.len())?;
    let unbind = skin.read("inverseBindMatrices", |matrices| file.accessor_of(matrices, nodes.len()))?;
    let unbind = |joint| unbind.as_ref().map_or(Affine::IDENTITY, |it| Affine::from_matrix(it.get(joint)));
    Ok(nodes.into_iter().enumerate().map(|(joint, node)| file.nodes[node].world * unbind(joint)).collect())
}

fn skin(
    file: &File<'_>,
    primitive: &Table<'_>,
    joints: &[Affine],
    used: Range<usize>,
    vertices: &mut [Triple],
) -> Result<(), Fault> {
    let attributes = primitive.need("attributes")?.object()?;
    let mut sums = vec![([0.0; 3], 0.0); vertices.len()];
    for (set, reference) in (0..).map_while(|set| Some((set, attributes.get(&format!("JOINTS_{set}"))?))) {
        file.spend(reference, used.len())?;
        let chosen = file.accessor_of::<4>(reference, used.end)?;
        let weights = file.accessor_of::<4>(attributes.need(&format!("WEIGHTS_{set}"))?, used.end)?;
        for ((vertex, &point), (sum, total)) in used.clone().zip(&*vertices).zip(&mut sums) {
            for (joint, weight) in chosen.get(vertex).into_iter().zip(weights.get(vertex)).filter(|it| it.1 != 0.0) {
                let (index, count) = (joint as usize, joints.len());
                let missing = || reference.fault(Problem::NoSuchItem { list: "joints", index, count }.into());
                *sum = plus(*sum, joints.get(index).ok_or_else(missing)?.point(point), weight);
                *total += weight;
            }
        }
    }
    // Rounded weights do not quite add up to one, which would show far from the origin.
    for (vertex, (sum, total)) in vertices.iter_mut().zip(sums).filter(|(_, (_, total))| *total != 0.0) {
        *vertex = sum.map(|part| part / total);
    }
    Ok(())
}

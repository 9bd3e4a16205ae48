//! All that a file's scene shows as one mesh, for a scene file's `mesh`.

use std::collections::BTreeMap;
use std::path::Path;

use super::triangles::Triangles;
use crate::mesh::{Mesh, Paint};
use crate::scene::error::{Fault, SceneError};
use crate::scene::field::Field;
use crate::scene::files::Loader;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::Affine;
use crate::scene::gltf::file::{self, File, Loaded};

pub(in crate::scene) fn read_mesh(
    path: &Path,
    contents: &[u8],
    load: Loader<'_>,
) -> Result<Loaded<(Mesh, Paint)>, SceneError> {
    file::open(path, contents, load, merge)
}

fn merge(file: &File<'_>) -> Result<(Mesh, Paint), Fault> {
    let mut all = Triangles::default();
    file.nodes.in_scene().try_for_each(|node| all.add_node(file, node, file.nodes[node].world, Affine::IDENTITY))?;
    if let Some(node) = file.nodes.in_scene().find(|&node| file.nodes[node].has_physics()) {
        file.warn(file.nodes[node].field(), Warning::UnusedPhysics);
    }
    let mut numbers = BTreeMap::new();
    let mut number = |material: Field<'_>| {
        let (next, material) = (numbers.len(), material.object()?);
        Ok(material.read("name", Field::text)?.map(|name| *numbers.entry(name.to_owned()).or_insert(next)))
    };
    let by_index: Vec<_> = file.materials.fields().map(&mut number).collect::<Result<_, Fault>>()?;
    let triangles = all.materials.into_iter().map(|material| by_index[material? as usize]).collect();
    Ok((all.mesh, Paint { numbers, triangles }))
}

//! The triangles of meshes and of trees of nodes, gathered into one list.

use std::collections::BTreeSet;

use samestep::math::Vec3;

use super::deform::Deformation;
use crate::mesh::Mesh;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::gltf::affine::{Affine, Triple};
use crate::scene::gltf::file::{Accessor, File, INSTANCING, within};
use crate::scene::keys::Table;

const DRACO: &str = "KHR_draco_mesh_compression";
/// What looking at a node or a primitive costs, in vertices.
const VISIT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Source {
    Mesh(usize),
    /// In the root's own space. A skin puts its vertices in the world, and they are brought into the holder's space.
    Nodes {
        root: usize,
        with_children: bool,
        holder: Option<usize>,
    },
}

#[derive(Default)]
pub(super) struct Triangles {
    /// A point, or an end of a line, is a triangle with one corner three times. It counts for a hull.
    pub mesh: Mesh,
    /// The index of each triangle's material.
    pub materials: Vec<Option<u32>>,
}

impl Triangles {
    pub fn gather(file: &File<'_>, source: Source) -> Result<Self, Fault> {
        let (root, with_children, holder) = match source {
            Source::Mesh(mesh) => return Self::of_mesh(file, mesh, None),
            Source::Nodes { root, with_children, holder } => (root, with_children, holder),
        };
        let from_world = holder.map_or(Affine::IDENTITY, |holder| file.nodes[holder].world.inverse());
        let (mut all, mut waiting) = (Self::default(), vec![(root, Affine::IDENTITY)]);
        while let Some((node, transform)) = waiting.pop() {
            all.add_node(file, node, transform, from_world)?;
            let children = file.nodes[node].children.iter().rev().filter(|_| with_children);
            waiting.extend(children.map(|&child| (child, transform * file.nodes[child].local)));
        }
        Ok(all)
    }

    /// Adds what one node shows: through `transform`, or through `from_world` if it has a skin.
    pub fn add_node(
        &mut self,
        file: &File<'_>,
        index: usize,
        transform: Affine,
        from_world: Affine,
    ) -> Result<(), Fault> {
        let node = &file.nodes[index];
        file.spend(node.field(), VISIT)?;
        let Some(mesh) = node.mesh else { return Ok(()) };
        let own = Self::of_mesh(file, mesh, Some(index))?;
        let transform = if node.skin.is_some() { from_world } else { transform };
        let Some(instancing) = within(node.json, &["extensions", INSTANCING]) else {
            return self.add_copy(file, node.field(), &own, transform);
        };
        let instances = instances(file, Field::top(instancing).of("node", &node.name))?;
        instances.into_iter().try_for_each(|instance| self.add_copy(file, node.field(), &own, transform * instance))
    }

    /// A mirror image is wound the other way, so that it still faces outward.
    pub fn add_copy(
        &mut self,
        file: &File<'_>,
        place: Field<'_>,
        other: &Self,
        transform: Affine,
    ) -> Result<(), Fault> {
        let Mesh { vertices, triangles } = &other.mesh;
        file.spend(place, vertices.len() + triangles.len())?;
        let (first, is_mirror) = (self.mesh.vertices.len() as u32, transform.is_mirror());
        vertices.iter().try_for_each(|vertex| self.add_vertex(place, transform.point(vertex.map(f64::from))))?;
        let wound = triangles.iter().map(|&[a, b, c]| if is_mirror { [a, c, b] } else { [a, b, c] });
        self.mesh.triangles.extend(wound.map(|triangle| triangle.map(|corner| first + corner)));
        self.materials.extend(&other.materials);
        Ok(())
    }

    /// The vertices that are in use, each once. Flat shading repeats a vertex for each of its faces.
    pub fn corners(&self) -> Vec<Vec3> {
        let mut is_used = vec![false; self.mesh.vertices.len()];
        self.mesh.triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
        let (used, mut seen) = (self.mesh.vertices.iter().zip(is_used), BTreeSet::new());
        used.filter(|(it, is_used)| *is_used && seen.insert(it.map(f32::to_bits))).map(|(&it, _)| it.into()).collect()
    }

    fn of_mesh(file: &File<'_>, index: usize, node: Option<usize>) -> Result<Self, Fault> {
        let mesh = file.meshes.field(index).object()?;
        let (deformation, mut all) = (Deformation::read(file, &mesh, node)?, Self::default());
        mesh.need("primitives")?.list(|primitive| all.add_primitive(file, &primitive.object()?, &deformation))?;
        if node.is_some_and(|node| file.nodes[node].skin.is_some() && file.nodes[node].world.is_mirror()) {
            all.mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(all)
    }

    fn add_primitive(
        &mut self,
        file: &File<'_>,
        primitive: &Table<'_>,
        deformation: &Deformation,
    ) -> Result<(), Fault> {
        file.spend(**primitive, VISIT)?;
        let attributes = primitive.need("attributes")?.object()?;
        // The specification has such a primitive not drawn.
        let Some(reference) = attributes.get("POSITION") else { return Ok(()) };
        let positions = file.accessor::<3>(reference)?;
        if !positions.has_data() && within(primitive.node, &["extensions", DRACO]).is_some() {
            return Err(primitive.fault(Problem::RequiredExtension(DRACO.to_owned()).into()));
        }
        let corners = corners(file, primitive, positions.count)?;
        // Many primitives may share one accessor, each with a part of it.
        let Some((&least, &most)) = corners.iter().min().zip(corners.iter().max()) else { return Ok(()) };
        let used = least as usize..most as usize + 1;
        file.spend(**primitive, used.len())?;
        let mut vertices = Vec::from_iter(used.clone().map(|vertex| positions.get(vertex)));
        deformation.apply(file, primitive, used, &mut vertices)?;
        let first = self.mesh.vertices.len() as u32;
        vertices.into_iter().try_for_each(|vertex| self.add_vertex(reference, vertex))?;
        let triangles = assemble(primitive, &corners)?.into_iter();
        self.mesh.triangles.extend(triangles.map(|triangle| triangle.map(|corner| first + (corner - least))));
        let material = primitive.read("material", |material| file.materials.index(material))?;
        self.materials.resize(self.mesh.triangles.len(), material.map(|index| index as u32));
        Ok(())
    }

    fn add_vertex(&mut self, place: Field<'_>, vertex: Triple) -> Result<(), Fault> {
        let vertex = vertex.map(|part| part as f32 + 0.0);
        self.mesh.vertices.push(vertex);
        if Vec3::from(vertex).is_finite() { Ok(()) } else { Err(place.fault(Problem::NotFinite.into())) }
    }
}

/// A primitive's indices, into so many vertices.
fn corners(file: &File<'_>, primitive: &Table<'_>, count: usize) -> Result<Vec<u32>, Fault> {
    let Some(reference) = primitive.get("indices") else {
        return file.spend(**primitive, count).map(|()| (0..count as u32).collect());
    };
    let indices = file.accessor::<1>(reference)?;
    file.spend(reference, indices.count)?;
    let corner = |place| match indices.get(place)[0] as usize {
        index if index < count => Ok(index as u32),
        index => Err(reference.fault(Problem::NoSuchItem { list: "vertices", index, count }.into())),
    };
    (0..indices.count).map(corner).collect()
}

fn assemble(primitive: &Table<'_>, corners: &[u32]) -> Result<Vec<[u32; 3]>, Fault> {
    const TRIANGLES: u64 = 4;
    const STRIP: u64 = 5;
    const FAN: u64 = 6;
    // Strips are joined by repeating a corner.
    let is_real = |[a, b, c]: &[u32; 3]| a != b && b != c && c != a;
    let threes = corners.windows(3);
    Ok(match primitive.read("mode", |mode| mode.whole(FAN))?.unwrap_or(TRIANGLES) {
        TRIANGLES => match corners.as_chunks() {
            (triangles, []) => triangles.to_vec(),
            _ => return Err(primitive.expected_but("three corners for each triangle", corners.len())),
        },
        STRIP => threes
            .enumerate()
            .map(|(place, it)| [it[0], it[1 + place % 2], it[2 - place % 2]])
            .filter(is_real)
            .collect(),
        FAN => threes.map(|it| [it[1], it[2], corners[0]]).filter(is_real).collect(),
        _ => corners.iter().map(|&corner| [corner; 3]).collect(),
    })
}

/// The transforms of `EXT_mesh_gpu_instancing`.
fn instances(file: &File<'_>, field: Field<'_>) -> Result<Vec<Affine>, Fault> {
    let extension = field.object()?;
    let attributes = extension.need("attributes")?.object()?;
    let translations: Option<Accessor<'_, 3>> = attributes.read("TRANSLATION", |it| file.accessor(it))?;
    let rotations: Option<Accessor<'_, 4>> = attributes.read("ROTATION", |it| file.accessor(it))?;
    let scales: Option<Accessor<'_, 3>> = attributes.read("SCALE", |it| file.accessor(it))?;
    let counts = translations.iter().chain(&scales).map(|it| it.count).chain(rotations.iter().map(|it| it.count));
    let count = counts.clone().min().unwrap_or(1);
    if let Some(other) = counts.max().filter(|&most| most != count) {
        return Err(attributes.expected_but(format!("{count} instances in each"), other));
    }
    file.spend(field, count.saturating_mul(VISIT))?;
    let instance = |index| {
        let turn = rotations.as_ref().map_or(Affine::IDENTITY, |it| Affine::rotation(it.get(index)));
        let scale = scales.as_ref().map_or(Affine::IDENTITY, |it| Affine::scale(it.get(index)));
        turn.at(translations.as_ref().map_or([0.0; 3], |it| it.get(index))) * scale
    };
    Ok((0..count).map(instance).collect())
}

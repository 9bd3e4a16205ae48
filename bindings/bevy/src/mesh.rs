//! Colliders from Bevy's meshes.

use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use samestep::Shape;

use crate::{Collider, Error};

/// Gives an entity's [`Collider`] the shape of its `Mesh3d` once that has loaded, and is then removed. Until then the
/// body waits. The collider's other fields stay.
///
/// Meshes load at other times on other machines, so under rollback start the session when none of these is left.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[reflect(Component)]
#[require(Collider = Collider::of(Err(Error::MeshNotLoaded)))]
#[non_exhaustive]
pub enum ColliderFromMesh {
    /// As [`Collider::triangles_of`].
    Triangles,
    /// As [`Collider::hull_of`].
    Hull,
}

impl Collider {
    /// The triangles of a mesh, for a static or kinematic body. They are solid from the front only.
    pub fn triangles_of(mesh: &Mesh) -> Self {
        Self::of(vertices(mesh).and_then(|all| Ok(Shape::mesh(all.iter().copied(), triangles(mesh, all.len())?)?)))
    }

    /// The convex hull of a mesh's vertices.
    pub fn hull_of(mesh: &Mesh) -> Self {
        Self::of(vertices(mesh).and_then(|all| Ok(Shape::hull(all.iter().copied())?)))
    }
}

fn unusable(reason: impl ToString) -> Error {
    Error::Mesh(reason.to_string())
}

fn vertices(mesh: &Mesh) -> Result<&[[f32; 3]], Error> {
    let positions = mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION).map_err(unusable)?;
    positions.and_then(|positions| positions.as_float3()).ok_or(unusable("it has no positions of three floats"))
}

fn triangles(mesh: &Mesh, vertices: usize) -> Result<Vec<[u32; 3]>, Error> {
    let indices: Vec<u32> = match mesh.try_indices_option().map_err(unusable)? {
        Some(Indices::U16(indices)) => indices.iter().map(|&index| index.into()).collect(),
        Some(Indices::U32(indices)) => indices.clone(),
        None => (0..).take(vertices).collect(),
    };
    match (mesh.primitive_topology(), indices.as_chunks()) {
        (PrimitiveTopology::TriangleList, (triangles, [])) => Ok(triangles.to_vec()),
        (PrimitiveTopology::TriangleList, _) => Err(unusable("its last triangle lacks a corner")),
        (PrimitiveTopology::TriangleStrip, _) => {
            // Every other triangle of a strip runs the other way round.
            let wound = |(at, corners): (usize, &[u32])| [corners[at % 2], corners[1 - at % 2], corners[2]];
            Ok(indices.windows(3).enumerate().map(wound).collect())
        }
        _ => Err(unusable("it is made of points or lines")),
    }
}

pub(crate) fn plugin(app: &mut App) {
    crate::sync::hints::watch::<ColliderFromMesh>(app);
    // This is after whatever a frame spawns or loads, and before the renderer can take a mesh's data away.
    app.add_systems(Last, take_shapes.run_if(any_with_component::<ColliderFromMesh>));
}

pub(crate) fn take_shapes(
    mut waiting: Query<(Entity, &ColliderFromMesh, Option<&Mesh3d>, &mut Collider)>,
    meshes: Option<Res<Assets<Mesh>>>,
    server: Option<Res<AssetServer>>,
    mut commands: Commands,
) {
    // A hundred crates of one mesh share one hull.
    let mut made = HashMap::new();
    for (entity, &kind, handle, mut collider) in &mut waiting {
        let failed = |reason| Collider::of(Err(unusable(reason)));
        let shaped = match handle.map(|handle| (handle.id(), meshes.as_ref().and_then(|meshes| meshes.get(handle)))) {
            Some((id, Some(mesh))) => made.entry((id, kind)).or_insert_with(|| match kind {
                ColliderFromMesh::Triangles => Collider::triangles_of(mesh),
                ColliderFromMesh::Hull => Collider::hull_of(mesh),
            }),
            Some((id, None)) if server.as_ref().is_some_and(|server| server.load_state(id).is_failed()) => {
                &mut failed("it failed to load")
            }
            Some(_) => continue,
            None => &mut failed("the entity has no `Mesh3d`"),
        };
        collider.set_shape_of(shaped);
        commands.entity(entity).remove::<ColliderFromMesh>();
    }
}

//! A node's `joint`: which two bodies it holds, and by which frames.

use std::collections::BTreeMap;

use samestep::{BodyDef, BodyKind, Shape};

use super::markers::Markers;
use super::owners::Owners;
use super::rules::Rules;
use super::{Link, Part, Plan};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::{Affine, dot};
use crate::scene::gltf::file::{File, List, PHYSICS};

/// What making one of the engine's joints costs, in vertices.
const LINKING: usize = 64;

/// `places` has the place among the parts of each node that is a body.
pub(super) fn read(
    file: &File<'_>,
    owners: &Owners,
    mut places: BTreeMap<usize, usize>,
    plan: &mut Plan,
) -> Result<(), Fault> {
    let mut list = List::of_extension(file.top, PHYSICS, "physicsJoints")?;
    if list.items.is_empty() {
        let earlier = List::of_extension(file.top, PHYSICS, "physicsJointLimits")?;
        list = if earlier.items.is_empty() { list } else { earlier };
    }
    let all: Vec<_> = list.fields().map(|field| Rules::read(file, field)).collect::<Result<_, _>>()?;
    let markers = Markers::of(file);
    for node in file.nodes.in_scene() {
        let Some(physics) = file.nodes[node].physics() else { continue };
        let Some(field) = physics.get("joint") else { continue };
        let name = markers.name_for(file, node)?;
        let field = field.of("node", name);
        let table = file.object(field, &["connectedNode", "joint", "jointLimits", "enableCollision"])?;
        let rules = &all[list.index(table.get("jointLimits").map_or_else(|| table.need("joint"), Ok)?)?];
        let other = file.nodes.list.index(table.need("connectedNode")?)?;
        let collides = table.read("enableCollision", Field::flag)?.unwrap_or(false);
        if owners.movers[node] == owners.movers[other] {
            file.warn(field, Warning::IdleJoint);
            continue;
        }
        file.spend(field, LINKING * rules.pieces.len())?;
        rules.warnings.iter().for_each(|warning| file.warn(field, warning.clone()));
        // The engine's world can only be the first end, and to swap the ends would measure along the wrong axes.
        let second = *places.entry(owners.of_frame(other).unwrap_or(other)).or_insert_with(|| {
            plan.add_part(file, Part::at_rest(file, other, BodyDef::new(BodyKind::Static, Shape::empty())))
        });
        let first = owners.of_frame(node).map(|owner| places[&owner]);
        let [from, to] = right_handed(file, field, [node, other].map(|end| file.nodes[end].axes));
        let from = first.map_or(from, |first| plan.parts[first].pose.inverse() * from);
        let to = plan.parts[second].pose.inverse() * to;
        for piece in &rules.pieces {
            let frames = [from.at(from.point(piece.offset)) * piece.turn, to * piece.turn];
            plan.add_link(name, Link { node, kind: piece.kind.clone(), parts: (first, second), frames, collides });
        }
    }
    Ok(())
}

/// A frame that is a mirror image has that axis reversed which brings it nearest to the other, or else all three, as
/// Blender's exporter has reversed them.
fn right_handed(file: &File<'_>, place: Field<'_>, mut frames: [Affine; 2]) -> [Affine; 2] {
    let likeness = |axis: usize| dot(frames[0].columns[axis], frames[1].columns[axis]);
    let axis = (1..3).fold(0, |least, axis| if likeness(axis) < likeness(least) { axis } else { least });
    let axes = if frames.iter().all(Affine::is_mirror) {
        file.warn(place, Warning::MirroredJoint);
        0..1
    } else if likeness(axis) > likeness(0) + likeness(1) + likeness(2) {
        0..3
    } else {
        axis..axis + 1
    };
    for frame in frames.iter_mut().filter(|frame| frame.is_mirror()) {
        frame.columns[axes.clone()].as_flattened_mut().iter_mut().for_each(|part| *part = -*part);
    }
    frames
}

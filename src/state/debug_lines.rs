//! The state as lines, for any renderer.

use super::{Body, Joint, Snapshot, Vehicle};
use crate::geometry::Block;
use crate::math::{Position, Vec3};
use crate::{BodyId, BodyKind};

/// The length of a drawn normal, and of each arm of a drawn centre, in metres.
const MARK: f32 = 0.1;

/// What to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugLayer {
    /// The outline of each collider that is switched on.
    Shapes,
    /// Each body's bounding box.
    Boxes,
    /// The normal at each point of the awake contacts.
    Contacts,
    /// The axes of each dynamic body, at its centre of mass.
    Centres,
    /// The frames and limits of each joint that is enabled. They belong to its second body.
    Joints,
    /// The rim and the travel of each wheel.
    Wheels,
    /// The edges of each soft body.
    SoftBodies,
    /// The surface of the water in each sensor that holds some, as far as 10 m from its middle.
    Water,
}

impl DebugLayer {
    /// Every layer.
    pub const ALL: &[Self] = &[
        Self::Shapes,
        Self::Boxes,
        Self::Contacts,
        Self::Centres,
        Self::Joints,
        Self::Wheels,
        Self::SoftBodies,
        Self::Water,
    ];
}

/// A line to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Position,
    /// The other end.
    pub to: Position,
    /// The body that it belongs to, by which to choose a colour.
    pub body: BodyId,
}

impl Snapshot {
    /// Calls `draw` with every line of a layer.
    pub fn debug_lines(&self, layer: DebugLayer, mut draw: impl FnMut(DebugLine)) {
        let mut line = |body: BodyId, origin: Position, from: Vec3, to: Vec3| {
            draw(DebugLine { from: origin + from, to: origin + to, body })
        };
        let bodies = self.bodies().filter(Body::is_enabled);
        match layer {
            DebugLayer::Shapes => {
                for collider in bodies.flat_map(|body| body.colliders()).filter(|collider| collider.is_enabled()) {
                    let body = collider.body();
                    let place =
                        |point: Vec3| body.rotation() * (collider.local_position() + collider.local_rotation() * point);
                    collider
                        .shape()
                        .form()
                        .outline(&mut |from, to| line(body.id(), body.position(), place(from), place(to)));
                }
            }
            DebugLayer::Boxes => {
                for body in bodies {
                    let (min, max) = body.bounds().corners();
                    let block = Block::new(min - body.position(), max - body.position());
                    for [from, to] in block.polytope().edges.iter().map(|edge| edge.vertices.map(usize::from)) {
                        line(
                            body.id(),
                            body.position(),
                            block.polytope().vertices[from],
                            block.polytope().vertices[to],
                        );
                    }
                }
            }
            DebugLayer::Contacts => {
                for contact in self.contacts() {
                    let body = contact.colliders()[0].body();
                    contact.points().for_each(|point| line(body, point.position, Vec3::ZERO, contact.normal() * MARK));
                }
            }
            DebugLayer::Joints => {
                for joint in self.joints().filter(Joint::is_enabled) {
                    joint.lines(&mut |from, to| line(joint.second(), from, Vec3::ZERO, to - from));
                }
            }
            DebugLayer::Wheels => {
                for body in bodies {
                    let mut draw =
                        |from, to| line(body.id(), body.position(), body.rotation() * from, body.rotation() * to);
                    body.vehicle().iter().flat_map(Vehicle::wheels).for_each(|wheel| wheel.lines(&mut draw));
                }
            }
            DebugLayer::SoftBodies => {
                for soft in bodies.filter_map(|body| body.soft_body()) {
                    soft.lines(&mut |from, to| line(soft.body().id(), soft.body().position(), from, to));
                }
            }
            DebugLayer::Water => {
                for basin in bodies.filter(|body| body.water().is_some()).flat_map(|body| body.colliders()) {
                    let (body, whole) = (basin.body(), basin.part.whole_box());
                    let (top, half) =
                        (Vec3 { y: whole.max.y, ..whole.centre() }, (whole.size() * 0.5).min(Vec3::splat(10.0)));
                    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
                    let corners = corners.map(|[x, z]| body.rotation() * (top + half.times(Vec3::new(x, 0.0, z))));
                    let sides = (0..4)
                        .flat_map(|from| (from + 1..4).map(move |to| [from, to]))
                        .filter(|_| basin.part.fitting.is_sensor);
                    sides.for_each(|[from, to]| line(body.id(), body.position(), corners[from], corners[to]));
                }
            }
            DebugLayer::Centres => {
                for body in bodies.filter(|body| body.kind() == BodyKind::Dynamic) {
                    for arm in [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| body.rotation() * (axis * MARK)) {
                        line(body.id(), body.centre_of_mass(), -arm, arm);
                    }
                }
            }
        }
    }
}

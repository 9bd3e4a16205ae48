//! Draws what the engine holds, as of the last tick.

use bevy::color::palettes::tailwind::{AMBER_400, CYAN_400, GRAY_400, GREEN_400, RED_500, SLATE_500, VIOLET_400};
use bevy::prelude::*;
use samestep::{Body, BodyKind, DebugLayer};

use crate::{Physics, ToBevy};

/// Draws colliders, joints and more as gizmos. [`PhysicsGizmos`] chooses which.
#[derive(Clone, Copy, Debug, Default)]
pub struct SamestepGizmosPlugin;

/// The group of the plugin's gizmos, in Bevy's `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Clone, Debug, Reflect)]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// What to draw. The default is shapes, joints, wheels, soft bodies and water.
    #[reflect(ignore)]
    pub layers: Vec<DebugLayer>,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        use DebugLayer::{Joints, Shapes, SoftBodies, Water, Wheels};
        Self { layers: vec![Shapes, Joints, Wheels, SoftBodies, Water] }
    }
}

impl Plugin for SamestepGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>().add_systems(PostUpdate, draw);
    }
}

fn draw(physics: Res<Physics>, mut gizmos: Gizmos<PhysicsGizmos>) {
    let (state, layers) = (physics.world.state(), &gizmos.config_ext.layers);
    for &layer in layers.iter().filter(|_| gizmos.config.enabled).collect::<Vec<_>>() {
        // A body's lines come together.
        let mut last = None;
        state.debug_lines(layer, |line| {
            let known = last.filter(|&(body, _)| body == line.body);
            let (_, colour) =
                *last.insert(known.unwrap_or_else(|| (line.body, colour(layer, state.body(line.body).ok()))));
            gizmos.line(line.from.to_bevy(), line.to.to_bevy(), colour);
        });
    }
}

fn colour(layer: DebugLayer, body: Option<Body<'_>>) -> Srgba {
    match (layer, body) {
        (DebugLayer::Contacts, _) => RED_500,
        (DebugLayer::Joints, _) => VIOLET_400,
        (DebugLayer::Water, _) => CYAN_400,
        (_, Some(body)) if body.is_asleep() => SLATE_500,
        (_, Some(body)) if body.kind() == BodyKind::Static => GRAY_400,
        (_, Some(body)) if body.kind() == BodyKind::Kinematic => GREEN_400,
        _ => AMBER_400,
    }
}

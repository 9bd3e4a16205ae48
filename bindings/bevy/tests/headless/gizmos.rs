//! Gizmos outline what the engine holds.

use bevy::gizmos::GizmoPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_samestep::prelude::*;

use crate::support::*;

#[test]
fn a_box_is_drawn_as_its_twelve_edges_while_its_layer_is_on() {
    let mut game =
        Game::with(|app| _ = app.add_plugins((AssetPlugin::default(), MeshPlugin, GizmoPlugin, SamestepGizmosPlugin)));
    game.spawn((RigidBody::STATIC, cube(), at(5.0, 0.0, 0.0)));
    let ends = |game: &mut Game| {
        game.run(4);
        let drawn = game.world().resource::<Assets<GizmoAsset>>().iter();
        Vec::from_iter(drawn.flat_map(|(_, gizmo)| gizmo.buffer().list_positions.clone()))
    };
    let corners = ends(&mut game);
    assert_eq!(corners.len(), 24);
    assert!(corners.iter().all(|&corner| (corner - Vec3::X * 5.0).abs() == Vec3::splat(0.5)));
    game.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<PhysicsGizmos>().1.layers.clear();
    assert_eq!(ends(&mut game), []);
}

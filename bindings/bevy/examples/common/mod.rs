//! What both examples draw with.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;

/// A mesh in one colour.
pub type Look = (Mesh3d, MeshMaterial3d<StandardMaterial>);

#[derive(bevy::ecs::system::SystemParam)]
pub struct Studio<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Studio<'_> {
    pub fn look(&mut self, mesh: impl Into<Mesh>, hue: f32) -> Look {
        (Mesh3d(self.meshes.add(mesh)), MeshMaterial3d(self.materials.add(Color::hsl(hue, 0.45, 0.5))))
    }
}

pub fn light_and_camera(mut commands: Commands) {
    let sun = DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(4.0, 9.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let view = Transform::from_xyz(0.0, 11.0, 19.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, view));
}

/// -1, 0 or 1, by which of two keys are down.
pub fn axis(keys: &ButtonInput<KeyCode>, less: KeyCode, more: KeyCode) -> i8 {
    i8::from(keys.pressed(more)) - i8::from(keys.pressed(less))
}

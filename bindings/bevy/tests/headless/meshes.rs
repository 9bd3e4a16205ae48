//! Colliders from Bevy's meshes.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_samestep::Error;
use bevy_samestep::prelude::*;

use crate::support::*;

fn square(topology: PrimitiveTopology) -> Mesh {
    let corners = vec![[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0]];
    Mesh::new(topology, RenderAssetUsages::default()).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}

#[test]
fn a_hull_of_one_mesh_rests_on_the_triangles_of_another() {
    let mut game = Game::new();
    game.spawn((RigidBody::STATIC, Collider::triangles_of(&Plane3d::default().mesh().size(9.0, 9.0).build())));
    let block =
        game.spawn((RigidBody::DYNAMIC, Collider::hull_of(&Cuboid::new(2.0, 1.0, 3.0).into()), at(0.0, 2.0, 0.0)));
    game.run(120);
    assert_near(game.body(block).mass(), 6000.0, 0.1);
    assert_at(game.place(block), [0.0, 0.5, 0.0], 0.01);
}

#[test]
fn both_triangles_of_a_strip_face_up() {
    let mut game = Game::new();
    game.spawn((RigidBody::STATIC, Collider::triangles_of(&square(PrimitiveTopology::TriangleStrip))));
    game.run(1);
    for along in [-0.5, 0.5] {
        let hit = game.physics().search().cast_ray(Vec3::new(along, 2.0, along), Vec3::NEG_Y, 9.0).unwrap().unwrap();
        assert_eq!((hit.distance, hit.normal), (2.0, Vec3::Y));
    }
}

#[test]
fn a_mesh_without_whole_triangles_gives_an_error() {
    for topology in [PrimitiveTopology::LineList, PrimitiveTopology::TriangleList] {
        assert!(matches!(Collider::triangles_of(&square(topology)).shape(), Err(Error::Mesh(_))));
    }
}

#[test]
fn a_body_waits_for_its_mesh_and_keeps_its_colliders_other_fields() {
    let mut game = Game::with(|app| _ = app.init_resource::<Assets<Mesh>>());
    let handle: Handle<Mesh> = bevy::asset::uuid_handle!("5e1f0c3a-7a55-4d7e-9f0e-2b1a6c8d4e10");
    let block = game.spawn((RigidBody::DYNAMIC, Mesh3d(handle.clone()), ColliderFromMesh::Hull));
    game.edit::<Collider>(block).density = 5.0;
    game.run(10);
    assert_eq!(game.physics().body_id(block), Err(Error::NoBody(block)));
    game.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, Cuboid::new(1.0, 2.0, 3.0).into()).unwrap();
    game.run(2);
    assert_near(game.body(block).mass(), 30.0, 1e-3);
    assert!(!game.entity(block).contains::<ColliderFromMesh>());
}

#[test]
fn an_entity_without_a_mesh_is_refused() {
    let mut game = Game::new();
    let level = game.spawn((RigidBody::STATIC, ColliderFromMesh::Triangles));
    game.run(3);
    assert!(matches!(game.refusals()[..], [(entity, Error::Mesh(_))] if entity == level));
}

#[test]
fn a_mesh_that_has_loaded_gives_its_body_in_the_next_tick() {
    let mut game = Game::with(|app| _ = app.init_resource::<Assets<Mesh>>());
    let handle = game.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::default());
    let block = game.spawn((RigidBody::DYNAMIC, Mesh3d(handle), ColliderFromMesh::Hull));
    game.run(1);
    assert_near(game.body(block).velocity().y, -GRAVITY / 60.0, 1e-5);
}

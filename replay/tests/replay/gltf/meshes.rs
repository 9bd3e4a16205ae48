//! Meshes: every way of storing their triangles, as colliders, as a level, and as a scene's `mesh`.

use samestep::{BodyKind, ShapeView};
use samestep_replay::{PlayOptions, Scene};

use super::*;

/// The triangles of "it", each from its least corner.
fn triangles(file: &Gltf) -> Vec<[[i32; 3]; 3]> {
    let mut all = Vec::new();
    file.start().body("it").colliders().next().unwrap().shape().triangles(|corners| {
        let mut corners = corners.map(|corner| corner.to_array().map(|part| (part * 1000.0) as i32));
        let first = (0..3).min_by_key(|&corner| corners[corner]).unwrap();
        corners.rotate_left(first);
        all.push(corners);
    });
    all.sort_unstable();
    all
}

fn with_primitive(primitive: impl FnOnce(&mut Gltf) -> Value) -> Gltf {
    let mut file = Gltf::of_square();
    let changes = primitive(&mut file);
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    *primitive = with(primitive.clone(), changes);
    file
}

fn positions(accessor: usize) -> Value {
    json!({ "attributes": { "POSITION": accessor } })
}

#[test]
fn every_way_of_storing_a_square_gives_its_triangles() {
    let bytes = |file: &mut Gltf, corners: &[u8]| file.accessor("SCALAR", 5121, corners.len(), corners.to_vec());
    let files = [
        with_primitive(|file| json!({ "indices": bytes(file, &[0, 1, 2, 0, 2, 3]) })),
        with_primitive(
            |file| json!({ "indices": file.accessor("SCALAR", 5125, 6, QUAD.into_iter().flat_map(|it| u32::from(it).to_le_bytes())) }),
        ),
        with_primitive(|file| json!({ "indices": bytes(file, &[1, 2, 0, 3, 3]), "mode": 5 })),
        with_primitive(|_| json!({ "indices": null, "mode": 6 })),
        with_primitive(|file| {
            with(
                positions(file.floats("VEC3", &QUAD.map(|corner| SQUARE[usize::from(corner)]))),
                json!({ "indices": null }),
            )
        }),
        with_primitive(|file| {
            let interleaved = file.floats("VEC3", &SQUARE.map(|[x, y, z]| [7.0, x, y, z, f32::NAN]));
            file.json["accessors"][interleaved]["byteOffset"] = json!(4);
            file.json["bufferViews"][interleaved]["byteStride"] = json!(20);
            positions(interleaved)
        }),
        with_primitive(|file| {
            let shorts = SQUARE.as_flattened().iter().flat_map(|&part| ((part * 32768.0) as i16).to_le_bytes());
            let quantized = file.accessor("VEC3", 5122, 4, shorts);
            file.json["accessors"][quantized]["normalized"] = json!(true);
            file.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_materials_unlit"]);
            positions(quantized)
        }),
        with_primitive(|file| {
            let wrong = file.floats("VEC3", &[SQUARE[0], [9.0; 3], SQUARE[2], [9.0; 3]]);
            let (indices, values) = (file.view([1, 3]), file.floats("VEC3", &[SQUARE[1], SQUARE[3]]));
            let values = &file.json["accessors"][values]["bufferView"];
            let indices = json!({ "bufferView": indices, "componentType": 5121 });
            file.json["accessors"][wrong]["sparse"] =
                json!({ "count": 2, "indices": indices, "values": { "bufferView": values } });
            positions(wrong)
        }),
    ];
    let expected = triangles(&Gltf::of_square());
    assert_eq!(expected.len(), 2);
    for (index, file) in files.iter().enumerate() {
        assert_eq!(triangles(file), expected, "file {index}");
    }
}

#[test]
fn a_file_without_physics_is_a_level_that_faces_up_in_a_mirror_too() {
    for scale in [[1.0, 1.0, 1.0], [-3.0, 1.0, 2.0], [2.0, 2.0, -2.0], [50.0, 0.0, 50.0], [5000.0, 1.0, 1.0]] {
        let mut file = Gltf::of_square();
        file.node(json!({ "translation": [0, 2, 0], "scale": scale, "children": [0] }));
        let mut run = file.start();
        assert_eq!(run.body("it").kind(), BodyKind::Static);
        assert_close(run.bounds("it")[1], [f32::abs(scale[0]), 2.0, f32::abs(scale[2])], 1e-3);
        let ball = samestep::BodyDef::new(BodyKind::Dynamic, samestep::Shape::sphere(0.5).unwrap());
        let ball = run.world.spawn(ball.position([0.0, 3.0, 0.0])).unwrap();
        assert_near(run.after(60).world.body(ball).unwrap().position().to_array()[1] as f32, 2.5, 0.002);
    }
}

#[test]
fn instances_of_a_mesh_share_it() {
    let grid = Vec::from_iter((0..2000_u16).map(|index| [f32::from(index / 2), 0.0, f32::from(index % 2)]));
    let allocated = |instances: u16| {
        let mut file = Gltf::new();
        let mesh = file.mesh(&grid, &Vec::from_iter((0..1998).flat_map(|index| [index, index + 1, index + 2])));
        for index in 0..instances {
            file.node(json!({ "mesh": mesh, "scale": [1.0 + f32::from(index) / 100.0, 1, 1] }));
        }
        let text = file.text();
        allocation_counter::measure(|| drop(parse("a.gltf", &text).unwrap())).bytes_max
    };
    assert!(allocated(50) < 2 * allocated(1));
}

#[test]
fn a_mesh_becomes_a_hull_where_it_needs_a_volume() {
    let mut file = Gltf::new();
    let dish = file
        .mesh(&[[0.0, -1.0, 0.0], SQUARE[0], SQUARE[1], SQUARE[2], SQUARE[3]], &[0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1]);
    let geometry = json!({ "geometry": { "mesh": dish } });
    file.node(json!({ "name": "dish", "motion": {}, "collider": geometry }));
    file.node(json!({ "name": "zone", "trigger": geometry }));
    file.node(json!({ "name": "lift", "motion": { "isKinematic": true }, "collider": geometry }));
    let run = file.warned(&[("dish", Warning::DynamicMesh), ("zone", Warning::TriggerMesh)]);
    assert_near(run.body("dish").mass(), 4000.0 / 3.0, 0.01);
    let count = |name| {
        let mut count = 0;
        run.body(name).colliders().next().unwrap().shape().triangles(|_| count += 1);
        count
    };
    assert_eq!([count("zone"), count("lift")], [6, 4]);
}

#[test]
fn a_flat_hull_is_thickened_and_still_holds() {
    for size in [1, 2000] {
        let mut file = Gltf::of_square();
        let (ball, hull) = (file.shape("sphere", json!({})), json!({ "geometry": { "node": 0, "convexHull": true } }));
        file.node(json!({ "name": "floor", "scale": [size, 1, size], "collider": hull }));
        file.node(json!({ "name": "ball", "translation": [0, 2, 0], "motion": {}, "collider": ball }));
        assert_near(file.warned(&[("floor", Warning::Thickened)]).after(90).place("ball").y, 0.5, 0.01);
    }
}

#[test]
fn geometry_by_node_takes_the_children_but_not_the_nodes_own_transform() {
    let mut file = Gltf::of_square();
    file.json["nodes"][0]["translation"] = json!([0, 1, 0]);
    let geometry = json!({ "geometry": { "node": 1, "convexHull": true } });
    file.node(json!({ "name": "own", "mesh": 0, "translation": [5, 0, 0], "children": [0], "collider": geometry }));
    file.node(json!({ "name": "other", "scale": [1, 3, 1], "collider": geometry }));
    let run = file.warned(&[("other", Warning::IgnoredTransform("own".to_owned()))]);
    assert_eq!(run.bounds("own"), [[4.0, 0.0, -1.0], [6.0, 1.0, 1.0]].map(Vec3::from));
    assert_eq!(run.bounds("other"), [[-1.0, 0.0, -1.0], [1.0, 3.0, 1.0]].map(Vec3::from));
}

#[test]
fn morph_targets_skins_and_gpu_instances_move_the_vertices() {
    let mut file =
        with_primitive(|file| json!({ "targets": [{ "POSITION": file.floats("VEC3", &[[0.0, 4.0, 0.0]; 4]) }] }));
    file.json["meshes"][0]["weights"] = json!([0.25]);
    file.node(json!({ "name": "own", "mesh": 0, "weights": [0.5] }));
    let offsets = file.floats("VEC3", &[[0.0; 3], [10.0, 0.0, 0.0]]);
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": offsets } } });
    file.node(json!({ "name": "many", "mesh": 0, "extensions": instancing }));

    let bones = [[0, 10, 0], [0, 20, 0]].map(|place| file.node(json!({ "translation": place })));
    let unbind = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -5.0, 0.0, 1.0];
    file.json["skins"] = json!([{ "joints": bones, "inverseBindMatrices": file.floats("MAT4", &[unbind; 2]) }]);
    let (joints, weights) =
        (file.accessor("VEC4", 5121, 4, [0, 1, 0, 0].repeat(4)), file.floats("VEC4", &[[0.5, 0.5, 0.0, 0.0]; 4]));
    file.json["meshes"][0]["primitives"][0]["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    file.node(json!({ "name": "skinned", "mesh": 0, "skin": 0, "translation": [3, 3, 3] }));
    let run = file.start();
    for (name, corner) in [("it", [1, 1]), ("own", [1, 2]), ("many", [11, 1]), ("skinned", [1, 11])] {
        assert_close(run.bounds(name)[1], [corner[0] as f32, corner[1] as f32, 1.0], 1e-5);
    }
}

#[test]
fn lines_count_for_a_hull_and_are_told_of_in_a_mesh() {
    let file = with_primitive(|_| json!({ "mode": 1 }));
    let run = file.warned(&[("it", Warning::NoTriangles)]);
    assert_eq!(run.body("it").colliders().next().unwrap().shape().view(), ShapeView::Empty);
    let mut file = file;
    file.node(json!({ "name": "hull", "collider": { "geometry": { "mesh": 0, "convexHull": true } } }));
    assert_close(file.warned(&[("hull", Warning::Thickened)]).bounds("hull")[1], [1.0, 0.0, 1.0], 0.001);
}

#[test]
fn a_scenes_mesh_is_the_same_from_gltf_as_from_obj() {
    let mut file = with_primitive(|_| json!({ "material": 0 }));
    file.json["materials"] = json!([{ "name": "ice" }]);
    file.node(json!({ "translation": [0, -1, 0], "scale": [2, 1, 2], "children": [0] }));
    let obj = "usemtl ice\nv -2 -1 -2\nv -2 -1 2\nv 2 -1 2\nv 2 -1 -2\nf 1 2 3\nf 1 3 4";
    let scene = |name: &str, bytes: &[u8]| {
        let text = format!(
            "steps = 60
            soft_body = [{{ surface = '{name}', position = [0, 9, 0] }}]
            body = [
                {{ kind = 'static', shape.mesh = {{ file = '{name}', materials = ['ice'] }}, triangle_materials = [{{ friction = 0 }}] }},
                {{ shape.sphere = 0.5, velocity = [1, 0, 0] }},
            ]"
        );
        Scene::parse("a.toml", text, |_| Ok(bytes.to_vec())).unwrap()
    };
    let expected = crate::final_hash(&scene("a.obj", obj.as_bytes()));
    assert_eq!(crate::final_hash(&scene("a.GLB", &file.glb())), expected);

    let mut split = with_primitive(|file| {
        with(
            positions(file.floats("VEC3", &QUAD.map(|corner| SQUARE[usize::from(corner)]))),
            json!({ "indices": null }),
        )
    });
    split.node(json!({ "name": "ghost", "motion": {} }));
    let scene = Scene::parse("a.toml", "soft_body = [{ surface = 'a.gltf' }]", |_| Ok(split.text().into())).unwrap();
    crate::assert_mentions(&scene.warnings()[0], &["a.toml:1", "a.gltf:1", "ghost", "not its physics"]);
    let world = scene.start(&PlayOptions::default()).unwrap();
    assert_eq!(world.bodies().next().unwrap().soft_body().unwrap().vertices().len(), 4);
}

#[test]
fn a_dense_flat_mesh_has_a_hull() {
    let mut file = Gltf::new();
    let grid =
        Vec::from_iter((0..360 * 360).map(|index| [(index % 360) as f32 / 359.0, 0.0, (index / 360) as f32 / 359.0]));
    let points = json!({ "attributes": { "POSITION": file.floats("VEC3", &grid) }, "mode": 0 });
    let mesh = file.add(&["meshes"], json!({ "primitives": [points] }));
    file.node(json!({ "name": "sheet", "collider": { "geometry": { "mesh": mesh, "convexHull": true } } }));
    let run = file.warned(&[("sheet", Warning::Thickened)]);
    assert_close(run.bounds("sheet")[1], [1.0, 0.0, 1.0], 0.002);
    assert_eq!(Vec::from_iter(run.ids.colliders().map(|(name, _)| name)), ["sheet"]);
}

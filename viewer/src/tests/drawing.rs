//! What goes into a picture.

use eframe::egui::Key;
use samestep::math::Vec3;
use samestep::{Shape, ShapeView};

use super::*;
use crate::Layer;
use crate::draw::{Mesh, MeshKey};

#[test]
fn a_scene_a_thousand_kilometres_out_has_the_same_picture_bit_for_bit() {
    let far = YARD.replace("[0, -0.5, 0]", "[1e6, -0.5, -1e6]").replace("[0, 0.5, 0]", "[1e6, 0.5, -1e6]");
    let mut both = [YARD, &far.replace("[4, 3, 0]", "[1000004, 3, -1e6]")].map(Harness::of_scene);
    for it in &mut both {
        [Key::Num1, Key::Num3].into_iter().for_each(|key| it.press(key));
        it.seek(44);
    }
    assert!(both[1].position(BALL)[0] > 1e6 && !both[0].packet().lines.is_empty());
    assert_eq!(both[0].packet(), both[1].packet());
}

#[test]
fn bodies_of_one_kind_of_shape_share_a_draw_whatever_their_sizes() {
    let body = |index| format!("{{ position = [{index}, 9, 0], shape.box = [0.5, 0.{index}, 0.5] }},");
    let it = Harness::of_scene(&format!("body = [{}]", String::from_iter((1..10).map(body))));
    assert_eq!(Vec::from_iter(it.packet().solid.iter().map(|draw| draw.instances.len())), [9]);
}

#[test]
fn each_mesh_faces_outwards_and_holds_its_shapes_volume() {
    let volume = |meshes: Vec<Mesh>| {
        let Mesh { vertices, indices } = &meshes[0];
        let corner = |index: u32| {
            Vec3::from(*bytemuck::from_bytes::<[f32; 3]>(&bytemuck::bytes_of(&vertices[index as usize])[..12]))
        };
        indices.chunks(3).map(|it| corner(it[0]).dot(corner(it[1]).cross(corner(it[2]))) / 6.0).sum::<f32>()
    };
    let (pi, wedge) = (std::f32::consts::PI, Shape::hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap());
    let ShapeView::Triangles(digest) = wedge.view() else { panic!("a hull has triangles") };
    let cases = [
        (MeshKey::Cube, 8.0),
        (MeshKey::Ball { sides: 48 }, 4.0 * pi / 3.0),
        (MeshKey::Cylinder { radii: [255, 255], sides: 48 }, 2.0 * pi),
        (MeshKey::Cylinder { radii: [255, 0], sides: 48 }, 2.0 * pi / 3.0),
        (MeshKey::TaperedCapsule { radii: [0.5_f32.to_bits(); 2] }, pi / 4.0 + pi / 6.0),
        (MeshKey::Triangles(*digest.as_bytes()), 1.0 / 6.0),
    ];
    for (key, wanted) in cases {
        assert!((volume(key.build(Some(&wedge))) / wanted - 1.0).abs() < 0.015, "{key:?}");
    }
}

#[test]
fn colours_tell_sleep_and_islands_awake_and_asleep() {
    let mut it = Harness::of_scene(&YARD.replace("\n]", "{ position = [0, 1.5, 0], shape.box = [1, 1, 1] }]"));
    let colours = |it: &Harness| [CRATE, BodyId::from_key(3), BALL].map(|body| it.colour_of(body));
    for (colouring, tick, is_ball_alike) in
        [("sleep", 10, true), ("sleep", 42, false), ("island", 10, false), ("island", 150, false)]
    {
        it.click_text(colouring);
        it.seek(tick);
        let [lower, upper, ball] = colours(&it);
        assert!(lower == upper && (ball == lower) == is_ball_alike, "{colouring} at {tick}");
    }
}

#[test]
fn the_legend_and_the_count_of_those_awake_tell_only_of_what_is_there() {
    let it = Harness::of_scene(YARD);
    assert_eq!(["static", "dynamic", "vehicle"].map(|role| it.texts().contains(&role)), [true, true, false]);
    assert_eq!(it.row("awake"), ["2 bodies"]);
}

#[test]
fn each_layer_adds_its_own_lines() {
    let mut it =
        Harness::of_scene(&format!("{YARD}joint = [{{ kind = 'ball', bodies = ['ball'], anchor = [4, 5, 0] }}]"));
    it.seek(5);
    // A dot and a normal for each corner of the crate, twelve edges for each body, and three axes for two of them.
    for (layer, count) in
        [(Layer::Contacts, Some(8)), (Layer::Joints, None), (Layer::Boxes, Some(36)), (Layer::Centres, Some(6))]
    {
        it.click_text(layer.name());
        let lines = &it.packet().lines;
        assert!(!lines.is_empty() && lines.iter().all(|line| line.colour == layer.colour()), "{layer:?}");
        assert!(count.is_none_or(|count| count == lines.len()), "{layer:?} has {}", lines.len());
        it.click_text(layer.name());
    }
    assert!(it.packet().lines.is_empty());
}

//! Floors, slopes and stairs.

use samestep::character::{Controller, Footing};
use samestep::math::{Position, Vec3};
use samestep::{BodyDef, ColliderDef, Material, Shape, TriangleTag};

use crate::rig::*;

#[test]
fn it_starts_at_full_speed_on_any_floor_and_feels_no_seam() {
    let tiles = (0..200).map(|at| fixed(cube(0.7), [(at % 20 - 2) as f32 * 0.7, -0.35, (at / 20 - 2) as f32 * 0.7]));
    let floors = [
        vec![fixed(Shape::plane(), [0.0; 3])],
        vec![fixed(cuboid(9000.0, 1.0, 9000.0), [0.0, -0.5, 0.0])],
        vec![fixed(hull_box(2000.0, 1.0, 2000.0), [0.0, -0.5, 0.0])],
        vec![fixed(terrain(80, 0.25, |_, _| 0.0), [0.0; 3])],
        tiles.collect(),
    ];
    for floor in floors {
        let frames = Rig::new(hero([0.0; 3]), floor).walk([3.0, 0.0, 1.0], 120);
        assert_grounded(&frames);
        for (tick, frame) in (1..).zip(frames) {
            assert_at(frame.place, Vec3::new(3.0, 0.0, 1.0) * (tick as f32 / 60.0), 1e-4);
        }
    }
}

#[test]
fn it_keeps_its_level_speed_up_and_down_a_slope_and_does_not_creep_on_one() {
    for (angle, make) in [10.0_f32, 40.0, 45.0].into_iter().flat_map(|angle| BOXES.map(|make| (angle, make))) {
        let mut rig = Rig::on_a_floor([ramp(angle, make)]);
        assert_grounded(&rig.walk([3.0, 0.0, 1.0], 120));
        let (sine, cosine) = samestep::math::sin_cos(angle.to_radians());
        let top = [6.0, 4.0 * sine / cosine + REACH * (1.0 / cosine - 1.0), 2.0];
        assert_at(rig.place(), top, 2e-3);
        assert_grounded(&rig.stand(100));
        assert_at(rig.place(), top, 2e-3);
        assert_grounded(&rig.walk([-9.0, 0.0, -3.0], 40));
        assert_at(rig.place(), [0.0; 3], 2e-3);
    }
}

#[test]
fn no_speed_or_heading_takes_it_up_a_steep_slope() {
    for (angle, make) in
        [46.0, 50.0, 70.0, 89.0, 90.0, 91.0].into_iter().flat_map(|angle| BOXES.map(|make| (angle, make)))
    {
        for wish in [[1.0, 0.0, 0.0], [3.0, 0.0, 3.0], [1.0, 0.0, 6.0], [40.0, 0.0, 1.0]] {
            let frames = Rig::on_a_floor([ramp(angle, make)]).walk(wish, 150);
            assert!(highest(&frames) < 2e-3, "{angle} {wish:?}: {}", highest(&frames));
            assert_near(frames[149].place.z, 2.5 * wish[2], 0.01);
            assert_grounded(&frames);
        }
    }
}

#[test]
fn neither_jumps_nor_a_gully_take_it_up_steep_ground() {
    // The gully's sides are at 64°, and its crease rises by 17°.
    let gully = fixed(terrain(20, 1.0, |x, z| 0.3 * (x - 2.0) + 2.0 * z.abs()), [0.0; 3]);
    assert!(highest(&Rig::on_a_floor([gully]).walk([3.0, 0.0, 0.0], 200)) < 2e-3);

    let mut rig = Rig::on_a_floor([ramp(50.0, cuboid)]);
    let hop = |_| {
        rig.world.jump(rig.hero, 4.0).unwrap();
        rig.walk([5.0, 0.0, 0.0], 1)[0]
    };
    assert_near(highest(&(0..400).map(hop).collect::<Vec<_>>()), 4.0 * 4.0 / (2.0 * G), 0.01);
}

#[test]
fn it_slides_down_steep_ground_as_on_ice() {
    let (sine, cosine) = samestep::math::sin_cos(60_f32.to_radians());
    let start = Vec3::new(7.0, 5.0 * sine / cosine + REACH * (1.0 / cosine - 1.0), 0.0);
    let mut rig = Rig::new(hero(Position::ORIGIN + start), [floor(), ramp(60.0, cuboid)]);
    let frames = rig.stand(60);
    assert!(frames.iter().all(|frame| frame.footing == Footing::Steep));
    assert_near((rig.place() - start).length(), 0.5 * G * sine, 0.2);
    assert_at(rig.view().ground().unwrap().normal, [-sine, cosine, 0.0], 1e-5);
    assert_eq!(rig.stand(60)[59].footing, Footing::Grounded);
}

#[test]
fn it_goes_up_and_down_stairs_without_slowing_or_leaving_them() {
    for (rise, tread) in [(0.1, 0.3), (0.2, 0.25), (0.25, 0.35), (0.3, 0.3)] {
        for (wish, make) in [[0.5, 0.0, 0.0], [2.0, 0.0, 0.0], [3.0, 0.0, 4.0], [7.0, 0.0, 0.0]]
            .into_iter()
            .flat_map(|wish| BOXES.map(|make| (wish, make)))
        {
            let (mut rig, wish) = (Rig::on_a_floor(stairs(rise, tread, make)), Vec3::from(wish));
            let ticks = (7.0 * 60.0 / wish.x) as u32;
            println!("{rise} {tread} {wish:?}");
            assert_grounded(&rig.walk(wish, ticks));
            assert_at(rig.place(), wish * (ticks as f32 / 60.0) + Vec3::Y * (8.0 * rise), 0.02);
            assert_grounded(&rig.walk(-wish, ticks));
            assert_at(rig.place(), [0.0; 3], 0.04);
        }
    }
}

#[test]
fn a_ledge_over_its_step_height_stops_it_at_any_speed() {
    for (step, speed) in [0.15, 0.3, 0.5].into_iter().flat_map(|step| [0.5, 2.0, 6.0, 30.0].map(|speed| (step, speed)))
    {
        for make in BOXES {
            let climbs = |ledge: f32| {
                let hero = hero([1.0, 0.0, 0.0]).controller(Controller::default().step_height(step));
                let ledge = fixed(make(400.0, ledge, 40.0), [202.0, ledge / 2.0, 0.0]);
                highest(&Rig::new(hero, [floor(), ledge]).walk([speed, 0.0, 0.0], 200))
            };
            println!("{step} {speed}");
            assert_near(climbs(step), step, 2e-3);
            assert_near(climbs(step + 0.01), 0.0, 2e-3);
        }
    }
}

#[test]
fn it_steps_over_a_log_a_bevelled_kerb_and_a_sill_under_a_lintel() {
    let log = fixed(Shape::cylinder(0.1, 9.0).unwrap(), [2.0, 0.1, 0.0]).rotation(degrees(Vec3::X, 90.0));
    let section = [[0.0, 0.0], [0.14, 0.25], [1.0, 0.25], [1.14, 0.0]];
    let kerb = Shape::hull(section.into_iter().flat_map(|[x, y]| [[x, y, -4.0], [x, y, 4.0]])).unwrap();
    let door = [(0.15, 0.075), (1.0, 2.5)].map(|(height, y)| fixed(cuboid(0.2, height, 9.0), [2.0, y, 0.0]));
    for bodies in [vec![log], vec![fixed(kerb, [2.0, 0.0, 0.0])], door.into()] {
        let mut rig = Rig::on_a_floor(bodies);
        assert_grounded(&rig.walk([2.0, 0.0, 0.0], 150));
        assert_at(rig.place(), [5.0, 0.0, 0.0], 0.1);
    }
}

#[test]
fn it_falls_from_a_cliff_and_does_not_hang_on_its_edge() {
    for speed in [0.3, 3.0] {
        let mut rig = Rig::new(hero([-0.2, 2.0, 0.0]), [floor(), fixed(cube(2.0), [-1.0, 1.0, 0.0])]);
        let frames = rig.walk([speed, 0.0, 0.0], 200);
        assert!(frames.iter().all(|it| it.footing != Footing::Grounded || it.place.y > 1.9 || it.place.y < 1e-3));
        assert_near(rig.place().y, 0.0, 1e-4);
    }
}

#[test]
fn it_reports_the_collider_material_and_tag_of_its_ground() {
    let (ice, tag) = (Material::default().friction(0.02), TriangleTag { material: 1, user_data: 7 });
    let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
    let pond = ColliderDef::new(Shape::mesh(corners, [[0, 1, 2]]).unwrap().tagged([tag]).unwrap());
    let mut rig =
        Rig::new(hero([1.0, 0.0, 0.0]), [fixed(pond.triangle_materials([Material::default(), ice]), [0.0; 3])]);
    rig.tick();
    let ground = rig.view().ground().unwrap();
    assert_eq!((ground.collider, ground.material, ground.tag), (first_collider(key(1)), ice, Some(tag)));
    assert_eq!((ground.normal, ground.velocity), (Vec3::Y, Vec3::ZERO));
    assert_at(ground.point - Position::ORIGIN, [1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_one_way_platform_lets_it_jump_through_and_then_bears_it() {
    let mut rig = Rig::on_a_floor([fixed(ColliderDef::new(cuboid(4.0, 0.1, 4.0)).one_way(Vec3::Y), [0.0, 1.95, 0.0])]);
    rig.world.jump(rig.hero, 7.0).unwrap();
    assert_near(highest(&rig.stand(90)), 7.0 * 7.0 / (2.0 * G), 0.01);
    assert_at(rig.place(), [0.0, 2.0, 0.0], 1e-4);
}

#[test]
fn it_walks_round_a_small_planet() {
    let mut rig = Rig::new(hero([0.0, 5.0, 0.0]), [fixed(sphere(5.0), [0.0; 3])]);
    for _ in 0..(std::f32::consts::TAU * (5.0 + REACH) / 3.0 * 60.0) as u32 {
        let up = (rig.place() + rig.view().up() * REACH).normalize_or_zero();
        rig.world.set_character_up(rig.hero, up).unwrap();
        assert_grounded(&rig.walk(up.cross(Vec3::Z) * 3.0, 1));
        assert_near(rig.place().length(), 5.0, 1e-3);
    }
    assert_at(rig.place(), [0.0, 5.0, 0.0], 0.06);
}

#[test]
fn turned_over_it_falls_to_the_ceiling_and_walks_there() {
    let mut rig = Rig::on_a_floor([fixed(cuboid(40.0, 0.1, 40.0), [0.0, 3.05, 0.0])]);
    rig.tick();
    rig.world.set_character_up(rig.hero, -Vec3::Y).unwrap();
    rig.stand(60);
    assert_grounded(&rig.walk([2.0, 0.0, 0.0], 60));
    assert_at(rig.place(), [2.0, 3.0, 0.0], 1e-3);
}

#[test]
fn a_wide_one_climbs_short_stairs_and_a_slim_one_a_long_bevel() {
    let section = [[0.0, 0.0], [0.25, 0.28], [9.0, 0.28], [9.0, 0.0]];
    let kerb = Shape::hull(section.into_iter().flat_map(|[x, y]| [[x, y, -4.0], [x, y, 4.0]])).unwrap();
    let courses = [
        (0.5, stairs(0.25, 0.2, cuboid), 2.0),
        (1.0, stairs(0.29, 0.3, mesh_box), 8.0 * 0.29),
        (0.15, vec![fixed(kerb, [2.0, 0.0, 0.0])], 0.28),
    ];
    for ((radius, bodies, top), speed) in courses.iter().flat_map(|course| [0.5, 6.0].map(|speed| (course, speed))) {
        let mut rig = Rig::new(BodyDef::character(*radius, 2.2).unwrap(), bodies.iter().cloned().chain([floor()]));
        assert_grounded(&rig.walk([speed, 0.0, 0.0], (6.0 * 60.0 / speed) as u32));
        assert_at(rig.place(), [6.0, *top, 0.0], 0.05);
    }
}

#[test]
fn it_crosses_a_slot_and_a_thin_sill() {
    let slot = |width: f32| [-1.0, 1.0].map(|side| fixed(cube(4.0), [2.0 + side * (2.0 + width / 2.0), -2.0, 0.0]));
    let sill = fixed(terrain(1, 6.0, |_, _| 0.0), [2.0, -2.85, 0.0]).rotation(degrees(Vec3::Z, 90.0));
    for bodies in [slot(0.46), slot(0.55), [sill, floor()]] {
        let mut rig = Rig::new(hero([0.0; 3]), bodies);
        assert_grounded(&rig.walk([1.0, 0.0, 0.0], 240));
        assert_at(rig.place(), [4.0, 0.0, 0.0], 0.05);
    }
}

#[test]
fn a_wall_pushes_it_up_a_kerb_but_not_up_a_steep_slope() {
    let pushed = |obstacle| {
        let wall = kinematic(cuboid(0.2, 20.0, 4.0), [-1.0, 0.0, 0.0]).velocity(Vec3::X);
        highest(&Rig::on_a_floor([obstacle, wall]).stand(300))
    };
    assert_near(pushed(fixed(cuboid(20.0, 0.2, 9.0), [12.0, 0.1, 0.0])), 0.2, 0.01);
    assert_near(pushed(ramp(60.0, cuboid)), 0.0, 0.02);
}

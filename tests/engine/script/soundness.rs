//! What must hold of any state at all, however it came about.

use std::hint::black_box;

use samestep::math::{Position, Vec3};
use samestep::{DebugLayer, Probe, SimdLevel, Snapshot, World};

use crate::support::*;

/// Decoding checks that every number of the state is finite and within its limits. Returns the decoded copy.
#[track_caller]
pub fn assert_sound(state: &Snapshot) -> Snapshot {
    let copy = Snapshot::from_bytes(&state.to_bytes()).expect("a state must decode");
    assert!(copy.hash() == state.hash(), "{:?}", copy.compare(state));
    copy
}

/// It can be read in every way, and it steps to sound states, with the same bits from its bytes and without vectors.
pub fn assert_usable(state: &Snapshot, steps: u32) {
    let mut worlds = [World::new(), World::new()];
    worlds[1].set_simd(SimdLevel::Scalar).unwrap();
    worlds[0].restore(state);
    worlds[1].restore(&assert_sound(state));
    read_all(state);
    for _ in 0..steps {
        worlds.iter_mut().for_each(|world| world.run(1));
        let [ours, theirs] = worlds.each_ref().map(World::state);
        assert!(ours.hash() == theirs.hash(), "{:?}", ours.compare(theirs));
        assert_sound(ours);
    }
    read_all(worlds[0].state());
}

fn read_all(state: &Snapshot) {
    DebugLayer::ALL.iter().for_each(|&layer| state.debug_lines(layer, |line| _ = black_box(line)));
    black_box((state.memory(), state.checksum(), state.moved_bodies().count()));
    state.contacts().flat_map(|contact| contact.points()).for_each(|point| _ = black_box(point));
    for joint in state.joints() {
        black_box((joint.anchors(), joint.angle(), joint.travel(), joint.force(), joint.torque()));
    }
    for body in state.bodies() {
        assert!(body.velocity().is_finite() && body.angular_velocity().is_finite());
        black_box((body.hash(), body.centre_of_mass(), state.contacts_of(body.id()).len()));
        for wheel in body.vehicle().iter().flat_map(|vehicle| vehicle.wheels()) {
            black_box((wheel.position(), wheel.rotation(), wheel.contact()));
        }
        if let Some(soft) = body.soft_body() {
            soft.normals(&mut Vec::new());
            assert!(soft.vertices().all(Vec3::is_finite));
        }
    }
    state.bodies().take(4).for_each(|body| probe_around(state, body.position()));
}

fn probe_around(state: &Snapshot, place: Position) {
    let (cube, above) = (cube(0.5), place + Vec3::new(0.1, 3.0, 0.2));
    let probes =
        [Probe::ray(above, -Vec3::Y, 9.0), Probe::shape(&cube, above).to(place), Probe::point(place).within(2.0)];
    // A probe is refused only if it starts outside the world.
    for hit in probes.into_iter().flat_map(|probe| state.query().all(probe)).flatten() {
        assert!(hit.distance.is_finite() && hit.normal.is_finite(), "{hit:?}");
    }
}

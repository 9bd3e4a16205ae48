//! A pose goes to a skeleton that has more bones, on other axes, and comes back.

use samestep::math::{Position, Quat, Random, Vec3};
use samestep::ragdoll::{Mapping, Ragdoll, SkeletonBone, Transform};

use crate::ragdolls::{human, stride};
use crate::rig::*;

/// For each bone of the figure: one at its pivot, one halfway from its parent to that, and a finger on it.
fn skeleton(figure: &Ragdoll) -> (Vec<SkeletonBone>, Vec<usize>) {
    let (mut world, mut random) = (space(), Random::new(5));
    figure.spawn(&mut world, &figure.rest_pose()).unwrap();
    let mut in_model = Vec::new();
    for bone in 0..figure.names().len() {
        let (pivot, parent) = (world.place(figure.body(bone)), figure.parent(bone));
        let between = parent.map_or(Vec3::ZERO, |parent| world.place(figure.body(parent)).lerp(pivot, 0.5));
        let places = [(Some(3 * bone + 1), pivot), (parent.map(|it| 3 * it), between), (Some(3 * bone), pivot * 1.1)];
        in_model.extend(places.map(|(parent, at)| (parent, at, Quat::from_scaled_axis(random.unit_vector()))));
    }
    let local = |&(parent, place, rotation): &(Option<usize>, Vec3, Quat)| {
        let (origin, axes) = parent.map_or(Default::default(), |it| (in_model[it].1, in_model[it].2.inverse()));
        SkeletonBone::new(parent, Transform::new(axes * (place - origin), axes * rotation))
    };
    (in_model.iter().map(local).collect(), (0..figure.names().len()).map(|bone| 3 * bone).collect())
}

fn in_model(skeleton: &[SkeletonBone], transforms: &[Transform], bone: usize, point: Vec3) -> Vec3 {
    let point = transforms[bone].translation + transforms[bone].rotation * point;
    skeleton[bone].parent.map_or(point, |parent| in_model(skeleton, transforms, parent, point))
}

#[test]
fn the_skeleton_stands_where_the_bodies_do_and_reads_back_as_their_pose() {
    let (mut world, figure) = (space(), human());
    let (skeleton, matches) = skeleton(&figure);
    let mapping = Mapping::new(&figure, &figure.rest_pose(), &skeleton, &matches).unwrap();
    let (model, facing) = (Position::from([1e6, 0.0, 5.0]), degrees(Vec3::Y, 70.0));
    let pose = stride(&figure).placed(model + Vec3::Y, degrees(Vec3::X, 40.0));
    figure.spawn(&mut world, &pose).unwrap();

    let curled = Transform::new([0.1, 0.0, 0.0], degrees(Vec3::Z, 30.0));
    let mut transforms = vec![curled; skeleton.len()];
    mapping.write(&pose, model, facing, &mut transforms).unwrap();
    for (bone, &shown) in matches.iter().enumerate() {
        let want = world.body(figure.body(bone)).unwrap().position() - model;
        assert!((facing * in_model(&skeleton, &transforms, shown, Vec3::ZERO) - want).length() < 1e-4, "bone {bone}");
        assert_eq!(transforms[shown + 2], curled, "a finger keeps its animation");
        let is_unstretched = (transforms[shown].translation - skeleton[shown].bind.translation).length() < 1e-4;
        assert!(
            bone == 0 || (is_unstretched && transforms[shown + 1].translation == skeleton[shown + 1].bind.translation)
        );
    }

    let read = mapping.read(model, facing, &transforms).unwrap();
    assert!((read.position - pose.position).length() < 1e-4);
    assert!(read.rotations.iter().zip(&pose.rotations).all(|(got, &want)| got.angle_between(want) < 1e-3));
}

#[test]
fn a_skeleton_that_does_not_fit_is_refused_with_its_cause() {
    let figure = human();
    type Spoil = fn(&mut Vec<SkeletonBone>, &mut Vec<usize>);
    let spoilers: [(&str, Spoil); 7] = [
        ("its own ancestor", |bones, _| bones[1].parent = Some(0)),
        ("a parent is not in the skeleton", |bones, _| bones[2].parent = Some(99)),
        ("translation is NaN", |bones, _| bones[2].bind.translation.x = f32::NAN),
        ("skeleton's bones is 65537", |bones, _| bones.resize(65_537, bones[2])),
        ("matched twice", |_, matches| matches[1] = 0),
        ("a matched bone is 42", |_, matches| matches[1] = 42),
        ("there are 13 matches, but there must be 14", |_, matches| _ = matches.pop()),
    ];
    for (words, spoil) in spoilers {
        let (mut bones, mut matches) = skeleton(&figure);
        spoil(&mut bones, &mut matches);
        let message = Mapping::new(&figure, &figure.rest_pose(), &bones, &matches).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

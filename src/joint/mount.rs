//! A joint's frames on bodies that stand somewhere. Positions are subtracted here, and the solver sees only offsets.

use super::{Frame, JointDefinition, Pose};
use crate::body::{Definition, Motion};
use crate::math::{DVec3, Position, Quat, Vec3};

/// What one end of a joint is attached to: a body, or else the world.
#[derive(Clone, Copy)]
pub(crate) struct End<'a>(pub Option<(&'a Definition, &'a Motion)>);

impl End<'_> {
    pub fn origin(&self) -> Option<Position> {
        Some(self.0?.1.position)
    }

    #[inline]
    pub fn rotation(&self) -> Quat {
        self.0.map_or(Quat::IDENTITY, |(_, motion)| motion.rotation)
    }

    /// The frame that now lies at this pose in the world.
    pub fn frame_at(&self, position: Position, rotation: Quat) -> Frame {
        let Some((_, body)) = self.0 else { return Frame { position, rotation } };
        let local = body.rotation.widen().inverse() * position.offset_from(body.position);
        Frame::new(local.to_array(), body.rotation.inverse() * rotation)
    }

    /// Where a frame's anchor is: a place, and the way from there.
    #[inline]
    pub fn anchor(&self, frame: &Frame) -> (Position, DVec3) {
        match self.0 {
            Some((_, body)) => (body.position, body.rotation.widen() * frame.position.offset_from(Position::ORIGIN)),
            None => (frame.position, DVec3::splat(0.0)),
        }
    }
}

/// A joint at the start of a tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mount {
    /// Each frame's rotation in its body; or in the world, if that body rests.
    pub frames: [Quat; 2],
    /// From each body's centre to its anchor, in that body; zero if it rests.
    pub arms: [Vec3; 2],
    /// For each body, 1 along the axes on which it may move and 0 along the others.
    pub mobility: [Vec3; 2],
    /// From the start of the first arm to that of the second.
    pub gap: Vec3,
    /// From each of a pulley's wheels to the start of its arm.
    pub ropes: [Vec3; 2],
}

impl Mount {
    #[inline]
    pub fn new(joint: &JointDefinition, ends: &[End<'_>; 2], is_awake: [bool; 2]) -> Self {
        let frames = &joint.nature.frames;
        let anchors = [0, 1].map(|side| match ends[side].0.filter(|_| is_awake[side]) {
            Some((body, motion)) => (motion.position, body.centre_offset(motion.rotation).widen()),
            None => ends[side].anchor(&frames[side]),
        });
        let [(place_a, way_a), (place_b, way_b)] = anchors;
        let mut mount = Self { gap: (place_b.offset_from(place_a) + (way_b - way_a)).narrow(), ..Self::default() };
        for (side, rotation) in [joint.first_rotation(), frames[1].rotation].into_iter().enumerate() {
            if let Some((body, _)) = ends[side].0.filter(|_| is_awake[side]) {
                mount.frames[side] = rotation;
                mount.arms[side] = (frames[side].position - Position::ORIGIN) - body.centre;
                mount.mobility[side] = body.nature.locks.mobility();
            } else {
                mount.frames[side] = ends[side].rotation() * rotation;
            }
            if let Some(wheels) = &joint.recipe.wheels {
                mount.ropes[side] = (anchors[side].0.offset_from(wheels[side]) + anchors[side].1).narrow();
            }
        }
        mount
    }

    /// Gives the bits of [`Self::new`] in a later tick, for two awake bodies and no wheels.
    #[inline(always)]
    pub fn follow(&mut self, ends: [(&Definition, &Motion); 2]) {
        let [way_a, way_b] = ends.map(|(body, motion)| body.centre_offset(motion.rotation).widen());
        self.gap = (ends[1].1.position.offset_from(ends[0].1.position) + (way_b - way_a)).narrow();
    }
}

impl JointDefinition {
    /// The first frame's rotation in its body, with its x along the middle of the joint's cone.
    #[inline]
    pub fn first_rotation(&self) -> Quat {
        let rotation = self.nature.frames[0].rotation;
        self.recipe.lean.map_or(rotation, |lean| rotation * lean)
    }

    /// How the frames lie, for reading the joint outside a step.
    pub fn pose(&self, ends: &[End<'_>; 2]) -> Pose<f32> {
        let Mount { frames, arms, gap, ropes, .. } = Mount::new(self, ends, [false; 2]);
        Pose::new(frames, arms, gap, ropes, self.recipe.constants)
    }
}

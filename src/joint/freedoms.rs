//! Chooses the measures for three axes of travel or of turning, so that none is singular where the joint can go.
//!
//! No three angles describe every rotation smoothly. So the choice depends on which axes are locked and which ruled.

use super::recipe::Recipe;
use super::{Axis, Dof, Measure, Motor};
use crate::Error;
use crate::math::{Quat, Real, Vec3};
use crate::tolerances::UNIVERSAL_PLAY;

const ALONG: [Dof; 3] = [Dof::X, Dof::Y, Dof::Z];
const ABOUT: [Dof; 3] = [Dof::AboutX, Dof::AboutY, Dof::AboutZ];

impl Recipe {
    /// Holds the anchors together. The world's axes do not turn, which suits a warm start.
    pub fn pin(&mut self) {
        self.lock([0, 1, 2].map(Measure::Gap));
    }

    pub fn travel(&mut self, axes: &[Axis; 3]) -> Result<(), Error> {
        if axes.iter().all(|axis| axis.is_locked) {
            self.pin();
            return Ok(());
        }
        (0..)
            .zip(axes)
            .try_for_each(|(index, axis)| self.govern(ALONG[usize::from(index)], Measure::Slide(index), axis))
    }

    pub fn turning(&mut self, axes: &[Axis; 3]) -> Result<(), Error> {
        let govern = |recipe: &mut Self, index: u8, measure: Measure| {
            recipe.govern(ABOUT[usize::from(index)], measure, &axes[usize::from(index)])
        };
        let free: arrayvec::ArrayVec<u8, 3> = (0..3).filter(|&index| !axes[usize::from(index)].is_locked).collect();
        match free[..] {
            [] => (0..3).try_for_each(|index| govern(self, index, Measure::Turn(index))),
            [axis] => {
                let [pointer, third] = others(axis);
                govern(self, pointer, Measure::Tilt { axis, about: pointer })?;
                govern(self, third, Measure::Tilt { axis, about: third })?;
                govern(self, axis, Measure::Lead { axis, pointer })
            }
            // A universal joint: the later axis is fixed in the first body, and the earlier in the second.
            [second, first] => {
                govern(self, 3 - first - second, Measure::Square { first, second })?;
                govern(self, first, Measure::Lead { axis: first, pointer: second })?;
                govern(self, second, Measure::Trail { axis: second, pointer: first })
            }
            _ if axes.iter().all(|axis| axis.target().is_some() && axis.limits.is_none()) => self.turn_to_pose(axes),
            _ => (0..).zip(unlocked(axes)).try_for_each(|(index, measure)| govern(self, index, measure)),
        }
    }

    /// Three targets and no limits are one rotation, which is reached the short way from anywhere.
    fn turn_to_pose(&mut self, axes: &[Axis; 3]) -> Result<(), Error> {
        axes.iter().try_for_each(Self::check)?;
        let [x, y, z] = axes.map(|axis| axis.target().unwrap_or(0.0));
        self.aim(Quat::from_scaled_axis([0.0, y, z]) * Quat::from_scaled_axis(Vec3::X * x))?;
        for (index, axis) in (0..).zip(axes) {
            let (turn, reading) = (Measure::Turn(index), self.readings[3 + usize::from(index)]);
            axis.motor.map_or(Ok(()), |motor| self.motor(turn, Motor { target: Some(0.0), ..motor }, None))?;
            self.friction(turn, axis.friction)?;
            self.drive(reading, axis.spring.map(Into::into), axis.rest)?;
        }
        Ok(())
    }
}

fn others(axis: u8) -> [u8; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

/// Angles for the axes whose rules need one, and plain spins for the others.
fn unlocked(axes: &[Axis; 3]) -> [Measure; 3] {
    let of = |index: u8| &axes[usize::from(index)];
    let needs_angle =
        |index: u8| of(index).limits.is_some() || of(index).spring.is_some() || of(index).target().is_some();
    let reach = |index: u8| of(index).limits.map_or(f32::INFINITY, |limits| limits.max.abs().greater(limits.min.abs()));
    let is_odd = |index: u8| others(index).iter().all(|&other| needs_angle(other) != needs_angle(index));
    let runs = |index: u8| !needs_angle(index) && of(index).motor.is_some_and(|motor| motor.speed != 0.0);
    // A twist can go round and round and a swing cannot, so it is given to the axis that is likeliest to.
    let widest = (1..3).fold(0, |best, index| if reach(index) > reach(best) { index } else { best });
    let axis = (0..3).find(|&index| runs(index)).or((0..3).find(|&index| is_odd(index))).unwrap_or(widest);
    [0, 1, 2].map(|about| match others(about) {
        _ if !needs_angle(about) => Measure::Spin(about),
        [a, b] if is_odd(about) && reach(about) < UNIVERSAL_PLAY => {
            Measure::Square { first: a.max(b), second: a.min(b) }
        }
        _ if about == axis => Measure::Twist(axis),
        _ => Measure::Swing { axis, about },
    })
}

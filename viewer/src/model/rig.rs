//! What moves the camera by itself: framing, following a body, and keeping up with a world that shifts its origin.

use samestep::BodyId;
use samestep::math::Position;

use super::Still;
use crate::Camera;
use crate::draw::{Ball, ball_of, subjects};

/// How many static bodies must move as one to show that the origin has moved, if there are so many.
const LANDMARKS: usize = 4;

#[derive(Default)]
pub struct Rig {
    pub camera: Camera,
    /// Whether it goes along with the selected body.
    pub follows: bool,
    is_framed: bool,
    has_been_framed: bool,
    /// Where these were in the last frame.
    followed: Option<(BodyId, Position)>,
    landmarks: Vec<(BodyId, Position)>,
}

impl Rig {
    /// Has the next update take in the whole scene.
    pub fn reframe(&mut self) {
        (self.is_framed, self.follows) = (false, false);
    }

    /// Takes in one body, with some room round it.
    pub fn close_in(&mut self, still: &Still, body: BodyId) {
        if let Some(ball) = still.body(body).and_then(ball_of) {
            self.camera.frame(&[Ball { radius: 3.0 * ball.radius, ..ball }], 1.0);
        }
    }

    /// For a picture that is `aspect` times as wide as it is high. While `is_held`, it does not follow.
    pub fn update(&mut self, still: &Still, selection: Option<BodyId>, aspect: f32, is_held: bool) {
        let shifted = self.find_shift(still);
        let now = selection.filter(|_| self.follows).and_then(|id| Some((id, still.body(id)?.centre_of_mass())));
        if !self.is_framed {
            // A body that is followed from the start keeps its place in the picture, so that the others stay in it.
            self.followed = now;
            return self.frame(still, aspect);
        }
        let target = &mut self.camera.target;
        match (std::mem::replace(&mut self.followed, now), now) {
            (Some((last, from)), Some((body, to))) if last == body && !is_held => *target = to + (*target - from),
            (Some((last, _)), Some((body, _))) if last == body => {}
            (_, Some((_, to))) if !is_held => *target = to,
            _ => {
                if let Some([from, to]) = shifted {
                    *target = to + (*target - from);
                }
            }
        }
    }

    fn frame(&mut self, still: &Still, aspect: f32) {
        let balls = subjects(still.state());
        let take_in = if self.has_been_framed { Camera::frame } else { Camera::introduce };
        take_in(&mut self.camera, &balls, aspect);
        self.is_framed = !balls.is_empty();
        self.has_been_framed |= self.is_framed;
    }

    /// Where a landmark was and is, if all of them have moved by the same amount.
    fn find_shift(&mut self, still: &Still) -> Option<[Position; 2]> {
        let moves =
            self.landmarks.iter().filter_map(|&(id, from)| Some([from, still.state().body(id).ok()?.position()]));
        let moves = Vec::from_iter(moves);
        let statics = still.casts[0].statics().take(LANDMARKS);
        self.landmarks = statics.map(|actor| (actor.id, actor.pose.position)).collect();
        let [from, to] = *moves.first()?;
        (from != to && moves.iter().all(|&[was, is]| is - was == to - from)).then_some([from, to])
    }
}

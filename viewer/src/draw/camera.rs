//! A camera that orbits a point, or flies.

use samestep::math::{Position, Vec3};

use super::Ball;

/// The tangent of half the angle that a picture spans from bottom to top.
pub(super) const HALF_HEIGHT: f32 = 0.36;
/// Short of straight up or down, where turning has no meaning.
const STEEPEST: f32 = 1.55;
/// The share of the picture that a framed scene fills.
const FILL: f32 = 0.84;

/// Where a picture is taken from. Up is y.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// The point that it looks at and orbits.
    pub target: Position,
    /// From there to the eye, in metres. Shadows and haze take their scale from it.
    pub distance: f32,
    /// About y, in radians. At zero it looks along -z.
    pub yaw: f32,
    /// How far it looks down, in radians.
    pub pitch: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { target: Position::ORIGIN, distance: 12.0, yaw: 0.55, pitch: 0.45 }
    }
}

impl Camera {
    /// Where it is.
    pub fn eye(&self) -> Position {
        self.target + self.axes()[2] * self.distance
    }

    /// Its right, its up and its back.
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        let ((yaw_sine, yaw_cosine), (pitch_sine, pitch_cosine)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let right = Vec3::new(yaw_cosine, 0.0, -yaw_sine);
        let back = Vec3::new(yaw_sine * pitch_cosine, pitch_sine, yaw_cosine * pitch_cosine);
        [right, back.cross(right), back]
    }

    /// Where a point is in the picture, unless it is behind the eye: to the right and up from the middle, in halves of
    /// the picture's height.
    pub fn project(&self, point: Position) -> Option<[f32; 2]> {
        let offset = point - self.eye();
        let [right, up, back] = self.axes().map(|axis| axis.dot(offset));
        (back < 0.0).then(|| [right, up].map(|across| across / (-back * HALF_HEIGHT)))
    }

    /// The direction from the eye through a place in the picture, given as [`Self::project`] gives it.
    pub fn ray(&self, [x, y]: [f32; 2]) -> Vec3 {
        let [right, up, back] = self.axes();
        ((right * x + up * y) * HALF_HEIGHT - back).normalize_or_zero()
    }

    pub(crate) fn orbit(&mut self, yaw: f32, pitch: f32) {
        self.yaw = (self.yaw + yaw) % std::f32::consts::TAU;
        self.pitch = (self.pitch + pitch).clamp(-STEEPEST, STEEPEST);
    }

    /// Turns about the eye.
    pub(crate) fn look(&mut self, yaw: f32, pitch: f32) {
        let eye = self.eye();
        self.orbit(yaw, pitch);
        self.target = eye - self.axes()[2] * self.distance;
    }

    /// Moves along its own axes, by shares of its distance.
    pub(crate) fn fly(&mut self, way: Vec3) {
        let [right, up, back] = self.axes();
        self.target += (right * way.x + up * way.y + back * way.z) * self.distance;
    }

    /// Moves sideways, so that what is as far as the target goes this far across the picture.
    pub(crate) fn pan(&mut self, [x, y]: [f32; 2]) {
        self.fly(Vec3::new(-x, -y, 0.0) * HALF_HEIGHT);
    }

    pub(crate) fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance * factor).clamp(0.005, 1e6);
    }

    /// Takes in all the balls as closely as it can, in a picture that is `aspect` times as wide as it is high.
    pub(crate) fn frame(&mut self, balls: &[Ball], aspect: f32) {
        let Some(whole) = Ball::around(balls.iter().copied()) else { return };
        let [right, up, back] = self.axes();
        // Each side of the view is moved in until it touches a ball. Two opposite sides then meet at the eye.
        let fit = |across: Vec3, slope: f32| {
            let reach = |normal: Vec3| {
                let each =
                    balls.iter().map(|ball| normal.dot(ball.centre - whole.centre) + ball.radius * normal.length());
                each.fold(f32::MIN, f32::max)
            };
            let [low, high] = [-across, across].map(|side| reach(side + back * slope));
            (across * ((high - low) / 2.0), (high + low) / (2.0 * slope))
        };
        let (wide, tall) = (fit(right, aspect * HALF_HEIGHT * FILL), fit(up, HALF_HEIGHT * FILL));
        (self.target, self.distance) = (whole.centre + wide.0 + tall.0, wide.1.max(tall.1));
        self.zoom(1.0);
    }

    /// Frames the balls from the side from which the furthest is nearest, so that a long row is seen from its flank.
    pub(crate) fn introduce(&mut self, balls: &[Ball], aspect: f32) {
        let from = |(yaw, handicap): (f32, f32)| {
            let mut camera = Self { yaw, ..*self };
            camera.frame(balls, aspect);
            let eye = camera.eye();
            (camera, handicap * balls.iter().map(|ball| (ball.centre - eye).length()).fold(0.0, f32::max))
        };
        let views = [(Self::default().yaw, 1.0), (0.25, 1.12), (1.2, 1.12)].map(from);
        *self = views.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(*self, |(camera, _)| camera);
    }
}

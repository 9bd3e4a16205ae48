//! How large things are, and which of them a camera should take in.

use samestep::math::{Position, Vec3};
use samestep::{Body, BodyKind, Collider, Probe, ShapeView, Snapshot};

/// A body that is this many times further out than most is a stray, and is left out of the frame.
const STRAY: f32 = 4.0;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: Position,
    pub radius: f32,
}

impl Ball {
    /// One that holds them all, unless there are none.
    pub fn around(balls: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let origin = balls.clone().next()?.centre;
        let ends = |ball: Self| [-ball.radius, ball.radius].map(|reach| (ball.centre - origin) + Vec3::splat(reach));
        let [low, high] = balls.clone().map(ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let centre = origin + (low + high) * 0.5;
        Some(Self {
            centre,
            radius: balls.map(|ball| (ball.centre - centre).length() + ball.radius).fold(0.0, f32::max),
        })
    }
}

/// One that holds a body, unless that is endless or has no shape.
pub fn ball_of(body: Body<'_>) -> Option<Ball> {
    if let Some(soft) = body.soft_body() {
        let radius = soft.def().radius;
        return Ball::around(
            Vec::from_iter(soft.vertices()).iter().map(|&at| Ball { centre: body.position() + at, radius }),
        );
    }
    Ball::around(Vec::from_iter(body.colliders().filter_map(collider_ball)).into_iter())
}

fn collider_ball(collider: Collider<'_>) -> Option<Ball> {
    let (middle, radius) = match collider.shape().view() {
        ShapeView::Sphere(radius) => (Vec3::ZERO, radius),
        ShapeView::Cuboid(size) => (Vec3::ZERO, size.length() / 2.0),
        ShapeView::Capsule { height, .. } => (Vec3::ZERO, height / 2.0),
        ShapeView::Cylinder { radii, height } => (Vec3::ZERO, radii[0].max(radii[1]).hypot(height / 2.0)),
        ShapeView::Triangles(_) => {
            let [mut low, mut high] = [f32::MAX, f32::MIN].map(Vec3::splat);
            collider.shape().triangles(|[a, b, c]| (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c)));
            Some(((low + high) * 0.5, (high - low).length() / 2.0)).filter(|_| low.x <= high.x)?
        }
        _ => return None,
    };
    let (body, offset) = (collider.body(), collider.local_position() + collider.local_rotation() * middle);
    Some(Ball { centre: body.position() + body.rotation() * offset, radius })
}

/// What there is to look at: the bodies that can move, less strays; where they would land; and the scenery among them.
/// In a world where nothing can move, it is the scenery.
pub fn subjects(state: &Snapshot) -> Vec<Ball> {
    let balls = |is_static: bool| {
        let is_wanted = |body: &Body<'_>| !body.is_frozen() && (body.kind() == BodyKind::Static) == is_static;
        Vec::from_iter(state.bodies().filter(is_wanted).filter_map(ball_of))
    };
    let (mut movers, scenery) = (balls(false), balls(true));
    drop_strays(&mut movers);
    let Some(action) = Ball::around(movers.iter().copied()) else { return scenery };
    let is_near = |ball: &Ball| (ball.centre - action.centre).length() + ball.radius < 1.3 * action.radius + 3.0;
    let (ground, down) = (state.query().kinds([BodyKind::Static]), state.settings().gravity);
    let landing = |ball: &Ball| {
        let hit = ground.closest(Probe::ray(ball.centre, down, 3.0 * action.radius + 10.0)).ok()??;
        Some(Ball { centre: hit.point + hit.normal * ball.radius, ..*ball })
    };
    movers.extend(Vec::from_iter(movers.iter().filter_map(landing)));
    movers.extend(scenery.into_iter().filter(is_near));
    movers
}

fn drop_strays(balls: &mut Vec<Ball>) {
    let Some(origin) = balls.first().map(|ball| ball.centre) else { return };
    let quantile = |share: f32, measure: &dyn Fn(&Ball) -> f32| {
        let mut values = Vec::from_iter(balls.iter().map(measure));
        *values.select_nth_unstable_by((share * (balls.len() - 1) as f32) as usize, f32::total_cmp).1
    };
    let median = [0, 1, 2].map(|axis| quantile(0.5, &|ball| (ball.centre - origin).to_array()[axis]));
    let reach = |ball: &Ball| (ball.centre - origin - Vec3::from(median)).length() + ball.radius;
    let limit = STRAY * quantile(0.6, &reach) + 20.0;
    balls.retain(|ball| reach(ball) <= limit);
}

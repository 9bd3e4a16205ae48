//! The picture, and what the pointer and the held keys do in it.

use eframe::egui::{Id, InputState, Key, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2};
use samestep::math::Vec3;
use samestep::vehicle::Controls;
use samestep::{BodyKind, Hit, Probe, Query, Shape};

use super::{Desk, overlay};
use crate::model::{Gesture, Still};
use crate::{Camera, Canvas};

pub const VIEWPORT: &str = "viewport";
/// In radians for each point that the pointer moves.
const TURNING: f32 = 0.006;
/// How wide of a body a click may be, as a share of the camera's distance.
const FINGER: f32 = 0.005;
/// In m/s.
const WALKING: f32 = 4.5;
/// How long a ball is in the air before it gets to where it was aimed, in seconds.
const FLIGHT: f32 = 0.4;

/// Converts between the window's points and the camera's places in a picture.
#[derive(Clone, Copy)]
pub struct Screen(pub Rect);

impl Screen {
    fn to_picture(self, offset: Vec2) -> [f32; 2] {
        [offset.x, -offset.y].map(|along| along * 2.0 / self.0.height().max(1.0))
    }

    pub fn point(self, [x, y]: [f32; 2]) -> Pos2 {
        self.0.center() + Vec2::new(x, -y) * (self.0.height() / 2.0)
    }

    fn ray(self, camera: &Camera, pointer: Pos2) -> Vec3 {
        camera.ray(self.to_picture(pointer - self.0.center()))
    }
}

pub fn show(desk: &mut Desk, ui: &mut Ui, canvas: &mut Canvas) {
    let (screen, id) = (Screen(ui.max_rect()), Id::new(VIEWPORT));
    let response = ui.interact(screen.0, id, Sense::CLICK | Sense::DRAG);
    if let Some(still) = desk.session.still.clone() {
        let input = ui.input(InputState::clone);
        point(desk, &still, &response, &input, screen);
        if !desk.is_typing && !input.modifiers.command {
            hold_keys(desk, &still, &input, ui);
            if input.key_pressed(Key::T) {
                throw(desk, &still, screen.ray(&desk.rig.camera, response.hover_pos().unwrap_or(screen.0.center())));
            }
        }
        let aspect = screen.0.width().max(1.0) / screen.0.height().max(1.0);
        desk.rig.update(&still, desk.session.selection, aspect, desk.drag_depth.is_some());
        desk.picture.begin(desk.rig.camera);
        desk.appearance.compose(&mut desk.picture, &still, desk.session.selection);
        canvas.show(ui, id, screen.0, &desk.picture);
    }
    overlay::show(desk, ui, screen);
}

/// What is solid along a ray, or failing that a sensor. A near miss of a body that moves counts, so that specks can be
/// picked.
fn pick(still: &Still, camera: &Camera, direction: Vec3) -> Option<(Probe<'static>, Hit)> {
    let (query, ray) = (still.state().query(), Probe::ray(camera.eye(), direction, f32::INFINITY));
    // What the eye is inside of cannot be seen.
    let first = |query: Query<'_>, probe: Probe<'_>| query.all(probe).ok()?.into_iter().find(|hit| hit.distance > 0.0);
    let direct = first(query, ray);
    if direct.is_none_or(|hit| still.body(hit.collider.body()).is_some_and(|body| body.kind() == BodyKind::Static))
        && let Ok(finger) = Shape::sphere(FINGER * camera.distance)
    {
        let reach = direct.map_or(f32::INFINITY, |hit| hit.distance as f32);
        let cast = Probe::shape(&finger, camera.eye()).along(direction, reach);
        if let Some(hit) = first(query.kinds([BodyKind::Dynamic, BodyKind::Soft]), cast) {
            return Some((Probe::point(camera.eye()).to(hit.point), hit));
        }
    }
    Some((ray, direct.or_else(|| first(query.sensors(true), ray))?))
}

fn point(desk: &mut Desk, still: &Still, response: &Response, input: &InputState, screen: Screen) {
    let camera = desk.rig.camera;
    let under = |pointer: Option<Pos2>| pick(still, &camera, screen.ray(&camera, pointer?));
    if response.clicked() {
        desk.session.selection = under(response.interact_pointer_pos()).map(|(_, hit)| hit.collider.body());
        if response.double_clicked()
            && let Some(body) = desk.session.selection
        {
            desk.rig.close_in(still, body);
        }
    }
    if response.drag_started_by(PointerButton::Primary) && desk.session.is_live() && !input.modifiers.shift {
        let can_grab =
            |(_, hit): &(_, Hit)| still.body(hit.collider.body()).is_some_and(|body| Gesture::can_grab(body.kind()));
        if let Some((probe, hit)) = under(input.pointer.press_origin()).filter(can_grab) {
            desk.session.act(Gesture::Release);
            desk.session.act(Gesture::Grab(probe, hit));
            desk.drag_depth = Some((hit.point - camera.eye()).dot(camera.ray([0.0; 2])));
        }
    }
    let wheel = if response.hovered() || response.dragged() {
        (-0.003 * input.smooth_scroll_delta.y).exp() / input.zoom_delta()
    } else {
        1.0
    };
    match (&mut desk.drag_depth, response.interact_pointer_pos()) {
        (Some(depth), Some(pointer)) if response.dragged() => {
            *depth /= wheel;
            let ray = screen.ray(&camera, pointer);
            desk.session.act(Gesture::Pull(camera.eye() + ray * (*depth / ray.dot(camera.ray([0.0; 2])))));
        }
        (Some(_), _) => {
            desk.drag_depth = None;
            desk.session.act(Gesture::Release);
        }
        (None, _) => {
            let (camera, drag) = (&mut desk.rig.camera, response.drag_delta());
            if response.dragged_by(PointerButton::Secondary) {
                camera.look(-drag.x * TURNING / 2.0, drag.y * TURNING / 2.0);
            } else if response.dragged_by(PointerButton::Middle) || input.modifiers.shift {
                camera.pan(screen.to_picture(drag));
            } else {
                camera.orbit(-drag.x * TURNING, drag.y * TURNING);
            }
            camera.zoom(wheel);
        }
    }
}

fn hold_keys(desk: &mut Desk, still: &Still, input: &InputState, ui: &Ui) {
    let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
    let (right, ahead, has_shift) = (axis(Key::A, Key::D), axis(Key::S, Key::W), input.modifiers.shift);
    // Pausing or seeking hands the body back, or looking at the past would rewrite it.
    desk.steered.take_if(|&mut body| !desk.session.playhead.is_playing || still.body(body).is_none());
    match desk.steered {
        Some(body) if still.state().vehicle(body).is_ok() => {
            let controls = Controls::default().throttle(ahead).steering(right).handbrake(has_shift.into());
            desk.session.act(Gesture::Drive(body, controls));
        }
        Some(body) => {
            let across = desk.rig.camera.axes()[0];
            let velocity = (across * right + Vec3::Y.cross(across) * ahead).normalize_or_zero() * WALKING;
            let jumps = has_shift && still.body(body).is_some_and(|body| body.is_grounded());
            desk.session.act(Gesture::Walk { body, velocity, jumps });
        }
        None => {
            let way = Vec3::new(right, axis(Key::Q, Key::E), -ahead);
            if way != Vec3::ZERO {
                desk.rig.camera.fly(way * (input.stable_dt.min(0.1) * if has_shift { 2.5 } else { 0.7 }));
                ui.ctx().request_repaint();
            }
        }
    }
}

/// From in front of the eye, on an arc that ends at what is under the pointer. Its size suits the view.
fn throw(desk: &mut Desk, still: &Still, direction: Vec3) {
    let camera = desk.rig.camera;
    let reach = pick(still, &camera, direction)
        .map_or(camera.distance, |(_, hit)| (hit.distance as f32).min(3.0 * camera.distance));
    let velocity = direction * (0.75 * reach / FLIGHT) - still.state().settings().gravity * (FLIGHT / 2.0);
    let (from, radius) = (camera.eye() + direction * (0.25 * reach), (0.016 * camera.distance).clamp(0.002, 100.0));
    if desk.drag_depth.is_none() {
        desk.session.act(Gesture::Release);
    }
    desk.session.act(Gesture::Throw { from, velocity: velocity.clamp_length(1000.0), radius });
}

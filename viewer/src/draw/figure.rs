//! What each kind of body looks like: its colliders, and its wheels, particles or water.

use samestep::math::Pose;
use samestep::math::{Position, Quat, Vec3};
use samestep::{Body, BodyKind, Shape, ShapeView, SoftBody, Vehicle};

use super::{Colour, Instance, Mesh, MeshKey, Paint, Picture, Piece};

const TYRE: Colour = Colour::hex(0x3a_3d44);
const VISOR: Colour = Colour::hex(0x22_2a38);
/// How far a plane is drawn, in distances of the camera. The haze is opaque by then.
const HORIZON: f32 = 200.0;

/// A body whose radius is a smaller share of its distance than this would vanish, and is drawn as a speck.
const SPECK: f32 = 0.003;

/// A frame of reference, from the eye.
#[derive(Clone, Copy)]
struct Place {
    offset: Vec3,
    rotation: Quat,
}

impl Place {
    fn child(self, offset: Vec3, rotation: Quat) -> Self {
        Self { offset: self.offset + self.rotation * offset, rotation: self.rotation * rotation }
    }
}

#[derive(Clone, Copy)]
struct Coat {
    colour: Colour,
    finish: u32,
}

impl Coat {
    fn of(paint: Paint) -> Self {
        match paint {
            Paint::Solid(colour) => Self { colour, finish: 0 },
            Paint::Outlined(colour) => Self { colour, finish: Instance::OUTLINE },
            Paint::Ghost(colour) => Self { colour: colour.opacity(70), finish: Instance::GHOST },
        }
    }

    fn with(self, finish: u32) -> Self {
        Self { finish: self.finish | finish, ..self }
    }

    /// A ghost is all of one colour.
    fn coloured(self, colour: Colour) -> Self {
        if self.finish & Instance::GHOST == 0 { Self { colour, ..self } } else { self }
    }

    fn faint_unless(self, is_enabled: bool) -> Self {
        if is_enabled { self } else { self.coloured(self.colour.opacity(24)) }
    }

    fn on(self, place: Place, scale: Vec3) -> Instance {
        let (position, rotation, scale) = (place.offset.to_array(), place.rotation.to_array(), scale.to_array());
        Instance { position, stretch: 0.0, rotation, scale, colour: self.colour, finish: self.finish }
    }
}

impl Picture {
    /// Adds a body, with its wheels, particles or water. The pose is its own, or one from a
    /// [`Smoother`](samestep::rollback::Smoother). What is switched off is drawn faintly.
    pub fn body(&mut self, body: Body<'_>, pose: Pose, paint: Paint) {
        if body.kind() != BodyKind::Soft {
            body.colliders().for_each(|collider| self.piece(&Piece::of(collider), pose, paint));
        }
        self.trimmings(body, pose, paint);
    }

    /// Adds one collider of a body that has this pose.
    pub(crate) fn piece(&mut self, piece: &Piece, pose: Pose, paint: Paint) {
        let (coat, body) = (Coat::of(paint), self.place(pose));
        let place = piece.frame.map_or(body, |(offset, rotation)| body.child(offset, rotation));
        let coat =
            piece.tint.map_or(coat, |tint| coat.coloured(tint)).with(piece.finish).faint_unless(piece.is_enabled);
        self.solid(&piece.shape, piece.view, place, coat);
        let least = SPECK * place.offset.length();
        if !piece.is_static && is_smaller(piece.view, least) {
            self.capsule(place, least, 0.0, coat);
        }
    }

    /// Adds what a body has beside its colliders: a visor, wheels or particles.
    pub(crate) fn trimmings(&mut self, body: Body<'_>, pose: Pose, paint: Paint) {
        let (place, coat) = (self.place(pose), Coat::of(paint).faint_unless(body.is_enabled()));
        if body.kind() == BodyKind::Character {
            for collider in body.colliders().filter(|collider| !collider.is_sensor()) {
                let place = place.child(collider.local_position(), collider.local_rotation());
                self.visor(collider.shape(), place, body.velocity(), coat);
            }
        } else if let Some(vehicle) = body.vehicle() {
            self.wheels(vehicle, place, coat);
        } else if let Some(soft) = body.soft_body() {
            self.soft_body(soft, place.offset, coat);
        }
    }

    /// Adds a shape that belongs to no body.
    pub fn shape(&mut self, shape: &Shape, position: Position, rotation: Quat, paint: Paint) {
        self.solid(shape, shape.view(), Place { offset: position - self.eye, rotation }, Coat::of(paint));
    }

    fn place(&self, pose: Pose) -> Place {
        Place { offset: pose.position - self.eye, rotation: pose.rotation }
    }

    fn solid(&mut self, shape: &Shape, view: ShapeView, place: Place, coat: Coat) {
        let plain = Coat { finish: coat.finish & !Instance::QUARTERS, ..coat };
        match view {
            ShapeView::Sphere(radius) => self.capsule(place, radius, 0.0, coat),
            ShapeView::Cuboid(size) => self.add(MeshKey::Cube, None, plain.with(Instance::EDGES).on(place, size * 0.5)),
            ShapeView::Capsule { radii: [bottom, top], height } if bottom == top => {
                self.capsule(place, top, height / 2.0 - top, coat);
            }
            ShapeView::Capsule { radii, height } => {
                let key = MeshKey::TaperedCapsule { radii: radii.map(|radius| (2.0 * radius / height).to_bits()) };
                self.add(key, None, coat.on(place, Vec3::splat(height / 2.0)));
            }
            ShapeView::Cylinder { radii, height } => self.cylinder(place, radii, height, coat),
            ShapeView::Triangles(digest) => {
                let (key, is_scenery) = (MeshKey::Triangles(*digest.as_bytes()), coat.finish & Instance::GRID != 0);
                let finish = if is_scenery { plain.finish ^ Instance::GRID | Instance::FACETS } else { plain.finish };
                let front = Coat { finish, ..coat }.on(place, Vec3::splat(1.0));
                self.add(key, Some(shape), front);
                // The back of a triangle stops nothing, and hides nothing either.
                if is_scenery && coat.colour.0[3] == u8::MAX {
                    let colour = coat.colour.opacity(60);
                    self.add(key, Some(shape), Instance { colour, finish: finish | Instance::BACKS, ..front });
                }
            }
            ShapeView::Plane => {
                let normal = place.rotation * Vec3::Y;
                let (height, place) =
                    (normal.dot(place.offset), Place { offset: normal * normal.dot(place.offset), ..place });
                let scale = Vec3::splat(HORIZON * self.camera.distance.max(height.abs()));
                self.add(MeshKey::Disc, None, plain.with(Instance::PLANE).on(place, scale));
            }
            _ => {}
        }
    }

    fn capsule(&mut self, place: Place, radius: f32, stretch: f32, coat: Coat) {
        let key = MeshKey::Ball { sides: sides(place, radius) };
        self.add(key, None, Instance { stretch, ..coat.on(place, Vec3::splat(radius)) });
    }

    fn cylinder(&mut self, place: Place, radii: [f32; 2], height: f32, coat: Coat) {
        let widest = radii[0].max(radii[1]);
        let radii = radii.map(|radius| (radius / widest * 255.0).round() as u8);
        let key = MeshKey::Cylinder { radii, sides: sides(place, widest) };
        self.add(key, None, coat.on(place, Vec3::new(widest, height / 2.0, widest)));
    }

    fn rod(&mut self, [from, to]: [Vec3; 2], radius: f32, coat: Coat) {
        let (middle, way) = ((from + to) * 0.5, to - from);
        let rotation =
            if way == Vec3::ZERO { Quat::IDENTITY } else { Quat::from_rotation_arc(Vec3::Y, way.normalize_or_zero()) };
        self.capsule(Place { offset: middle, rotation }, radius, way.length() / 2.0, coat);
    }

    /// A character looks the way that it goes, or else along its own -z.
    fn visor(&mut self, shape: &Shape, place: Place, velocity: Vec3, coat: Coat) {
        let ShapeView::Capsule { radii: [radius, _], height } = shape.view() else { return };
        let going = place.rotation.inverse() * velocity;
        let going = Vec3::new(going.x, 0.0, going.z);
        let ahead = if going.length() > 0.3 { going.normalize_or_zero() } else { -Vec3::Z };
        let (middle, side) = (Vec3::Y * (height / 2.0 - radius) + ahead * (0.76 * radius), ahead.cross(Vec3::Y));
        let ends = [-0.3, 0.3].map(|share| place.offset + place.rotation * (middle + side * (share * radius)));
        self.rod(ends, 0.3 * radius, coat.coloured(VISOR.opacity(coat.colour.0[3])));
    }

    fn wheels(&mut self, vehicle: Vehicle<'_>, chassis: Place, coat: Coat) {
        let onto_axle = Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2);
        // An outline would whiten the flat sides of a wheel.
        let coat = Coat { finish: coat.finish & !Instance::OUTLINE, ..coat };
        let tyre = coat.coloured(TYRE.opacity(coat.colour.0[3]));
        for wheel in vehicle.wheels() {
            let (radius, width) = (wheel.def().radius, wheel.def().width.max(0.2 * wheel.def().radius));
            let hub = chassis.child(wheel.local_position(), wheel.local_rotation() * onto_axle);
            // A little wider than it is, since it may lie flush with the chassis.
            self.cylinder(hub, [radius; 2], 1.06 * width, tyre);
            self.cylinder(hub, [0.6 * radius; 2], 1.14 * width, coat.with(Instance::QUARTERS));
            let mount = chassis.child(wheel.def().position, Quat::IDENTITY);
            self.rod([mount.offset, hub.offset], 0.12 * radius, tyre);
        }
        if vehicle.def().tracks.is_some() {
            for side in [-1.0, 1.0] {
                self.track(vehicle, side, chassis, tyre);
            }
        }
    }

    /// A belt under the wheels of the left or the right side.
    fn track(&mut self, vehicle: Vehicle<'_>, side: f32, chassis: Place, coat: Coat) {
        let mut wheels = Vec::from_iter(vehicle.wheels().filter(|wheel| wheel.def().position.x * side > 0.0));
        wheels.sort_by(|a, b| a.def().position.z.total_cmp(&b.def().position.z));
        for pair in wheels.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|it| it.local_position() - Vec3::Y * (0.88 * it.def().radius));
            let (way, wheel) = (to - from, pair[0].def());
            let link = chassis.child((from + to) * 0.5, Quat::from_axis_angle(Vec3::X, -way.y.atan2(way.z)));
            self.add(
                MeshKey::Cube,
                None,
                coat.on(link, Vec3::new(0.55 * wheel.width, 0.12 * wheel.radius, way.length() / 2.0)),
            );
        }
    }

    fn soft_body(&mut self, soft: SoftBody<'_>, offset: Vec3, coat: Coat) {
        let def = soft.def();
        if def.triangles.is_empty() {
            let places = Vec::from_iter(soft.vertices().map(|place| offset + place));
            let radius = def.radius.max(0.001 * offset.length());
            def.edges.iter().for_each(|edge| self.rod(edge.map(|end| places[end as usize]), radius, coat));
        } else {
            self.add_skin(Mesh::skin(soft), coat.on(Place { offset, rotation: Quat::IDENTITY }, Vec3::splat(1.0)));
        }
    }
}

fn is_smaller(view: ShapeView, radius: f32) -> bool {
    match view {
        ShapeView::Sphere(own) => own < radius,
        ShapeView::Cuboid(size) => size.length() < 2.0 * radius,
        ShapeView::Capsule { radii, height } | ShapeView::Cylinder { radii, height } => {
            radii[0].max(radii[1]).max(height / 2.0) < radius
        }
        _ => false,
    }
}

/// How many sides something round needs, at the size at which it is seen.
fn sides(place: Place, radius: f32) -> u8 {
    match place.offset.length_squared() / (radius * radius) {
        ..400.0 => 48,
        ..6400.0 => 24,
        _ => 12,
    }
}

//! The shapes of `KHR_implicit_shapes`. Each is the engine's own where its scale allows, and otherwise a hull.

use std::f32::consts::TAU;

use samestep::Shape;
use samestep::math::sin_cos;

use super::plane::Plane;
use super::{Built, Role, hull};
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::affine::{Affine, Triple, narrow};
use crate::scene::gltf::file::{File, PHYSICS, within};
use crate::scene::keys::Table;

/// The engine's least edge or height, in metres, and twice its least radius.
pub(super) const THINNEST: f64 = 1e-3;
/// Scales that differ by less than this share are meant to be equal.
const ROUNDNESS: f64 = 1e-3;
/// The corners round a ball and round a disc that are no longer round. Either lies within 2.5% of the true shape.
const BALL_CORNERS: u8 = 20;
const DISC_CORNERS: u8 = 32;

#[derive(Clone, Copy)]
pub(super) enum Form<S = Solid> {
    Solid(S),
    /// Earlier drafts had meshes among the shapes.
    Mesh {
        mesh: usize,
        is_convex: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Solid {
    Box(Triple),
    /// A sphere has no height.
    Capsule(Round),
    Cylinder(Round),
    Plane(Plane),
}

/// Two balls or discs on the y axis.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// From the centre of one to that of the other.
    height: f64,
    /// At the bottom and at the top.
    radii: [f64; 2],
}

type Reader = fn(&File<'_>, &Table<'_>) -> Result<Form, Fault>;

const ROUND_KEYS: &[&str] = &["height", "radiusBottom", "radiusTop"];
const TYPES: [(&str, (&[&str], Reader)); 8] = [
    ("sphere", (&["radius"], |_, it| sphere(it))),
    ("box", (&["size"], |_, it| cuboid(it))),
    ("capsule", (ROUND_KEYS, |_, it| Ok(Form::Solid(Solid::Capsule(Round::read(it, |it| it.precise_number())?))))),
    ("cylinder", (ROUND_KEYS, |_, it| Ok(Form::Solid(Solid::Cylinder(Round::read(it, length)?))))),
    ("plane", (&["sizeX", "sizeZ", "doubleSided"], |_, it| Ok(Form::Solid(Solid::Plane(Plane::read(it)?))))),
    ("mesh", (&["mesh", "convexHull"], |file, it| mesh(file, it, false))),
    ("trimesh", (&["mesh"], |file, it| mesh(file, it, false))),
    ("convex", (&["mesh"], |file, it| mesh(file, it, true))),
];

impl Form {
    pub fn read(file: &File<'_>, field: Field<'_>) -> Result<Self, Fault> {
        let (name, (keys, read)) = field.object()?.need("type")?.choice("shape", TYPES.map(|kind| (kind.0, kind)))?;
        let shape = file.object(field, &["type", name])?;
        let sizes = shape.read(name, |sizes| file.object(sizes, keys))?;
        let form = read(file, sizes.as_ref().unwrap_or(&shape))?;
        let flag = within(field.node, &["extensions", PHYSICS[0], "convexHull"]);
        Ok(match (form, flag.map(|flag| Field::listed(flag, "convexHull", None).flag()).transpose()?) {
            (Self::Mesh { mesh, .. }, Some(is_convex)) => Self::Mesh { mesh, is_convex },
            _ => form,
        })
    }
}

fn sphere(table: &Table<'_>) -> Result<Form, Fault> {
    Ok(Form::Solid(Solid::Capsule(Round { height: 0.0, radii: [table.read("radius", length)?.unwrap_or(0.5); 2] })))
}

fn cuboid(table: &Table<'_>) -> Result<Form, Fault> {
    Ok(Form::Solid(Solid::Box(table.read("size", |size| size.numbers(length))?.unwrap_or([1.0; 3]))))
}

fn mesh(file: &File<'_>, table: &Table<'_>, is_convex: bool) -> Result<Form, Fault> {
    let is_convex = table.read("convexHull", Field::flag)?.unwrap_or(is_convex);
    Ok(Form::Mesh { mesh: file.meshes.index(table.need("mesh")?)?, is_convex })
}

/// The specification forbids a zero, but Blender writes one for the box round a plane.
pub(super) fn length(field: Field<'_>) -> Result<f64, Fault> {
    Some(field.precise_number()?).filter(|&length| length >= 0.0).ok_or_else(|| field.expected("a length of 0 or more"))
}

impl Solid {
    /// The transform whose y is what the shape must keep under shear: for a plane, its normal.
    pub fn facing(&self, world: Affine) -> Affine {
        if matches!(self, Self::Plane(_)) { Plane::facing(world) } else { world }
    }

    pub fn build(&self, file: &File<'_>, place: Field<'_>, stretch: Affine, role: Role) -> Result<Built, Fault> {
        let refusal = |error| place.fault(Cause::Refused(error));
        let hull = |points: &[Triple]| {
            hull::build(file, place, &Vec::from_iter(points.iter().map(|&point| narrow(stretch.point(point)))))
        };
        let faceted = |points: Vec<Triple>| Ok(hull(&points)?.warn_if(true, Warning::Faceted));
        let is_near = |a: f64, b: f64| (a - b).abs() <= ROUNDNESS * a;
        match (*self, stretch.diagonal(ROUNDNESS).map(|scale| scale.map(f64::abs))) {
            (Self::Box(size), Some(scale)) => {
                let size = [0, 1, 2].map(|axis| size[axis] * scale[axis]);
                let shape = Shape::cuboid(size.map(|edge| at_least(edge, THINNEST))).map_err(refusal)?;
                Ok(Built::exact(shape).warn_if(size.into_iter().any(is_thin), Warning::Thickened))
            }
            (Self::Box(size), None) => hull(&hull::box_corners(size)),
            (Self::Capsule(round), _) if round.height < 0.0 => {
                let ball = Self::Capsule(Round { height: 0.0, ..round });
                Ok(ball.build(file, place, stretch, role)?.warn_if(true, Warning::SquatCapsule))
            }
            (Self::Capsule(round), Some([x, y, z])) if is_near(x, y) && is_near(x, z) => {
                round.scaled(y, y).capsule().map_err(refusal)
            }
            (Self::Cylinder(round), Some([x, y, z])) if is_near(x, z) => round.scaled(x, y).cylinder().map_err(refusal),
            (Self::Capsule(round), _) => faceted(round.points(BALL_CORNERS, (BALL_CORNERS / 4).cast_signed())),
            (Self::Cylinder(round), _) => faceted(round.points(DISC_CORNERS, 0)),
            (Self::Plane(plane), _) => plane.build(file, place, stretch, role),
        }
    }
}

impl Round {
    fn read(table: &Table<'_>, height: fn(Field<'_>) -> Result<f64, Fault>) -> Result<Self, Fault> {
        let radius = |key| table.read(key, length).map(|radius| radius.unwrap_or(0.25));
        let radii = [radius("radiusBottom")?, radius("radiusTop")?];
        Ok(Self { height: table.read("height", height)?.unwrap_or(0.5), radii })
    }

    fn scaled(self, across: f64, along: f64) -> Self {
        Self { height: self.height * along, radii: self.radii.map(|radius| radius * across) }
    }

    fn is_thin(&self) -> bool {
        self.radii.iter().all(|radius| is_thin(2.0 * radius))
    }

    /// The engine's capsule counts its caps in its height, and is centred on that.
    fn capsule(self) -> Result<Built, samestep::Error> {
        let [bottom, top] = self.radii.map(|radius| at_least(radius, 0.5 * THINNEST));
        let (wider, excess) = (if top > bottom { top } else { bottom }, f64::from(top) - f64::from(bottom));
        let (shape, lift) = if excess.abs() >= self.height {
            (Shape::sphere(wider)?, 0.5 * self.height.copysign(excess))
        } else {
            let height = at_least(self.height + f64::from(bottom) + f64::from(top), 2.0 * f64::from(wider));
            (Shape::tapered_capsule(bottom, top, height)?, 0.5 * excess)
        };
        Ok(Built { lift, ..Built::exact(shape) }.warn_if(self.is_thin(), Warning::Thickened))
    }

    fn cylinder(self) -> Result<Built, samestep::Error> {
        let least = if self.radii.iter().all(|&radius| radius < 0.5 * THINNEST) { 0.5 * THINNEST } else { 0.0 };
        let [bottom, top] = self.radii.map(|radius| at_least(radius, least));
        let shape = Shape::tapered_cylinder(bottom, top, at_least(self.height, THINNEST))?;
        Ok(Built::exact(shape).warn_if(self.is_thin() || is_thin(self.height), Warning::Thickened))
    }

    /// On each end: a circle of so many corners, and so many more circles towards each pole.
    fn points(self, corners: u8, circles: i8) -> Vec<Triple> {
        let turn = |step: f32| <[f32; 2]>::from(sin_cos(step * TAU / f32::from(corners))).map(f64::from);
        let mut points = Vec::new();
        for (radius, centre) in self.radii.into_iter().zip([-0.5 * self.height, 0.5 * self.height]) {
            for circle in -circles..=circles {
                let [up, out] = turn(circle.into()).map(|part| part * radius);
                let is_pole = circle != 0 && circle.abs() == circles;
                let around = (0..if is_pole { 1 } else { corners }).map(|corner| turn(corner.into()));
                points.extend(around.map(|[z, x]| [out * x, centre + up, out * z]));
            }
        }
        if self.height == 0.0 && self.radii[0] == self.radii[1] {
            points.truncate(points.len() / 2);
        }
        points
    }
}

fn at_least(size: f64, least: f64) -> f32 {
    (if size < least { least } else { size }) as f32
}

/// By more than rounding.
fn is_thin(size: f64) -> bool {
    size < THINNEST * (1.0 - ROUNDNESS)
}

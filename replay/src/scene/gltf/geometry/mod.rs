//! The `geometry` of colliders and triggers as the engine's shapes, each built once for each size that it is used at.

mod deform;
mod hull;
mod implicit;
mod plane;
mod triangles;
mod whole;

use std::collections::BTreeMap;
use std::rc::Rc;

use samestep::Shape;

use self::implicit::{Form, Solid};
use self::triangles::{Source, Triangles};
pub(in crate::scene) use self::whole::read_mesh;
use super::Warning;
use super::affine::{Affine, Triple, clean};
use super::file::{File, INSTANCING, List, SHAPES, within};
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::keys::Table;

/// Shear under this share is an exporter's rounding.
const SHEAR_NOISE: f64 = 1e-5;
/// The sizes at which a mesh or hull is built are powers of this, and the engine scales it from there. Its tolerances
/// are absolute, so it must be built at about the size at which it is used.
const SIZE_STEP: f64 = 16.0;
/// What scaling any shape costs, in vertices.
const SCALING: usize = 64;

pub(super) struct Shapes<'a> {
    file: &'a File<'a>,
    list: List<'a>,
    forms: BTreeMap<usize, Form<usize>>,
    solids: Vec<Solid>,
    meshes: BTreeMap<Source, Rc<Triangles>>,
    built: BTreeMap<(Recipe, [[u32; 3]; 3]), Built>,
}

/// What a shape is for.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role {
    pub is_dynamic: bool,
    pub is_trigger: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Recipe {
    Implicit(usize, Role),
    Hull(Source),
    Mesh(Source),
}

#[derive(Clone)]
struct Built {
    shape: Option<Shape>,
    /// How far up its y the engine's shape has its origin.
    lift: f64,
    warnings: Vec<Warning>,
}

/// A shape with its pose in the world, unless there is nothing to touch.
pub(super) type Placed = Option<(Shape, Affine)>;

impl<'a> Shapes<'a> {
    pub fn new(file: &'a File<'a>) -> Result<Self, Fault> {
        let (forms, solids, meshes, built) = Default::default();
        Ok(Self { file, list: List::of_extension(file.top, SHAPES, "shapes")?, forms, solids, meshes, built })
    }

    /// That of a node's collider or trigger. In earlier drafts, those named their `shape` themselves.
    pub fn read(&mut self, node: usize, owner: &Table<'_>, role: Role) -> Result<Placed, Fault> {
        let file = self.file;
        let geometry = match owner.get("shape") {
            Some(_) => owner.object()?,
            None => file.object(owner.need("geometry")?, &["shape", "node", "mesh", "convexHull"])?,
        };
        let mut is_hull = geometry.read("convexHull", Field::flag)?.unwrap_or(false);
        let source = match geometry.one_of(&["shape", "node", "mesh"])? {
            (0, shape) => match self.form(self.list.index(shape)?)? {
                Form::Solid(solid) => {
                    // The specification has a shape ignore the signs of its node's scale.
                    let world = self.solids[solid].facing(file.nodes[node].world * file.nodes[node].signs);
                    return self.place(*geometry, Recipe::Implicit(solid, role), world);
                }
                Form::Mesh { mesh, is_convex } => {
                    is_hull |= is_convex;
                    Source::Mesh(mesh)
                }
            },
            (1, reference) => {
                let root = file.nodes.list.index(reference)?;
                if root != node && file.nodes[root].local != Affine::IDENTITY {
                    file.warn(reference, Warning::IgnoredTransform(file.nodes[root].name.clone()));
                }
                self.source(root, !file.nodes[root].children.is_empty(), node)
            }
            (_, mesh) => Source::Mesh(file.meshes.index(mesh)?),
        };
        if !is_hull && role != Role::default() {
            file.warn(*geometry, if role.is_trigger { Warning::TriggerMesh } else { Warning::DynamicMesh });
            is_hull = true;
        }
        self.place(*geometry, if is_hull { Recipe::Hull(source) } else { Recipe::Mesh(source) }, file.nodes[node].world)
    }

    /// The mesh that a node shows.
    pub fn visible(&mut self, node: usize) -> Result<Placed, Fault> {
        let nodes = &self.file.nodes;
        self.place(nodes[node].field(), Recipe::Mesh(self.source(node, false, node)), nodes[node].world)
    }

    /// Nodes that do nothing to their mesh share it.
    fn source(&self, root: usize, with_children: bool, holder: usize) -> Source {
        let node = &self.file.nodes[root];
        let alters = within(node.json, &["weights"]).or(within(node.json, &["extensions", INSTANCING])).is_some();
        match node.mesh {
            Some(mesh) if !with_children && !alters && node.skin.is_none() => Source::Mesh(mesh),
            _ => Source::Nodes { root, with_children, holder: node.holds_skin.then_some(holder) },
        }
    }

    fn form(&mut self, index: usize) -> Result<Form<usize>, Fault> {
        let form = match self.forms.get(&index) {
            Some(&form) => form,
            None => match Form::read(self.file, self.list.field(index))? {
                Form::Solid(solid) => {
                    self.solids.push(solid);
                    Form::Solid(self.solids.len() - 1)
                }
                Form::Mesh { mesh, is_convex } => Form::Mesh { mesh, is_convex },
            },
        };
        Ok(*self.forms.entry(index).or_insert(form))
    }

    fn place(&mut self, place: Field<'_>, recipe: Recipe, world: Affine) -> Result<Placed, Fault> {
        // That is how the specification switches a collider off.
        if world.columns == [[0.0; 3]; 3] {
            return Ok(None);
        }
        let pose = world.rigid();
        let stretch = (pose.inverse() * world).at([0.0; 3]);
        let stretch = stretch.diagonal(SHEAR_NOISE).map_or(stretch, Affine::scale);
        let Built { shape, lift, warnings } = self.built(place, recipe, stretch)?;
        warnings.into_iter().for_each(|warning| self.file.warn(place, warning));
        if let Some(count @ 1..) = shape.as_ref().map(|shape| shape.dropped_triangles().len()) {
            self.file.report(place, Cause::DroppedTriangles(count));
        }
        Ok(shape.map(|shape| (shape, pose * Affine::IDENTITY.at([0.0, lift, 0.0]))))
    }

    fn built(&mut self, place: Field<'_>, recipe: Recipe, stretch: Affine) -> Result<Built, Fault> {
        let key = (recipe, stretch.columns.map(|column| column.map(|part| clean(part).to_bits())));
        if let Some(built) = self.built.get(&key) {
            return Ok(built.clone());
        }
        let stretch = Affine { columns: key.1.map(|column| column.map(|bits| f32::from_bits(bits).into())), ..stretch };
        let built = match recipe {
            Recipe::Implicit(solid, role) => self.solids[solid].build(self.file, place, stretch, role)?,
            Recipe::Hull(source) | Recipe::Mesh(source) => match self.scaled(place, recipe, stretch)? {
                Some(built) => built,
                None => self.baked(place, source, matches!(recipe, Recipe::Hull(_)), stretch)?,
            },
        };
        Ok(self.built.entry(key).or_insert(built).clone())
    }

    /// One that shares the triangles of another size, if the engine can scale that.
    fn scaled(&mut self, place: Field<'_>, recipe: Recipe, stretch: Affine) -> Result<Option<Built>, Fault> {
        let Some(scale) = stretch.diagonal(0.0) else { return Ok(None) };
        let Some(size) = building_size(scale).filter(|&size| scale != [size; 3]) else { return Ok(None) };
        self.file.spend(place, SCALING)?;
        // At its own size it may be within limits that it breaks at this one.
        let Ok(Built { shape: Some(shape), warnings, .. }) = self.built(place, recipe, Affine::scale([size; 3])) else {
            return Ok(None);
        };
        if let Recipe::Hull(source) = recipe {
            self.file.spend(place, hull::scaling_cost(self.meshes[&source].mesh.vertices.len()))?;
        }
        let shape = shape.scaled(scale.map(|part| (part / size) as f32)).ok();
        Ok(shape.filter(|_| warnings.is_empty()).map(Built::exact))
    }

    fn baked(&mut self, place: Field<'_>, source: Source, is_hull: bool, stretch: Affine) -> Result<Built, Fault> {
        let original = match self.meshes.get(&source) {
            Some(triangles) => Rc::clone(triangles),
            None => Rc::new(Triangles::gather(self.file, source)?),
        };
        let mut triangles = Triangles::default();
        triangles.add_copy(self.file, place, self.meshes.entry(source).or_insert(original), stretch)?;
        if is_hull {
            return hull::build(self.file, place, &triangles.corners());
        }
        match triangles.mesh.to_shape() {
            Err(samestep::Error::EmptyMesh) => Ok(Built::nothing()),
            shape => shape.map(Built::exact).map_err(|error| place.fault(Cause::Refused(error))),
        }
    }
}

/// The power of the step that is nearest to the largest of the scales.
fn building_size(scale: Triple) -> Option<f64> {
    let mut sizes = std::iter::successors(Some(1.0 / 65_536.0), |size| Some(size * SIZE_STEP)).take(9);
    sizes.find(|size| scale.iter().all(|part| part.abs() <= size * SIZE_STEP.sqrt()))
}

impl Built {
    fn exact(shape: Shape) -> Self {
        Self { shape: Some(shape), lift: 0.0, warnings: Vec::new() }
    }

    fn nothing() -> Self {
        Self { shape: None, lift: 0.0, warnings: vec![Warning::NoTriangles] }
    }

    fn warn_if(mut self, is_so: bool, warning: Warning) -> Self {
        self.warnings.extend(is_so.then_some(warning));
        self
    }
}

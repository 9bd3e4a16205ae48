//! Wavefront OBJ, of which collision needs only `v`, `f` and `usemtl`.
//!
//! Parsing and triangulation decide the mesh's bits, so they are done here, where no upgrade of a dependency can
//! change a simulation. A statement that might have held geometry is refused, never skipped.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::polygon::{MAX_CONCAVE_CORNERS, triangulate};
use super::{Mesh, Paint};
use crate::text::{decode, excerpt};

/// Statements about looks, grouping, points and curves: nothing that a body could touch.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "vt", "vn", "vp", "vc", "vw", "o", "g", "s", "mg", "l", "p", "t",
    "mtllib", "maplib", "usemap", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj",
    "cstype", "deg", "bmat", "step", "curv", "curv2", "parm", "trim", "hole", "scrv", "sp", "end", "con",
    "ctech", "stech",
];

/// As many as a mesh may have.
const MOST_ELEMENTS: usize = 16_000_000;
const MOST_WORDS: usize = 1 << 20;

/// Something wrong in an OBJ file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct ObjError {
    line: Option<usize>,
    problem: Problem,
}

impl ObjError {
    /// The line, from 1, unless the fault is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for ObjError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.problem),
            None => self.problem.fmt(f),
        }
    }
}

impl std::error::Error for ObjError {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("\"{0}\" is not an OBJ statement")]
    UnknownStatement(String),
    #[error("free-form surfaces are not read; export the model as polygons")]
    FreeForm,
    #[error("\"{0}\" is not a finite number")]
    NotANumber(String),
    #[error("\"{0}\" has a comma; OBJ uses decimal points, and spaces between numbers")]
    Comma(String),
    #[error("a vertex needs 3 numbers, and may add a weight or a colour; this has {0}")]
    VertexLength(usize),
    #[error("a face needs at least 3 corners; this has {0}")]
    FaceLength(usize),
    #[error("\"{0}\" is not a vertex index; they count from 1, or back from -1")]
    NotAnIndex(String),
    #[error("there is no vertex {index}; the file has {count}{}", if *index < 0 { " so far" } else { "" })]
    NoSuchVertex { index: i64, count: usize },
    #[error("a concave face may have at most {MAX_CONCAVE_CORNERS} corners; export the model as triangles")]
    TooManyCorners,
    #[error("a statement may have at most {MOST_WORDS} words")]
    TooManyWords,
    #[error("a mesh may have at most {MOST_ELEMENTS} {0}")]
    TooMany(&'static str),
    #[error("the file has no faces")]
    NoFaces,
}

impl Problem {
    fn on(self, line: usize) -> ObjError {
        ObjError { line: Some(line), problem: self }
    }
}

impl Mesh {
    pub fn from_obj(bytes: &[u8]) -> Result<(Self, Paint), ObjError> {
        // Comments and names come in any code page. Anywhere else, a bad byte fails as a number or a keyword.
        let text = decode(bytes).text;
        // A triangle or a vertex takes two bytes or more. They are counted first: so many take a gigabyte to hold.
        if text.len() > 2 * MOST_ELEMENTS {
            let (mut triangles, mut vertices) = (0, 0);
            for_each_statement(&text, |_, words| {
                let (what, count, more) = match words {
                    ["f" | "F" | "fo", _, _, rest @ ..] => ("triangles", &mut triangles, rest.len()),
                    ["v" | "V", ..] => ("vertices", &mut vertices, 1),
                    _ => return Ok(()),
                };
                *count += more;
                if *count > MOST_ELEMENTS { Err(Problem::TooMany(what)) } else { Ok(()) }
            })?;
        }
        let mut model = Model::default();
        for_each_statement(&text, |line, words| model.read(line, words))?;
        model.into_mesh()
    }
}

fn for_each_statement(text: &str, mut read: impl FnMut(usize, &[&str]) -> Result<(), Problem>) -> Result<(), ObjError> {
    let (mut lines, mut words) = ((1..).zip(text.lines()), Vec::new());
    while let Some(line) = next_statement(&mut lines, &mut words) {
        let outcome = if words.len() > MOST_WORDS { Err(Problem::TooManyWords) } else { read(line, &words) };
        outcome.map_err(|problem| problem.on(line))?;
    }
    Ok(())
}

/// A line without its comment. 3ds Max names materials like `Material #25`, so there a comment needs a gap after `#`.
fn code_of(line: &str) -> &str {
    let Some((code, _)) = line.split_once('#') else { return line };
    let names_material = code.trim_start().get(..6).is_some_and(|keyword| keyword.eq_ignore_ascii_case("usemtl"));
    if names_material { line.split_once("# ").map_or(line, |(code, _)| code) } else { code }
}

/// Fills `words` from a line and those that continue it, and returns the number of the first.
fn next_statement<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>, words: &mut Vec<&'a str>) -> Option<usize> {
    words.clear();
    let mut first = None;
    for (number, line) in lines {
        first.get_or_insert(number);
        let code = code_of(line).trim_end();
        let continued = code.strip_suffix('\\');
        // Joining files leaves byte-order marks inside, and DOS tools end a file with Ctrl-Z.
        let is_gap = |character: char| character.is_whitespace() || matches!(character, '\u{feff}' | '\u{1a}');
        let room = MOST_WORDS + 1 - words.len();
        words.extend(continued.unwrap_or(code).split(is_gap).filter(|word| !word.is_empty()).take(room));
        if continued.is_none() {
            break;
        }
    }
    first
}

/// Faces are kept whole until the end, because they may come before their vertices.
#[derive(Default)]
struct Model {
    vertices: Vec<[f32; 3]>,
    corners: Vec<u32>,
    /// Each face's line, its part of `corners`, and its material.
    faces: Vec<(usize, Range<usize>, Option<usize>)>,
    materials: BTreeMap<String, usize>,
    /// That of the faces to come.
    material: Option<usize>,
}

impl Model {
    fn read(&mut self, line: usize, words: &[&str]) -> Result<(), Problem> {
        match words {
            [] => Ok(()),
            ["v" | "V", numbers @ ..] => self.vertex(numbers),
            ["f" | "F" | "fo", corners @ ..] => self.face(line, corners),
            [keyword, name @ ..] if keyword.eq_ignore_ascii_case("usemtl") => {
                let next = self.materials.len();
                self.material = Some(*self.materials.entry(name.join(" ")).or_insert(next));
                Ok(())
            }
            ["surf", ..] => Err(Problem::FreeForm),
            [keyword, ..] if IGNORED.iter().any(|ignored| ignored.eq_ignore_ascii_case(keyword)) => Ok(()),
            [keyword, ..] => Err(Problem::UnknownStatement(excerpt(keyword))),
        }
    }

    fn vertex(&mut self, words: &[&str]) -> Result<(), Problem> {
        let mut vertex = [0.0; 3];
        for (index, word) in words.iter().enumerate() {
            let number = number(word)?;
            if let Some(coordinate) = vertex.get_mut(index) {
                *coordinate = number;
            }
        }
        if !matches!(words.len(), 3 | 4 | 6..=8) {
            return Err(Problem::VertexLength(words.len()));
        }
        self.vertices.push(vertex);
        Ok(())
    }

    fn face(&mut self, line: usize, words: &[&str]) -> Result<(), Problem> {
        let start = self.corners.len();
        for word in words {
            self.corners.push(self.corner(word)?);
        }
        if words.len() < 3 {
            return Err(Problem::FaceLength(words.len()));
        }
        self.faces.push((line, start..self.corners.len(), self.material));
        Ok(())
    }

    /// The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`, from 0.
    fn corner(&self, word: &str) -> Result<u32, Problem> {
        let digits = word.split_once('/').map_or(word, |(vertex, _)| vertex);
        let index = digits.parse::<i64>().ok().filter(|&index| index != 0);
        let index = index.ok_or_else(|| Problem::NotAnIndex(excerpt(word)))?;
        let count = self.vertices.len();
        let from_zero = if index < 0 { index + count as i64 } else { index - 1 };
        u32::try_from(from_zero).map_err(|_| Problem::NoSuchVertex { index, count })
    }

    fn into_mesh(self) -> Result<(Mesh, Paint), ObjError> {
        let Self { vertices, corners, faces, materials, .. } = self;
        if faces.is_empty() {
            return Err(ObjError { line: None, problem: Problem::NoFaces });
        }
        let mut triangles = Vec::with_capacity(faces.len());
        let mut paint = Paint { numbers: materials, triangles: Vec::new() };
        for (line, range, material) in faces {
            let face = &corners[range];
            if let Some(&corner) = face.iter().find(|&&corner| corner as usize >= vertices.len()) {
                return Err(Problem::NoSuchVertex { index: i64::from(corner) + 1, count: vertices.len() }.on(line));
            }
            triangulate(&vertices, face, &mut triangles).map_err(|_| Problem::TooManyCorners.on(line))?;
            paint.triangles.resize(triangles.len(), material);
        }
        Ok((Mesh { vertices, triangles }, paint))
    }
}

/// Rounded by way of `f64`, and without the sign of a zero, exactly as in a scene file.
fn number(word: &str) -> Result<f32, Problem> {
    match word.parse::<f64>().map(|number| number as f32) {
        Ok(number) if number.is_finite() => Ok(number + 0.0),
        _ if word.contains(',') => Err(Problem::Comma(excerpt(word))),
        _ => Err(Problem::NotANumber(excerpt(word))),
    }
}

//! Cuts polygons into triangles that keep their winding and cover nothing outside them.
//!
//! A fan from the first corner is used wherever it is right, since that is what exporters write when they
//! triangulate. Other polygons have their ears clipped. All of it is plain `f64` arithmetic in a written order.

/// Clipping ears takes quadratic time, and cubic at worst.
pub(super) const MAX_CONCAVE_CORNERS: usize = 2048;

pub(super) struct TooManyCorners;

#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    /// In a plane in which the polygon runs counter-clockwise.
    point: [f64; 2],
}

pub(super) fn triangulate(vertices: &[[f32; 3]], face: &[u32], out: &mut Vec<[u32; 3]>) -> Result<(), TooManyCorners> {
    if let &[a, b, c] = face {
        out.push([a, b, c]);
        return Ok(());
    }
    let mut corners = flatten(vertices, face);
    if !fan(&corners).all(|[a, b, c]| turn(a, b, c) >= 0.0) {
        if corners.len() > MAX_CONCAVE_CORNERS {
            return Err(TooManyCorners);
        }
        clip_ears(&mut corners, out);
    }
    out.extend(fan(&corners).map(|triangle| triangle.map(|corner| corner.vertex)));
    Ok(())
}

fn fan(corners: &[Corner]) -> impl Iterator<Item = [Corner; 3]> {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

/// Projects the face onto the coordinate plane in which it is largest.
fn flatten(vertices: &[[f32; 3]], face: &[u32]) -> Vec<Corner> {
    let origin = vertices[face[0] as usize];
    let project = |vertex: u32, axes: [usize; 2]| {
        let point = axes.map(|axis| f64::from(vertices[vertex as usize][axis]) - f64::from(origin[axis]));
        Corner { vertex, point }
    };
    let area = |axes| -> f64 {
        face.windows(2).map(|edge| turn(project(face[0], axes), project(edge[0], axes), project(edge[1], axes))).sum()
    };
    let planes = [[0, 1], [1, 0], [1, 2], [2, 1], [2, 0], [0, 2]];
    let best = planes.into_iter().map(|axes| (area(axes), axes)).max_by(|a, b| a.0.total_cmp(&b.0));
    let axes = best.map_or(planes[0], |(_, axes)| axes);
    face.iter().map(|&vertex| project(vertex, axes)).collect()
}

/// Twice the triangle's area, which is negative if it runs clockwise.
fn turn(a: Corner, b: Corner, c: Corner) -> f64 {
    let ([ax, ay], [bx, by], [cx, cy]) = (a.point, b.point, c.point);
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

/// Leaves three corners, or more if the polygon crosses itself and so has no right answer.
fn clip_ears(corners: &mut Vec<Corner>, out: &mut Vec<[u32; 3]>) {
    let mut start = 0;
    while corners.len() > 3 {
        let count = corners.len();
        let around = |tip: usize| [corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]];
        let mut tips = (start..count).chain(0..start);
        let Some(tip) = tips.find(|&tip| is_ear(around(tip), corners)) else { return };
        out.push(around(tip).map(|corner| corner.vertex));
        corners.remove(tip);
        start = tip;
    }
}

/// A tip without area counts only where it doubles back or stands still: cutting off a corner that lies along an
/// edge would leave the neighbouring face's vertex in the middle of ours.
fn is_ear([a, b, c]: [Corner; 3], corners: &[Corner]) -> bool {
    // A hole is joined to the outline by an edge walked twice, so other corners may lie on the ear's own.
    let is_elsewhere = |other: &&Corner| [a, b, c].iter().all(|own| own.point != other.point);
    let is_inside = |&other: &Corner| turn(a, b, other) >= 0.0 && turn(b, c, other) >= 0.0 && turn(c, a, other) >= 0.0;
    let is_spike = a.point == b.point || a.point == c.point;
    is_spike || turn(a, b, c) > 0.0 && !corners.iter().filter(is_elsewhere).any(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whichever corner comes first and whichever way it faces, the triangles must all face that way and add up.
    fn assert_covers(outline: &[[f32; 2]], area: f64) {
        for (first, side) in (0..outline.len()).flat_map(|first| [(first, 1.0), (first, -1.0)]) {
            let vertices: Vec<_> = outline.iter().map(|&[x, z]| [x, 0.25 * x, side * z]).collect();
            let mut face: Vec<_> = (0..outline.len() as u32).collect();
            face.rotate_left(first);
            let mut triangles = Vec::new();
            assert!(triangulate(&vertices, &face, &mut triangles).is_ok());
            let corner = |vertex: u32| Corner { vertex, point: outline[vertex as usize].map(f64::from) };
            let areas: Vec<_> =
                triangles.iter().map(|&[a, b, c]| turn(corner(a), corner(b), corner(c)) / 2.0).collect();
            assert!(areas.iter().all(|&area| area >= 0.0), "from corner {first}: {areas:?}");
            assert_eq!(areas.iter().sum::<f64>(), area);
        }
    }

    #[test]
    fn concave_polygons_are_covered_exactly() {
        assert_covers(&[[0., 0.], [2., 1.], [4., 0.], [2., 3.]], 4.0);
        assert_covers(&[[0., 0.], [2., 0.], [2., 1.], [1., 1.], [1., 2.], [0., 2.]], 3.0);
        let horseshoe = [[0., 0.], [1.5, 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
        assert_covers(&horseshoe, 7.0);
    }

    #[test]
    fn a_hole_stays_open() {
        let outline = [[0., 0.], [3., 0.], [3., 3.], [0., 3.], [0., 0.]];
        let hole = [[1., 1.], [1., 2.], [2., 2.], [2., 1.], [1., 1.]];
        assert_covers(&[outline, hole].concat(), 8.0);
    }
}

//! A solid laid flat, with its glue tabs. Lengths are in millimetres, and y runs down the page.

use std::f64::consts::TAU;

use rustfft::num_complex::Complex64;

use super::Solid;

/// A point is a complex number, so that multiplying turns it.
pub(crate) type Point = Complex64;
pub(crate) type Segment = [Point; 2];

/// Narrower than the 36° gap between two faces of a dodecahedron, which is the tightest place for a tab.
const TAB_ANGLE: f64 = TAU / 12.0;

pub(crate) struct Net {
    /// The corners of each face, in the solid's order.
    pub faces: Vec<Vec<Point>>,
    /// The corners of each tab. The first and last lie on its face.
    pub tabs: Vec<[Point; 4]>,
    pub folds: Vec<Segment>,
    /// The edges that have neither a face nor a tab beyond them.
    pub bare_edges: Vec<Segment>,
}

impl Net {
    /// The net of a solid as seen from outside, or its mirror image.
    pub(crate) fn of(solid: &Solid, edge: f64, mirror: bool) -> Self {
        let edges = solid.edges();
        let mut net = Self { faces: unfold(solid, edge, mirror), tabs: vec![], folds: vec![], bare_edges: vec![] };
        for (face, corners) in net.faces.iter().enumerate() {
            for (side, &edge) in edges[face].iter().enumerate() {
                let segment = [corners[side], corners[(side + 1) % corners.len()]];
                let (neighbour, its_side) = across(&edges, edge);
                // The earlier face takes the tab, which leaves the last face free to close the die like a lid.
                match (face < neighbour, if face < neighbour { its_side } else { side }) {
                    (true, 0) => net.folds.push(segment),
                    (true, _) => {
                        net.folds.push(segment);
                        net.tabs.push(tab(segment, centre(corners)));
                    }
                    (false, 0) => {}
                    (false, _) => net.bare_edges.push(segment),
                }
            }
        }
        net
    }

    /// The top left and bottom right of all that is drawn.
    pub(crate) fn bounds(&self) -> (Point, Point) {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let points = self.faces.iter().flatten().chain(self.tabs.iter().flatten());
            points.fold(self.faces[0][0], |a, b| Point::new(pick(a.re, b.re), pick(a.im, b.im)))
        };
        (extreme(f64::min), extreme(f64::max))
    }
}

pub(crate) fn centre(corners: &[Point]) -> Point {
    corners.iter().sum::<Point>() / corners.len() as f64
}

/// The face on the other side of an edge, and which of its sides that edge is.
fn across(edges: &[Vec<(u8, u8)>], (from, to): (u8, u8)) -> (usize, usize) {
    let side = |(face, sides): (usize, &Vec<_>)| Some((face, sides.iter().position(|&edge| edge == (to, from))?));
    edges.iter().enumerate().find_map(side).expect("a solid is closed")
}

fn unfold(solid: &Solid, edge: f64, mirror: bool) -> Vec<Vec<Point>> {
    let edges = solid.edges();
    let sides = edges[0].len();
    // With y running down, a negative turn is anticlockwise.
    let turn = Point::cis(-TAU / sides as f64);
    let polygon = |from: Point, to: Point| -> Vec<Point> {
        let walk = std::iter::successors(Some((from, to - from)), |&(at, step)| Some((at + step, step * turn)));
        walk.take(sides).map(|(at, _)| at).collect()
    };
    let mut faces = vec![polygon(Point::ZERO, Point::from_polar(edge, -solid.heading.to_radians()))];
    for face in &edges[1..] {
        let (parent, side) = across(&edges, face[0]);
        faces.push(polygon(faces[parent][(side + 1) % sides], faces[parent][side]));
    }
    if mirror {
        faces.iter_mut().flatten().for_each(|point| point.re = -point.re);
    }
    faces
}

fn tab([from, to]: Segment, face_centre: Point) -> [Point; 4] {
    let (along, outwards) = (to - from, (from + to) / 2.0 - face_centre);
    let depth = (0.22 * along.norm()).min(8.0);
    let (rise, inset) = (outwards * depth / outwards.norm(), along * depth / TAB_ANGLE.tan() / along.norm());
    [from, from + inset + rise, to - inset + rise, to]
}

//! Folds each net in space, knowing only what its SVG draws.

use std::f64::consts::PI;

use itertools::Itertools;
use roxmltree::Node;

use super::{Pairing, Solid, Style, draw};
use crate::faces::Pairings;
use crate::model::Die;

type Vector = [f64; 3];
type Polygon = Vec<Vector>;

fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [0, 1, 2].map(|axis| a[axis] + times * b[axis])
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn distance(a: Vector, b: Vector) -> f64 {
    dot(plus(a, b, -1.0), plus(a, b, -1.0)).sqrt()
}

fn direction(from: Vector, to: Vector) -> Vector {
    plus([0.0; 3], plus(to, from, -1.0), 1.0 / distance(from, to))
}

fn mean(points: &[Vector]) -> Vector {
    points.iter().fold([0.0; 3], |sum, &point| plus(sum, point, 1.0 / points.len() as f64))
}

fn edges(polygon: &[Vector]) -> Vec<[Vector; 2]> {
    polygon.iter().circular_tuple_windows().map(|(&a, &b)| [a, b]).collect()
}

/// The SVG is rounded to a hundredth of a millimetre, and folding adds up the errors.
fn coincide([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> bool {
    (distance(a, c) + distance(b, d)).min(distance(a, d) + distance(b, c)) < 0.4
}

/// The net lying in the plane z = 0, with its printed side up.
struct Sheet {
    faces: Vec<Polygon>,
    numbers: Vec<i64>,
    underlined: Vec<i64>,
    tabs: Vec<Polygon>,
    folds: Vec<[Vector; 2]>,
    cuts: Vec<[Vector; 2]>,
}

fn polygon(node: Node) -> Polygon {
    let numbers = node.attribute("points").unwrap().split([' ', ',']).map(|number| number.parse::<f64>().unwrap());
    numbers.tuples().map(|(x, y)| [x, -y, 0.0]).collect()
}

fn number(face: Node) -> i64 {
    match face.descendants().find(|node| node.has_tag_name("text")) {
        Some(text) => text.text().unwrap().replace('−', "-").parse().unwrap(),
        None => face.descendants().filter(|node| node.has_tag_name("circle")).count() as i64,
    }
}

impl Sheet {
    fn read(svg: &str) -> Self {
        let tree = roxmltree::Document::parse(svg).unwrap();
        let all = |class: &'static str| tree.descendants().filter(move |node| node.attribute("class") == Some(class));
        let end = |line: Node, x, y| {
            let length = |name: &str| line.attribute(name).unwrap().parse::<f64>().unwrap();
            [length(x), -length(y), 0.0]
        };
        Self {
            faces: all("face").map(|face| polygon(face.first_element_child().unwrap())).collect(),
            numbers: all("face").map(number).collect(),
            underlined: all("underline").map(|mark| number(mark.parent().unwrap())).sorted().collect(),
            tabs: all("tab").map(polygon).collect(),
            folds: all("fold").map(|line| [end(line, "x1", "y1"), end(line, "x2", "y2")]).collect(),
            cuts: all("cut").flat_map(|cut| polygon(cut).into_iter().tuple_windows().map(|(a, b)| [a, b])).collect(),
        }
    }

    /// Bends every fold between two faces away from the printed side, by the angle of the regular solid.
    fn folded(&self) -> Vec<Polygon> {
        let (count, corners) = (self.faces.len() as f64, self.faces[0].len() as f64);
        let at_a_vertex = count * corners / (2.0 + count * corners / 2.0 - count);
        let bend = PI - 2.0 * ((PI / at_a_vertex).cos() / (PI / corners).sin()).asin();
        let mut placed = vec![None; self.faces.len()];
        self.fold_from(0, &[], bend, &mut placed);
        placed.into_iter().map(|face| face.expect("the net is in one piece")).collect()
    }

    /// `hinges` lead back to the first face, each with the face that it carries on its left.
    fn fold_from(&self, face: usize, hinges: &[[Vector; 2]], bend: f64, placed: &mut [Option<Polygon>]) {
        let carry = |point: &Vector| hinges.iter().fold(*point, |point, &hinge| turned(point, hinge, -bend));
        placed[face] = Some(self.faces[face].iter().map(carry).collect());
        for &[a, b] in &self.folds {
            let touches = |face: usize| edges(&self.faces[face]).into_iter().any(|edge| coincide(edge, [a, b]));
            let next = (0..placed.len()).find(|&other| placed[other].is_none() && touches(face) && touches(other));
            if let Some(next) = next {
                let is_on_left = cross(direction(a, b), direction(a, mean(&self.faces[next])))[2] > 0.0;
                self.fold_from(next, &[&[if is_on_left { [a, b] } else { [b, a] }], hinges].concat(), bend, placed);
            }
        }
    }
}

/// Rodrigues' rotation about the line through two points.
fn turned(point: Vector, [from, to]: [Vector; 2], angle: f64) -> Vector {
    let (axis, arm) = (direction(from, to), plus(point, from, -1.0));
    let swung = plus(plus(from, arm, angle.cos()), cross(axis, arm), angle.sin());
    plus(swung, axis, dot(axis, arm) * (1.0 - angle.cos()))
}

/// Two convex polygons overlap unless an edge of one parts them.
fn overlap(first: &[Vector], second: &[Vector]) -> bool {
    let parts = |[a, b]: [Vector; 2]| {
        let span = |polygon: &[Vector]| {
            polygon.iter().map(|&point| cross(direction(a, b), point)[2]).minmax().into_option().unwrap()
        };
        span(first).1.min(span(second).1) - span(first).0.max(span(second).0) < 0.05
    };
    !edges(first).into_iter().chain(edges(second)).any(parts)
}

/// From the middle of the solid to the middle of each face.
fn normals(solid: &[Polygon]) -> Vec<Vector> {
    solid.iter().map(|face| direction(mean(&solid.concat()), mean(face))).collect()
}

fn svg(pairing: &Pairing, edge: Option<u32>, pips: bool, mirror: bool) -> String {
    let solid = Solid::with_sides(2 * pairing.pairs().len() as u32).unwrap();
    draw(solid, pairing, Style { edge: edge.unwrap_or(solid.usual_edge), pips, mirror })
}

fn ordinary(sides: u32) -> Pairing {
    Pairing::balanced(&Die::ordinary(sides))
}

fn every_sheet() -> impl Iterator<Item = Sheet> {
    let kinds = itertools::iproduct!([4, 6, 8, 12, 20], [None, Some(10), Some(100)], [false, true]);
    kinds.map(|(sides, edge, mirror)| Sheet::read(&svg(&ordinary(sides), edge, false, mirror)))
}

#[test]
fn every_net_closes_with_one_tab_on_each_glued_edge() {
    for sheet in every_sheet() {
        let flat = sheet.faces.iter().flat_map(|face| edges(face)).collect_vec();
        let folded = sheet.folded().iter().flat_map(|face| edges(face)).collect_vec();
        let tabs_on = |edge| sheet.tabs.iter().filter(|tab| coincide([tab[0], tab[3]], edge)).count();
        for (index, &edge) in folded.iter().enumerate() {
            let meeting = (0..folded.len()).filter(|&other| other != index && coincide(folded[other], edge));
            let other = meeting.exactly_one().expect("each edge meets one other");
            let is_glued = !coincide(flat[index], flat[other]);
            assert_eq!(tabs_on(flat[index]) + tabs_on(flat[other]), usize::from(is_glued));
        }
    }
}

#[test]
fn no_tab_or_face_overlaps_another() {
    for sheet in every_sheet() {
        assert!(overlap(&sheet.tabs[0], &sheet.tabs[0]));
        assert!(!sheet.faces.iter().chain(&sheet.tabs).array_combinations().any(|[a, b]| overlap(a, b)));
    }
}

#[test]
fn shared_edges_are_drawn_as_folds_and_the_rest_as_cuts() {
    for sheet in every_sheet() {
        let all = sheet.faces.iter().chain(&sheet.tabs).flat_map(|piece| edges(piece)).collect_vec();
        for &edge in &all {
            let count = |lines: &[[Vector; 2]]| lines.iter().filter(|&&line| coincide(line, edge)).count();
            assert_eq!((count(&sheet.folds), count(&sheet.cuts)), if count(&all) == 2 { (1, 0) } else { (0, 1) });
        }
    }
}

#[test]
fn the_promised_faces_end_up_opposite() {
    let repeats = Die::new([-6, 1, 2, 2, 3, 3, 3, 40]).unwrap();
    let dice = [6, 8, 12, 20].map(Die::ordinary).into_iter().chain([repeats]);
    let pairings = dice.flat_map(|die| Pairings::of(&die).take(15).chain([Pairing::balanced(&die)]));
    for (pairing, (pips, mirror)) in pairings.cartesian_product([(false, false), (false, true), (true, false)]) {
        let sheet = Sheet::read(&svg(&pairing, None, pips, mirror));
        let faces = sheet.numbers.iter().zip(normals(&sheet.folded())).collect_vec();
        let opposite = faces.iter().array_combinations().filter(|[a, b]| dot(a.1, b.1) < -0.999);
        assert_eq!(Pairing::new(opposite.map(|[a, b]| (*a.0, *b.0))), pairing);
    }
}

#[test]
fn the_low_faces_of_a_cube_run_anticlockwise_unless_mirrored() {
    for (pairing, mirror) in Pairings::of(&Die::ordinary(6)).collect_vec().into_iter().cartesian_product([false, true])
    {
        let sheet = Sheet::read(&svg(&pairing, None, false, mirror));
        let normals = normals(&sheet.folded());
        let normal = |pair: usize| normals[sheet.numbers.iter().position(|&n| n == pairing.pairs()[pair].0).unwrap()];
        assert_eq!(dot(cross(normal(0), normal(1)), normal(2)).round(), if mirror { -1.0 } else { 1.0 });
    }
}

#[test]
fn nets_are_true_to_size_and_two_fit_a_page() {
    for sides in [4, 6, 8, 12, 20] {
        let drawing = svg(&ordinary(sides), None, false, false);
        let tree = roxmltree::Document::parse(&drawing).unwrap();
        let attribute = |name: &str| tree.root_element().attribute(name).unwrap();
        let (_, _, width, height) = attribute("viewBox").split(' ').collect_tuple().unwrap();
        assert_eq!([attribute("width"), attribute("height")], [format!("{width}mm"), format!("{height}mm")]);
        assert!(width.parse::<f64>().unwrap() <= 180.0 && height.parse::<f64>().unwrap() <= 101.0, "{width} {height}");
        let sheet = Sheet::read(&svg(&ordinary(sides), Some(17), false, false));
        assert!(sheet.faces.iter().flat_map(|face| edges(face)).all(|[a, b]| (distance(a, b) - 17.0).abs() < 0.02));
    }
}

#[test]
fn numbers_that_read_two_ways_are_underlined() {
    let pairing = Pairing::balanced(&Die::new([-9, 0, 1, 6, 8, 9, 16, 60, 66, 68, 69, 88]).unwrap());
    assert_eq!(Sheet::read(&svg(&pairing, None, false, false)).underlined, [-9, 6, 9, 66, 68]);
}

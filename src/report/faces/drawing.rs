//! A die's net as SVG at true size.

use itertools::Itertools;
use maud::{Markup, html};

use crate::faces::net::{Net, Point, Segment, centre};
use crate::faces::{Pairing, Solid, pips};
use crate::order::Ordered;
use crate::request::Style;

const MARGIN: f64 = 3.0;
/// The strip under the net that holds the ruler and the key.
const FOOTER: Point = Point::new(112.0, 8.0);

/// An `<svg>` element. The pairing has a number for each face of the solid.
pub(crate) fn draw(solid: &Solid, pairing: &Pairing, style: Style) -> String {
    let net = Net::of(solid, style.edge.into(), style.mirror);
    let (top_left, bottom_right) = net.bounds();
    let extent = bottom_right - top_left;
    let size = Point::new(extent.re.max(FOOTER.re) + 2.0 * MARGIN, extent.im + FOOTER.im + 2.0 * MARGIN);
    let origin = top_left - Point::new((size.re - extent.re) / 2.0, MARGIN);
    let numbers = pairing.pairs().iter().flat_map(|&(low, high)| [low, high]).collect_vec();
    let title = format!("The net of a die with the faces {}", numbers.iter().ordered().format(", "));
    let cuts = net.bare_edges.iter().map(|edge| &edge[..]).chain(net.tabs.iter().map(|tab| &tab[..]));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width={ (mm(size.re)) "mm" } height={ (mm(size.im)) "mm" }
            viewBox=([origin.re, origin.im, size.re, size.im].map(mm).join(" "))
            font-family="Helvetica, Arial, sans-serif" text-anchor="middle" {
            title { (title) } "\n"
            rect x=(mm(origin.re)) y=(mm(origin.im)) width=(mm(size.re)) height=(mm(size.im)) fill="#fff" {} "\n"
            @for tab in &net.tabs { polygon.tab points=(points(tab)) fill="#e2e2e2" {} "\n" }
            @for (&seat, &number) in solid.seats.iter().zip(&numbers) {
                (face(&net.faces[seat], number, style.pips)) "\n"
            }
            (dashed(&html! { @for &fold in &net.folds { (line("fold", fold)) "\n" } }))
            (unbroken(&html! { @for cut in cuts { polyline.cut points=(points(cut)) {} "\n" } }))
            (footer(origin + Point::new((size.re - FOOTER.re) / 2.0, size.im - MARGIN)))
        }
    };
    svg.into_string()
}

/// A length to a hundredth of a millimetre.
fn mm(length: f64) -> String {
    // Adding zero turns -0 into 0.
    ((length * 100.0).round() / 100.0 + 0.0).to_string()
}

fn points(points: &[Point]) -> String {
    points.iter().map(|point| format!("{},{}", mm(point.re), mm(point.im))).join(" ")
}

fn line(class: &str, [from, to]: Segment) -> Markup {
    html! { line class=(class) x1=(mm(from.re)) y1=(mm(from.im)) x2=(mm(to.re)) y2=(mm(to.im)) {} }
}

fn dashed(lines: &Markup) -> Markup {
    html! { g stroke="#666" stroke-width="0.2" stroke-dasharray="1.5 1" { (lines) } }
}

fn unbroken(lines: &Markup) -> Markup {
    html! { g fill="none" stroke="#000" stroke-width="0.35" stroke-linecap="round" stroke-linejoin="round" { (lines) } }
}

fn face(corners: &[Point], number: i64, with_pips: bool) -> Markup {
    let middle = centre(corners);
    // From the middle to the lowest edge, which the number stands on.
    let to_edges = corners.iter().circular_tuple_windows().map(|(a, b)| (a + b) / 2.0 - middle);
    let down =
        to_edges.max_by_key(|to_edge| ((to_edge.im * 10.0).round() as i64, to_edge.re > 0.0)).unwrap_or_default();
    let degrees = (down.arg().to_degrees() - 90.0).round() as i32;
    // Pips fill a square, which must shrink to fit a face of another shape.
    let room = down.norm() * if corners.len() == 4 { 1.0 } else { 0.92 };
    html! {
        g.face {
            polygon points=(points(corners)) fill="none" {}
            g transform=(format!("translate({}) rotate({degrees})", points(&[middle]))) {
                @if let Some(pips) = pips::of(number).filter(|_| with_pips) {
                    @for (x, y) in pips.centres {
                        circle cx=(mm(x * room)) cy=(mm(y * room)) r=(mm(pips.radius * room)) {}
                    }
                } @else {
                    (numeral(number, room))
                }
            }
        }
    }
}

/// A number that fits within `room` of the origin.
fn numeral(number: i64, room: f64) -> Markup {
    const DIGIT_WIDTH: f64 = 0.58;
    let text = number.to_string().replace('-', "−");
    let length = DIGIT_WIDTH * text.chars().count() as f64;
    let size = room * (1.6 / length).min(1.25);
    html! {
        text y=(mm(0.35 * size)) font-size=(mm(size)) font-weight="bold" { (text) }
        @if reads_two_ways(number) {
            rect.underline x=(mm(-length * size / 2.0)) y=(mm(0.46 * size))
                width=(mm(length * size)) height=(mm(0.08 * size)) {}
        }
    }
}

/// Whether a number upside down is another number, as 6 is 9 and 68 is 89.
fn reads_two_ways(number: i64) -> bool {
    let digits = number.unsigned_abs().to_string();
    let turn = |digit| "0689".find(digit).map(|place| char::from(b"0986"[place]));
    let turned: Option<String> = digits.chars().rev().map(turn).collect();
    turned.is_some_and(|turned| turned != digits && !turned.starts_with('0'))
}

/// A ruler to check the printer's scale by, and the key to the lines.
fn footer(start: Point) -> Markup {
    let at = |x: f64, y: f64| Point::new(x, y);
    html! {
        g transform=(format!("translate({})", points(&[start]))) font-size="3" text-anchor="start" {
            (unbroken(&html! {
                (line("ruler", [at(0.0, 0.0), at(50.0, 0.0)]))
                @for x in [0.0, 10.0, 20.0, 30.0, 40.0, 50.0] { (line("ruler", [at(x, 0.0), at(x, -1.5)])) }
                (line("key", [at(67.0, -1.0), at(73.0, -1.0)]))
            }))
            (dashed(&line("key", [at(82.0, -1.0), at(88.5, -1.0)])))
            rect x="98" y="-2.5" width="6" height="3" fill="#e2e2e2" {}
            @for (x, label) in [(51.5, "50 mm"), (74.0, "cut"), (89.5, "fold"), (105.0, "glue")] {
                text x=(x) { (label) }
            }
        }
    }
}

#[cfg(test)]
mod tests;

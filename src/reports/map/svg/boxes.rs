//! A graph in SVG, laid out as it is in text.

use super::{FAINT, INK, PAPER, Panel, Play, SECRET, symbols, words};
use crate::reports::map::geometry::{Bounds, Point};
use crate::reports::map::graph::{Caption, Graph, Link};
use crate::reports::map::raster::width;
use crate::reports::map::sign::Sign;

const CELL_WIDTH: i64 = 9;
const CELL_HEIGHT: i64 = 22;

/// The cells at which it starts, turns and ends.
fn corners(link: &Link) -> Vec<Point> {
    let turns = |three: &&[Point]| three[0].step_to(three[1]) != three[1].step_to(three[2]);
    let between = link.cells.windows(3).filter(turns).map(|three| &three[1]);
    link.cells.first().into_iter().chain(between).chain(link.cells.last()).copied().collect()
}

pub(super) fn panel(graph: &Graph, play: Play) -> Option<Panel> {
    let frames = graph.nodes.iter().flat_map(|node| [node.frame.first, node.frame.last]);
    let captions = graph.stubs.iter().flat_map(|stub| {
        let reach = 4 + width(&stub.caption.text());
        let (east, south) = stub.port.outward;
        [stub.port.at.moved((east * reach, south)), stub.port.at.moved((south.abs() * reach, 0))]
    });
    let bounds =
        Bounds::around(frames.chain(captions).chain(graph.links.iter().flat_map(corners)))?;
    let middle = |cell: Point| {
        let (east, south) = bounds.first.step_to(cell);
        (east * CELL_WIDTH + CELL_WIDTH / 2, south * CELL_HEIGHT + CELL_HEIGHT / 2)
    };
    let mut body = String::new();
    for link in &graph.links {
        let points = corners(link).into_iter().map(middle).map(|(x, y)| format!("{x},{y}"));
        let stroke = match link.sign {
            Some((Sign::Secret, _)) => format!(r#"stroke="{SECRET}" stroke-dasharray="5 4""#),
            _ => format!(r#"stroke="{INK}""#),
        };
        let points = points.collect::<Vec<_>>().join(" ");
        // The margin of paper breaks any line that this one crosses, so that they are not taken to meet.
        for (stroke, breadth) in [(format!(r#"stroke="{PAPER}""#), 8), (stroke, 2)] {
            body += &format!(
                "<polyline points=\"{points}\" fill=\"none\" stroke-width=\"{breadth}\" {stroke}/>\n"
            );
        }
    }
    for node in &graph.nodes {
        let (left, top) = middle(node.frame.first);
        let (right, bottom) = middle(node.frame.last);
        body += &format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{}\" height=\"{}\" rx=\"5\" fill=\"{}\" stroke=\"{INK}\" stroke-width=\"2\"/>\n",
            right - left,
            bottom - top,
            play.fill(node.place),
        );
        let x = (left + right) / 2;
        let y = (top + bottom) / 2;
        let lift = if node.name.is_empty() { 0 } else { 8 };
        body += &words(x, y - lift, 14, r#"font-weight="bold" text-anchor="middle""#, &node.key);
        if !node.name.is_empty() {
            body += &words(x, y + 9, 13, r#"text-anchor="middle""#, &node.name);
        }
        if play.party == Some(node.place) {
            body += &symbols::at(Sign::Party, left + 3, top + 3);
        }
    }
    for link in &graph.links {
        let Some((sign, index)) = link.sign else { continue };
        let (x, y) = middle(link.cells[index]);
        body += &symbols::across(sign, x, y, link.cells[index - 1].step_to(link.cells[index]));
    }
    for stub in &graph.stubs {
        let (x, y) = middle(stub.port.at);
        let (east, south) = stub.port.outward;
        body += &match stub.sign {
            Some(sign) => symbols::across(sign, x + east * 4, y + south * 4, stub.port.outward),
            None => format!(
                "<path d=\"M{x} {y}l{} {}\" stroke=\"{INK}\" stroke-width=\"2\"/>\n",
                east * 9,
                south * 9
            ),
        };
        let anchor = match east {
            0 => "middle",
            1 => "start",
            _ => "end",
        };
        body += &match &stub.caption {
            Caption::Key(key) => words(
                x + east * 15,
                y + south * 20,
                12,
                &format!(r#"fill="{FAINT}" text-anchor="{anchor}""#),
                key,
            ),
            Caption::Sign(sign) => symbols::at(*sign, x + east * 18, y + south * 19),
        };
    }
    Some(Panel { width: bounds.width() * CELL_WIDTH, height: bounds.height() * CELL_HEIGHT, body })
}

//! Areas that have no squares, as boxes joined by lines.

use std::collections::{BTreeMap, HashMap};

use super::geometry::{Bounds, NORTH, Point, SIDES, SOUTH, Step};
use super::raster::{Ink, Raster, label, line_glyph, width};
use super::sign::Sign;
use super::survey::Room;
use super::{Scale, Spot, route, slots};
use crate::campaign::state::PlaceId;
use crate::content::adventure::Exit;
use crate::narration::markup::Role;

const BOX_HEIGHT: i64 = 3;
/// The borders, the mark of a visit, and the spaces around the label.
const BOX_PADDING: i64 = 4;
const LONGEST_CAPTION: i64 = 8;
/// In slots. A longer line would be harder to follow than a caption at each end.
const LONGEST_LINE: i64 = 7;
/// The cells that the search for all of a level's lines may try, so that a tangle cannot stall the screen.
const PATIENCE: usize = 2_000_000;

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub stubs: Vec<Stub>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub place: PlaceId,
    pub frame: Bounds,
    pub key: String,
    pub name: String,
    /// Its key and its name in full, where the box cuts the name short.
    pub whole_title: Option<String>,
}

#[derive(Debug)]
pub(super) struct Link {
    /// From border to border.
    pub cells: Vec<Point>,
    /// With the index of its cell.
    pub sign: Option<(Sign, usize)>,
}

/// A way whose other end is elsewhere: on another level, far off, or not on the map.
#[derive(Debug)]
pub(super) struct Stub {
    pub port: route::Port,
    pub sign: Option<Sign>,
    pub caption: Caption,
}

#[derive(Debug)]
pub(super) enum Caption {
    Key(String),
    /// The map has no area there.
    Sign(Sign),
}

impl Caption {
    fn key(key: &str) -> Self {
        Self::Key(label(key, LONGEST_CAPTION))
    }

    pub fn text(&self) -> String {
        match self {
            Self::Key(key) => key.clone(),
            Self::Sign(sign) => sign.look().0.into(),
        }
    }
}

/// A way between two nodes, as the first of them sees it.
#[derive(Clone, Copy)]
struct Edge {
    ends: [usize; 2],
    way: Option<Step>,
    sign: Option<Sign>,
}

fn way(exit: &Exit) -> Option<Step> {
    let (east, south) = exit.direction?.step();
    Some((east.into(), south.into())).filter(|&step| step != (0, 0))
}

fn opposite(way: Option<Step>) -> Option<Step> {
    way.map(|(east, south)| (-east, -south))
}

/// One for each pair of joined nodes, whether one end lists the way or both do.
fn edges(members: &[&Room], node_of: &impl Fn(Option<usize>) -> Option<usize>) -> Vec<Edge> {
    let mut edges: BTreeMap<[usize; 2], Edge> = BTreeMap::new();
    for (from, room) in members.iter().enumerate() {
        for (exit, to) in &room.exits {
            let Some(to) = node_of(*to).filter(|&to| to != from) else { continue };
            let new = Edge { ends: [from, to], way: way(exit), sign: Sign::of(exit) };
            let edge = edges.entry([from.min(to), from.max(to)]).or_insert(new);
            edge.way = edge.way.or(if edge.ends == new.ends { new.way } else { opposite(new.way) });
            edge.sign = Sign::of_both(edge.sign, new.sign);
        }
    }
    edges.into_values().collect()
}

impl Node {
    fn of(room: &Room, scale: Scale) -> Self {
        let area = &room.area;
        let longest = match scale {
            Scale::Large => 21,
            Scale::Small => 10,
        };
        let key = if area.is_corridor { String::new() } else { label(&area.key, longest) };
        let room_left = longest - width(&key) - 1;
        let is_named = scale == Scale::Large && room_left > 3 && !area.name.is(&area.key);
        let name = if is_named { label(&area.name, room_left) } else { String::new() };
        let whole_title = (is_named && width(&area.name) > room_left).then(|| area.title());
        Self { place: room.id, frame: Bounds::default(), key, name, whole_title }
    }

    fn label_width(&self) -> i64 {
        width(&self.key) + if self.name.is_empty() { 0 } else { 1 + width(&self.name) }
    }

    fn draw(&self, raster: &mut Raster) -> Spot {
        let Bounds { first, last } = self.frame;
        let place = Some(self.place);
        for (y, [left, middle, right]) in
            (first.y..).zip([['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']])
        {
            self.frame
                .columns()
                .for_each(|x| raster.put(Point::new(x, y), middle, Ink::Outline, place));
            raster.put(Point::new(first.x, y), left, Ink::Outline, place);
            raster.put(Point::new(last.x, y), right, Ink::Outline, place);
        }
        let marker = first.moved((1, 1));
        let start = marker.moved((1, 0));
        raster.put(marker, ' ', Ink::Untrodden(Role::Plain), place);
        raster.write(start, &self.key, Role::Name, place);
        raster.write(start.moved((width(&self.key) + 1, 0)), &self.name, Role::Plain, place);
        Spot {
            place: self.place,
            marker,
            label: Bounds::sized(start, self.frame.width() - BOX_PADDING, 1),
            is_keyed: !self.key.is_empty(),
        }
    }
}

impl Graph {
    /// Lays out `members`, which are among `rooms`, and draws them with their first box at `corner`.
    pub fn draw(
        raster: &mut Raster,
        rooms: &[Room],
        members: &[&Room],
        corner: Point,
        scale: Scale,
    ) -> (Self, Vec<Spot>) {
        let nodes: HashMap<_, _> =
            members.iter().enumerate().map(|(node, room)| (room.id, node)).collect();
        let node_of = |room: Option<usize>| nodes.get(&rooms[room?].id).copied();
        let mut edges = edges(members, &node_of);
        let mut neighbours = vec![Vec::new(); members.len()];
        for &Edge { ends: [from, to], way, .. } in &edges {
            neighbours[from].push((to, way));
            neighbours[to].push((from, opposite(way)));
        }
        let slots = slots::place(&neighbours);
        let boxes = members.iter().map(|room| Node::of(room, scale)).collect();
        let mut graph = Self { nodes: boxes, ..Self::default() };
        graph.frame_nodes(&slots, corner, scale);
        let spots = graph.nodes.iter().map(|node| node.draw(raster)).collect();

        let length = |edge: &Edge| {
            let (east, south) = slots[edge.ends[0]].step_to(slots[edge.ends[1]]);
            east.abs() + south.abs()
        };
        // Neighbours have the first claim on a side, and long lines go round whatever is there.
        edges.sort_by_key(length);
        let (near, far) = edges.split_at(edges.partition_point(|edge| length(edge) == 1));
        let patience = (PATIENCE / far.len().max(1)).clamp(100, 6_000);
        near.iter().for_each(|edge| graph.join(raster, edge, patience));
        for (node, room) in members.iter().enumerate() {
            for (exit, to) in room.exits.iter().filter(|(_, to)| node_of(*to).is_none()) {
                let caption = to.map_or(Caption::Sign(Sign::beyond(exit)), |to| {
                    Caption::key(&rooms[to].area.key)
                });
                graph.add_stub(raster, node, way(exit), Sign::of(exit), caption);
            }
        }
        for edge in far {
            graph.join(raster, edge, if length(edge) > LONGEST_LINE { 0 } else { patience });
        }
        (graph, spots)
    }

    /// Each column is as wide as its longest label.
    fn frame_nodes(&mut self, slots: &[Point], corner: Point, scale: Scale) {
        let (gap_across, gap_down) = match scale {
            Scale::Large => (5, 2),
            Scale::Small => (3, 1),
        };
        let mut widths = BTreeMap::new();
        for (node, slot) in self.nodes.iter().zip(slots) {
            let widest = widths.entry(slot.x).or_insert(0);
            // An odd width has a middle for a line to leave by.
            *widest = ((node.label_width() + BOX_PADDING) | 1).max(*widest);
        }
        let mut x = corner.x;
        let mut starts = HashMap::new();
        for (&column, width) in &widths {
            starts.insert(column, x);
            x += width + gap_across;
        }
        for (node, slot) in self.nodes.iter_mut().zip(slots) {
            let first = Point::new(starts[&slot.x], corner.y + slot.y * (BOX_HEIGHT + gap_down));
            node.frame = Bounds::sized(first, widths[&slot.x], BOX_HEIGHT);
        }
    }

    fn join(&mut self, raster: &mut Raster, edge: &Edge, patience: usize) {
        let [from, to] = edge.ends;
        let frames = edge.ends.map(|node| self.nodes[node].frame);
        let Some(cells) = route::find(raster, frames, edge.way, patience) else {
            let [from_key, to_key] = edge.ends.map(|node| self.nodes[node].key.clone());
            let from_afar = edge.sign.map(|sign| match sign {
                Sign::Up => Sign::Down,
                Sign::Down => Sign::Up,
                level => level,
            });
            self.add_stub(raster, from, edge.way, edge.sign, Caption::key(&to_key));
            return self.add_stub(
                raster,
                to,
                opposite(edge.way),
                from_afar,
                Caption::key(&from_key),
            );
        };
        let last = cells.len() - 1;
        let free = (1..last).filter(|&index| raster.is_free(cells[index]));
        let sign = edge.sign.zip(free.min_by_key(|index| index.abs_diff((last / 2).min(3))));
        for (node, end, next) in [(from, 0, 1), (to, last, last - 1)] {
            self.open_border(raster, node, cells[end], cells[end].step_to(cells[next]));
        }
        // Where two lines cross, the first is left whole, so that they are not taken to meet.
        for three in cells.windows(3) {
            let sides = SIDES.map(|side| [three[0], three[2]].contains(&three[1].moved(side)));
            if raster.is_free(three[1]) {
                raster.put(three[1], line_glyph(sides), Ink::Fixed(Role::Plain), None);
            }
        }
        if let Some((sign, index)) = sign {
            raster.sign(cells[index], sign, None);
        }
        self.links.push(Link { cells, sign });
    }

    fn open_border(&self, raster: &mut Raster, node: usize, at: Point, outward: Step) {
        let sides = SIDES.map(|(east, south)| (-east, -south) != outward);
        raster.put(at, line_glyph(sides), Ink::Outline, Some(self.nodes[node].place));
    }

    fn add_stub(
        &mut self,
        raster: &mut Raster,
        node: usize,
        way: Option<Step>,
        sign: Option<Sign>,
        caption: Caption,
    ) {
        let text = caption.text();
        // Beside a box, a caption would run into its label.
        let way = way.or(Some(if sign == Some(Sign::Up) { NORTH } else { SOUTH }));
        let start = |port: &route::Port| match port.outward {
            (-1, _) => port.at.moved((-width(&text), 0)),
            outward => port.at.moved(outward),
        };
        // A blank on either side keeps it from being read with another.
        let fits = |port: &&route::Port| {
            let cells = (-1..=width(&text)).map(|offset| start(port).moved((offset, 0)));
            cells.into_iter().all(|at| at == port.at || raster.is_free(at))
        };
        let ports = route::ports(raster, self.nodes[node].frame, way);
        let Some(&port) = ports.iter().filter(fits).min_by_key(|port| port.cost) else { return };
        match sign {
            Some(sign) => raster.sign(port.at, sign, Some(self.nodes[node].place)),
            None => self.open_border(raster, node, port.at, port.outward),
        }
        raster.write(start(&port), &text, Role::Key, None);
        self.stubs.push(Stub { port, sign, caption });
    }

    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        let of_stub = |stub: &Stub| match stub.caption {
            Caption::Key(_) => [stub.sign, None],
            Caption::Sign(sign) => [stub.sign, Some(sign)],
        };
        let of_links = self.links.iter().filter_map(|link| Some(link.sign?.0));
        self.stubs.iter().flat_map(of_stub).flatten().chain(of_links)
    }
}

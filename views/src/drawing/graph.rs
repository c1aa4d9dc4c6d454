//! The inheritance graph: bases on the left, and each family in a band of its own.

use std::ops::Range;

use glassc_frontend::program::{ClassId, ClassProperties, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Drawing, MARGIN, Point, Rectangle, text_width};
use crate::text;

const NODE_HEIGHT: i32 = 24;
const ROW_HEIGHT: i32 = 32;
const COLUMN_GAP: i32 = 36;
const LONGEST_NAME: usize = 26;

/// The graph of `classes`, which a click can choose, and of their direct bases in the library.
pub fn inheritance(classes: &[(&Program, ClassId)]) -> Drawing {
    let mut graph = Graph::new(classes);
    graph.arrange();
    let mut drawing = Drawing { title: "The inheritance graph".to_owned(), ..Drawing::default() };
    for (index, node) in graph.nodes.iter().enumerate() {
        for &(base, is_virtual) in &node.bases {
            let first_line = drawing.lines.len();
            let tip = Point { x: graph.nodes[base].x + graph.nodes[base].width, y: graph.nodes[base].y };
            let style = if is_virtual { "edge virtual" } else { "edge" };
            let mut course = vec![Point { x: node.x, y: node.y }];
            if node.x - tip.x > COLUMN_GAP {
                let y = graph.free_lane(tip.x..node.x, node.y);
                course.extend([Point { x: node.x - COLUMN_GAP, y }, Point { x: tip.x + COLUMN_GAP, y }]);
            }
            course.push(Point { x: tip.x + 9, ..tip });
            course.windows(2).for_each(|leg| drawing.connect(leg[0], leg[1], style));
            drawing.arrowhead(tip, -9, "edge");
            drawing.lines[first_line..].iter_mut().for_each(|line| line.key = format!("{index} {base}"));
        }
        let (x, y, width) = (node.x, node.y - NODE_HEIGHT / 2, node.width);
        let style = if index < classes.len() { "node" } else { "node library" }.to_owned();
        let key = index.to_string();
        drawing.rectangle(Rectangle { x, y, width, height: NODE_HEIGHT, style, tooltip: node.name.clone(), key });
        let style = if node.is_abstract { "middle abstract" } else { "middle" };
        drawing.label(x + width / 2, node.y, &text::shortened(&node.name, LONGEST_NAME), style);
    }
    drawing
}

struct Node {
    is_abstract: bool,
    name: String,
    /// Each with whether it is virtual.
    bases: Vec<(usize, bool)>,
    derived: Vec<usize>,
    column: Option<usize>,
    is_placed: bool,
    x: i32,
    /// Of its middle.
    y: i32,
    width: i32,
}

struct Graph {
    nodes: Vec<Node>,
    next_y: i32,
}

impl Graph {
    fn new(classes: &[(&Program, ClassId)]) -> Self {
        let node = |(program, class): (&Program, ClassId)| {
            let name = program.class_text(class);
            let width = text_width(&text::shortened(&name, LONGEST_NAME)) + 18;
            let is_abstract = program[class].is(ClassProperties::ABSTRACT);
            Node {
                is_abstract,
                name,
                bases: vec![],
                derived: vec![],
                column: None,
                is_placed: false,
                x: 0,
                y: 0,
                width,
            }
        };
        let mut nodes: Vec<_> = classes.iter().copied().map(node).collect();
        // Each source has an id of its own for a class.
        let identity = |(program, class): (&Program, ClassId)| {
            (program.class_text(class), program.sources.location(program[class].span).map(|it| (it.line, it.column)))
        };
        let mut indices: FxHashMap<_, _> = classes.iter().copied().map(identity).zip(0..).collect();
        for (index, &(program, class)) in classes.iter().enumerate() {
            for base in &program[class].bases {
                let base_index = *indices.entry(identity((program, base.class))).or_insert_with(|| {
                    nodes.push(node((program, base.class)));
                    nodes.len() - 1
                });
                nodes[index].bases.push((base_index, base.is_virtual));
                nodes[base_index].derived.push(index);
            }
        }
        Self { nodes, next_y: MARGIN + NODE_HEIGHT / 2 }
    }

    fn arrange(&mut self) {
        for start in 0..self.nodes.len() {
            let family = self.family(start);
            for &member in &family {
                if self.nodes[member].bases.is_empty() {
                    self.stack(member);
                }
            }
            self.centre_joins(&family);
            self.spread(&family);
        }
    }

    /// Everything connected to `start`, unless that has been arranged. Gives each its column.
    fn family(&mut self, start: usize) -> Vec<usize> {
        let (mut family, mut waiting) = (Vec::new(), vec![start]);
        let mut seen = FxHashSet::default();
        while let Some(index) = waiting.pop() {
            if !self.nodes[index].is_placed && seen.insert(index) {
                self.column(index);
                family.push(index);
                let node = &self.nodes[index];
                waiting.extend(node.bases.iter().map(|base| base.0).chain(node.derived.iter().copied()));
            }
        }
        family.sort_unstable();
        family
    }

    fn column(&mut self, index: usize) -> usize {
        let column = self.nodes[index].column.unwrap_or_else(|| {
            self.nodes[index].bases.clone().iter().map(|base| self.column(base.0) + 1).max().unwrap_or(0)
        });
        *self.nodes[index].column.insert(column)
    }

    /// Gives each leaf the next row, and puts a base level with the middle of its derived classes.
    fn stack(&mut self, index: usize) {
        self.nodes[index].is_placed = true;
        let first_y = self.next_y;
        for derived in self.nodes[index].derived.clone() {
            if !self.nodes[derived].is_placed {
                self.stack(derived);
            }
        }
        self.next_y = self.next_y.max(first_y + ROW_HEIGHT);
        self.nodes[index].y = (first_y + self.next_y - ROW_HEIGHT) / 2;
    }

    /// Moves a class with several bases between them, if there is room.
    fn centre_joins(&mut self, family: &[usize]) {
        for &index in family {
            let node = &self.nodes[index];
            if node.bases.len() < 2 {
                continue;
            }
            let y = node.bases.iter().map(|base| self.nodes[base.0].y).sum::<i32>() / node.bases.len() as i32;
            let mut others = family.iter().filter(|&&other| other != index).map(|&other| &self.nodes[other]);
            if !others.any(|other| other.column == node.column && (other.y - y).abs() < ROW_HEIGHT) {
                self.nodes[index].y = y;
            }
        }
    }

    /// A height near `wanted` at which an edge passes between the classes of the columns that it skips.
    fn free_lane(&self, across: Range<i32>, wanted: i32) -> i32 {
        let is_hit = |node: &Node, y: i32| across.contains(&node.x) && (node.y - y).abs() <= NODE_HEIGHT / 2 + 2;
        let mut lanes = (0..=ROW_HEIGHT).flat_map(|distance| [wanted + distance, wanted - distance]);
        lanes.find(|&y| !self.nodes.iter().any(|node| is_hit(node, y))).unwrap_or(wanted)
    }

    /// Makes each column as wide as its longest name.
    fn spread(&mut self, family: &[usize]) {
        let mut by_column = family.to_vec();
        by_column.sort_by_key(|&index| self.nodes[index].column);
        let columns = by_column.chunk_by(|&one, &other| self.nodes[one].column == self.nodes[other].column);
        let mut x = MARGIN;
        for column in columns.collect::<Vec<_>>() {
            let width = column.iter().map(|&index| self.nodes[index].width).max().unwrap_or(0);
            column.iter().for_each(|&index| (self.nodes[index].x, self.nodes[index].width) = (x, width));
            x += width + COLUMN_GAP;
        }
    }
}

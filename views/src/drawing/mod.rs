//! Pictures, as boxes, lines and labels in pixels. The template `drawing.svg` turns them into markup, and
//! `drawing.css` gives each `style` its look.

mod graph;
mod object;

use serde::Serialize;

pub use self::graph::inheritance;
pub use self::object::object;
use crate::text;

/// The width of a character of the drawings' monospaced font, in tenths of a pixel.
const CELL_TENTHS: i32 = 73;
const MARGIN: i32 = 16;

#[derive(Default, Serialize)]
pub struct Drawing {
    title: String,
    width: i32,
    height: i32,
    boxes: Vec<Rectangle>,
    lines: Vec<Path>,
    labels: Vec<Label>,
}

#[derive(Default, Serialize)]
struct Rectangle {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    style: String,
    tooltip: String,
    /// What the page's script knows it by: a class's number in the graph, or a part's name and place.
    key: String,
}

#[derive(Serialize)]
struct Path {
    course: String,
    style: &'static str,
    /// The numbers of the two classes that an edge of the graph joins.
    key: String,
}

/// `y` is the middle of the text. `x` is its start, unless the style anchors it otherwise.
#[derive(Serialize)]
struct Label {
    x: i32,
    y: i32,
    text: String,
    style: &'static str,
}

#[derive(Clone, Copy)]
struct Point {
    x: i32,
    y: i32,
}

fn text_width(text: &str) -> i32 {
    text::width(text) as i32 * CELL_TENTHS / 10
}

fn cells_in(pixels: i32) -> usize {
    (pixels.max(0) * 10 / CELL_TENTHS) as usize
}

pub fn message(heading: &str, message: &str) -> Drawing {
    Drawing::headed(heading, message)
}

impl Drawing {
    fn headed(heading: &str, subheading: &str) -> Self {
        let mut drawing = Self { title: format!("{heading}: {subheading}"), ..Self::default() };
        drawing.label(MARGIN, MARGIN + 4, heading, "heading");
        drawing.cover(MARGIN + text_width(heading) * 5 / 4, 0);
        drawing.left_label(MARGIN, MARGIN + 24, subheading, "muted");
        drawing
    }

    fn cover(&mut self, right: i32, bottom: i32) {
        (self.width, self.height) = (self.width.max(right + MARGIN), self.height.max(bottom + MARGIN));
    }

    fn rectangle(&mut self, rectangle: Rectangle) {
        self.cover(rectangle.x + rectangle.width, rectangle.y + rectangle.height);
        self.boxes.push(rectangle);
    }

    /// A label that lies within something else.
    fn label(&mut self, x: i32, y: i32, text: &str, style: &'static str) {
        if !text.is_empty() {
            self.labels.push(Label { x, y, text: text.to_owned(), style });
        }
    }

    /// A label that the drawing grows to hold.
    fn left_label(&mut self, x: i32, y: i32, text: &str, style: &'static str) {
        self.cover(x + text_width(text), y + 6);
        self.label(x, y, text, style);
    }

    fn path(&mut self, course: String, style: &'static str) {
        self.lines.push(Path { course, style, key: String::new() });
    }

    /// A curve that leaves and arrives level.
    fn connect(&mut self, from: Point, to: Point, style: &'static str) {
        let middle = (from.x + to.x) / 2;
        let course = format!("M{} {}C{middle} {} {middle} {} {} {}", from.x, from.y, from.y, to.y, to.x, to.y);
        self.path(course, style);
    }

    /// A triangle with its tip at `tip`. It points right if `length` is positive.
    fn arrowhead(&mut self, tip: Point, length: i32, style: &'static str) {
        let half = length.abs() / 2;
        self.path(format!("M{} {}l{} -{half}v{}z", tip.x, tip.y, -length, 2 * half), style);
    }
}

/// Rows of drawings that make one picture.
#[derive(Default, Serialize)]
pub struct Sheet {
    width: i32,
    height: i32,
    placed: Vec<Placed>,
}

#[derive(Serialize)]
struct Placed {
    x: i32,
    y: i32,
    drawing: Drawing,
}

impl Sheet {
    pub fn new(rows: impl Iterator<Item = Vec<Drawing>>) -> Self {
        let mut sheet = Self::default();
        for row in rows {
            let (mut x, y) = (0, sheet.height);
            for drawing in row {
                (sheet.width, sheet.height) =
                    (sheet.width.max(x + drawing.width), sheet.height.max(y + drawing.height));
                let next = x + drawing.width;
                sheet.placed.push(Placed { x, y, drawing });
                x = next;
            }
        }
        sheet
    }
}

//! An object drawn to scale, one machine word to a row, with frames around its bases and arrows into its tables.

use std::ops::Range;

use glassc_lowering::model::{Base, Object, Part, PartKind, Table, Target};

use super::{Drawing, MARGIN, Point, Rectangle, cells_in, text_width};
use crate::{rows, text};

const TOP: i32 = 66;
const WORD_WIDTH: i32 = 352;
const ROW_HEIGHT: i32 = 30;
const FRAME_HEADING: i32 = 22;
const FRAME_INSET: i32 = 6;
/// Between the object and its tables, for the arrows.
const GUTTER: i32 = 84;
const ENTRY_HEIGHT: i32 = 22;
const LONGEST_ENTRY: usize = 100;
const LONGEST_NOTE: usize = 80;
/// A part that would take more whole rows than this is drawn with a cut.
const MOST_WHOLE_ROWS: u64 = 4;
const HUES: usize = 6;

pub fn object(heading: &str, summary: &str, object: &Object) -> Drawing {
    let depth = rows::flatten(object).iter().map(|row| row.within.len()).max().unwrap_or(0) as i32 + 1;
    let offsets_end = MARGIN + text_width(&object.size.to_string());
    let mut artist = Artist {
        drawing: Drawing::headed(heading, summary),
        object,
        word: object.abi.pointer_size() * 8,
        offsets_end,
        left: offsets_end + 8 + depth * FRAME_INSET,
        bottom: TOP + FRAME_INSET,
        row: None,
        hues: vec![&object.name],
        row_tops: Vec::new(),
        pointers: Vec::new(),
        footnotes: Vec::new(),
    };
    artist.frame(TOP, depth, &object.parts, 0, String::new());
    artist.footnotes();
    artist.tables(artist.left + WORD_WIDTH + depth * FRAME_INSET);
    artist.drawing
}

struct Artist<'a> {
    drawing: Drawing,
    object: &'a Object,
    /// In bits, like every position within the object here.
    word: u64,
    offsets_end: i32,
    /// Where every row starts.
    left: i32,
    bottom: i32,
    row: Option<OpenRow>,
    /// The classes so far. Each has the hue of its place.
    hues: Vec<&'a str>,
    row_tops: Vec<(u64, i32)>,
    pointers: Vec<(Point, Target)>,
    footnotes: Vec<String>,
}

/// The last row, which may have room for more.
#[derive(Clone, Copy)]
struct OpenRow {
    top: i32,
    filled_to: u64,
    /// Its base has ended, so only padding may join it.
    is_closed: bool,
}

impl<'a> Artist<'a> {
    fn frame(&mut self, top: i32, levels: i32, parts: &'a [Part], hue: usize, tooltip: String) {
        let index = self.drawing.boxes.len();
        self.drawing.boxes.push(Rectangle::default());
        for part in parts {
            match &part.kind {
                PartKind::Base(base) => self.base(part, base, levels - 1),
                _ => self.leaf(part, hue),
            }
        }
        self.bottom += FRAME_INSET;
        self.row = self.row.map(|row| OpenRow { is_closed: true, ..row });
        let (x, width) = (self.left - levels * FRAME_INSET, WORD_WIDTH + 2 * levels * FRAME_INSET);
        let style = format!("frame hue{hue}");
        self.drawing.boxes[index] =
            Rectangle { x, y: top, width, height: self.bottom - top, style, tooltip, key: String::new() };
        self.drawing.cover(x + width, self.bottom);
    }

    fn base(&mut self, part: &'a Part, base: &'a Base, levels: i32) {
        let known = self.hues.iter().position(|name| *name == base.name).unwrap_or_else(|| {
            self.hues.push(&base.name);
            self.hues.len() - 1
        });
        let top = self.bottom + if self.row.is_some() { FRAME_INSET / 2 } else { 0 };
        let name = text::shortened(&base.name, cells_in(WORD_WIDTH) - 22);
        let middle = top + FRAME_HEADING / 2 + if base.parts.is_empty() { FRAME_INSET / 2 } else { 1 };
        self.drawing.label(self.left + 4, middle, &name, "name");
        self.drawing.label(self.left + WORD_WIDTH - 4, middle, &rows::role(base), "muted end");
        (self.bottom, self.row) = (top + FRAME_HEADING, None);
        let tooltip = format!("{} ({}) at offset {}. {}", base.name, rows::full_role(base), part.offset, part.note);
        self.frame(top, levels, &base.parts, known % HUES, tooltip);
        self.bottom += FRAME_INSET / 2;
    }

    fn leaf(&mut self, part: &Part, hue: usize) {
        let bits = if let PartKind::Field(field) = &part.kind { field.bits } else { None };
        let start = part.offset.saturating_mul(8).saturating_add(bits.map_or(0, |bits| bits.offset.into()));
        let end = start.saturating_add(bits.map_or(part.size.saturating_mul(8), |bits| bits.width.into()));
        let extent = rows::bits(part).unwrap_or_else(|| text::bytes(part.size));
        let description = format!("{}  ({extent} at offset {})", rows::label(part), part.offset);
        let tooltip = if part.note.is_empty() { description.clone() } else { format!("{description}; {}", part.note) };
        let cells = self.cells(start..end, matches!(part.kind, PartKind::Padding));
        let widest = cells.iter().enumerate().rev().max_by_key(|(_, cell)| cell.width).map(|(index, _)| index);
        let mut is_named = bits.is_some_and(|bits| bits.width == 0);
        for (index, cell) in cells.iter().enumerate() {
            if Some(index) == widest {
                is_named = self.name_cell(part, cell);
            } else {
                self.drawing.label(cell.x + cell.width / 2, cell.y + ROW_HEIGHT / 2, "…", "muted middle");
            }
        }
        if !is_named && !matches!(part.kind, PartKind::Padding) {
            self.footnotes.push(description.clone());
        }
        if let (PartKind::Hidden { target: Some(target), .. }, Some(cell)) = (&part.kind, cells.first()) {
            self.pointers.push((Point { x: cell.x + cell.width - 12, y: cell.y + ROW_HEIGHT / 2 }, *target));
        }
        for cell in cells {
            let style = format!("{} hue{hue}", rows::kind(part));
            self.drawing.rectangle(Rectangle { style, tooltip: tooltip.clone(), key: description.clone(), ..cell });
        }
    }

    /// Writes the fullest name that fits, and tells whether it is a whole one.
    fn name_cell(&mut self, part: &Part, cell: &Rectangle) -> bool {
        let (room, full) = (cells_in(cell.width - 4), rows::label(part));
        let short = match &part.kind {
            PartKind::Field(field) => &field.name,
            PartKind::Padding => "",
            _ => full,
        };
        let name = if text::width(full) <= room { full.to_owned() } else { text::shortened(short, room) };
        let style = if matches!(part.kind, PartKind::Padding) { "muted middle" } else { "middle" };
        let is_cut = part.size / (self.word / 8) > MOST_WHOLE_ROWS;
        let middle = cell.y + if is_cut { ROW_HEIGHT } else { cell.height } / 2;
        self.drawing.label(cell.x + cell.width / 2, middle, &name, style);
        name == full || name == short
    }

    /// One box for all whole rows that the bits take, and one each for the rest before and after.
    fn cells(&mut self, mut bits: Range<u64>, is_padding: bool) -> Vec<Rectangle> {
        let mut cells: Vec<Rectangle> = Vec::new();
        while !bits.is_empty() {
            let column = bits.start % self.word;
            let end = bits.end.min((bits.start - column).saturating_add(self.word));
            let y = self.row_for(bits.start, end, is_padding);
            let x = |bit: u64| self.left + (bit * WORD_WIDTH as u64 / self.word) as i32;
            let (left, right) = (x(column), x(column + end - bits.start));
            let width = right - left;
            match cells.last_mut().filter(|last| last.width == WORD_WIDTH && width == WORD_WIDTH) {
                Some(last) => last.height = y + ROW_HEIGHT - last.y,
                None => cells.push(Rectangle { x: left, y, width, height: ROW_HEIGHT, ..Rectangle::default() }),
            }
            bits.start = end;
            let whole_rows = (bits.end - bits.start) / self.word;
            if width == WORD_WIDTH && whole_rows >= MOST_WHOLE_ROWS {
                let skipped = (whole_rows - 1) * self.word;
                let cut = format!("⋮ {} more", text::bytes(skipped / 8));
                self.drawing.label(self.left + WORD_WIDTH / 2, self.bottom + ROW_HEIGHT / 2, &cut, "muted middle");
                self.bottom += ROW_HEIGHT;
                bits.start += skipped;
            }
        }
        cells
    }

    /// The top of the row for bits within one word. What overlaps, as in a union, gets a row of its own.
    fn row_for(&mut self, start: u64, end: u64, is_padding: bool) -> i32 {
        let joins = |row: &OpenRow| {
            row.filled_to <= start
                && (row.filled_to - 1) / self.word == start / self.word
                && (is_padding || !row.is_closed)
        };
        let row = self.row.filter(joins).unwrap_or_else(|| {
            let top = self.bottom;
            self.bottom += ROW_HEIGHT;
            self.row_tops.push((start / 8, top));
            self.drawing.label(self.offsets_end, top + ROW_HEIGHT / 2, &(start / 8).to_string(), "muted end");
            OpenRow { top, filled_to: end, is_closed: false }
        });
        self.row = Some(OpenRow { filled_to: end, ..row });
        row.top
    }

    fn footnotes(&mut self) {
        for (footnote, line) in self.footnotes.iter().zip(1..) {
            self.drawing.left_label(self.left, self.bottom + 18 * line, &text::shortened(footnote, 58), "muted");
        }
    }

    fn tables(&mut self, object_right: i32) {
        let left = object_right + GUTTER;
        let mut bottom = TOP - ENTRY_HEIGHT;
        // In the order of their pointers, so that the arrows do not cross.
        let mut order: Vec<_> = (0..self.object.tables.len()).collect();
        let leads_to = |target, index| matches!(target, Target::Entry { table, .. } if table == index);
        order.sort_by_cached_key(|&index| {
            self.pointers.iter().position(|it| leads_to(it.1, index)).unwrap_or(usize::MAX)
        });
        let mut tops = vec![0; order.len()];
        for index in order {
            tops[index] = bottom + ENTRY_HEIGHT;
            bottom = self.table(&self.object.tables[index], left, bottom) + ENTRY_HEIGHT / 2;
        }
        for (from, target) in std::mem::take(&mut self.pointers) {
            let dot = format!("M{} {}a3 3 0 1 0 0.01 0z", from.x, from.y - 3);
            let style = if matches!(target, Target::Offset(_)) { "arrowhead inward" } else { "arrowhead" };
            self.drawing.path(dot, style);
            match target {
                Target::Entry { table, entry } => {
                    let tip = Point { x: left, y: tops[table] + entry as i32 * ENTRY_HEIGHT + ENTRY_HEIGHT / 2 };
                    self.drawing.connect(from, Point { x: tip.x - 8, ..tip }, "arrow");
                    self.drawing.arrowhead(tip, 8, "arrowhead");
                }
                Target::Offset(offset) => self.inner_arrow(from, offset, object_right + GUTTER / 3),
            }
        }
    }

    /// An arrow that leaves the object and comes back to it.
    fn inner_arrow(&mut self, from: Point, offset: u64, turn: i32) {
        let top = self.row_tops.iter().rev().find(|row| row.0 <= offset).map_or(TOP, |row| row.1);
        let tip = Point { x: self.left + WORD_WIDTH, y: top + 6 };
        let course = format!("M{} {}C{turn} {} {turn} {} {} {}", from.x, from.y, from.y, tip.y, tip.x + 8, tip.y);
        self.drawing.path(course, "arrow inward");
        self.drawing.arrowhead(tip, -8, "arrowhead inward");
        self.drawing.cover(turn, 0);
    }

    /// Returns its bottom.
    fn table(&mut self, table: &Table, left: i32, top: i32) -> i32 {
        self.drawing.left_label(left, top + ENTRY_HEIGHT / 2, &table.title, "name");
        let short = |text: &str| text::shortened(text, LONGEST_ENTRY);
        let widths =
            table.entries.iter().map(|entry| text_width(&short(&entry.text)) + text_width(&short(&entry.value)));
        let (text_left, mut y) = (left + 34, top + ENTRY_HEIGHT);
        let right = text_left + widths.max().unwrap_or(0) + 24;
        for (entry, index) in table.entries.iter().zip(table.first_index..) {
            let style = if entry.value.is_empty() { "entry" } else { "entry data" }.to_owned();
            let tooltip = format!("{} {}", entry.text, entry.note);
            let is_shortened = text::width(&entry.text) > LONGEST_ENTRY || text::width(&entry.note) > LONGEST_NOTE;
            let tooltip = if is_shortened { tooltip } else { String::new() };
            let (width, middle) = (right - left, y + ENTRY_HEIGHT / 2);
            self.drawing.rectangle(Rectangle {
                x: left,
                y,
                width,
                height: ENTRY_HEIGHT,
                style,
                tooltip,
                key: String::new(),
            });
            self.drawing.label(text_left - 10, middle, &index.to_string(), "muted end");
            self.drawing.label(text_left, middle, &short(&entry.text), "");
            self.drawing.label(right - 8, middle, &short(&entry.value), "end");
            self.drawing.left_label(right + 10, middle, &text::shortened(&entry.note, LONGEST_NOTE), "muted");
            y += ENTRY_HEIGHT;
        }
        y
    }
}

//! Layouts for a terminal.

use glassc_lowering::model::{Object, PartKind, Table, Unknown};
use rustc_hash::FxHashMap;

use super::report::{self, Answer, Report};
use crate::rows::{self, Row};
use crate::text::{padded, widest};

const COLUMNS_ABREAST: usize = 3;
/// One long name does not push a whole column aside.
const WIDEST_COLUMN: usize = 56;

pub fn print(reports: &[Report], cache_line: Option<u64>) -> String {
    if reports.is_empty() {
        return "The file defines no class. A template has a layout only once it is used.\n".to_owned();
    }
    let class = |report| {
        let paragraphs = paragraphs(report, cache_line).into_iter().filter(|lines| !lines.is_empty());
        let lines = |lines: Vec<String>| lines.iter().map(|line| format!("{}\n", line.trim_end())).collect::<String>();
        paragraphs.map(lines).collect::<Vec<_>>().join("\n")
    };
    reports.iter().map(class).collect::<Vec<_>>().join("\n\n")
}

fn paragraphs(report: &Report, cache_line: Option<u64>) -> Vec<Vec<String>> {
    let mut paragraphs = match report.answers.as_slice() {
        [Answer { object: Ok(object), .. }] => vec![alone(report, object, cache_line)],
        [_] => vec![vec![report.heading.clone()]],
        _ => side_by_side(report),
    };
    let mut remarks = Vec::new();
    for answer in &report.answers {
        let prefix = if report.answers.len() > 1 { format!("{}: ", answer.abi.name()) } else { String::new() };
        match &answer.object {
            Ok(object) => remarks.extend(report::better_order(object).map(|advice| format!("  {prefix}{advice}"))),
            Err(Unknown(why)) => remarks.push(format!("  {}: {why}", answer.abi.name())),
        }
    }
    remarks.extend(report.static_members.iter().map(|member| format!("  static {member} lives outside the object")));
    remarks.extend(report.passing.iter().map(|passing| format!("  {}", passing.sentence)));
    paragraphs.push(remarks);
    for object in report.objects() {
        let suffix = if report.answers.len() > 1 { format!(", {}", object.abi.name()) } else { String::new() };
        paragraphs.extend(object.tables.iter().map(|entries| table(entries, &suffix)));
    }
    paragraphs.push(special_members(report));
    paragraphs
}

fn alone(report: &Report, object: &Object, cache_line: Option<u64>) -> Vec<String> {
    let rows = rows::flatten(object);
    let starts = diagram(object, &rows);
    let column = widest(starts.iter().zip(&rows).filter(|(_, row)| !is_frame(row)).map(|(start, _)| start.as_str()));
    let mut lines = vec![format!("{}  {}", padded(&report.heading, column), report::summary(object))];
    let mut marked = None;
    for (row, start) in rows.iter().zip(starts) {
        let touched = cache_line.map(|size| (size, rows::cache_lines(row.part, size)));
        if let Some((size, first)) = touched.as_ref().map(|(size, touched)| (size, *touched.start()))
            && marked.replace(first) != Some(first)
        {
            lines.push(format!("  ── cache line {first}, from offset {} ──", first * size));
        }
        let crossing = touched.filter(|(_, it)| !is_frame(row) && it.start() < it.end());
        let crossing = crossing.map(|(_, touched)| format!("reaches into cache line {}", touched.end()));
        let destination = rows::destination(object, row.part).map(|destination| format!("→ {destination}"));
        let note = Some(row.part.note.clone()).filter(|note| !note.is_empty());
        let remark =
            [destination, rows::bits(row.part), note, crossing].into_iter().flatten().collect::<Vec<_>>().join("; ");
        lines.push(match &row.part.kind {
            PartKind::Base(base) => format!("{start} ({})  {remark}", rows::full_role(base)),
            _ => format!("{}  {remark}", padded(&start, column)),
        });
    }
    lines
}

fn is_frame(row: &Row) -> bool {
    matches!(row.part.kind, PartKind::Base(_))
}

/// Each row's offset, brackets, label and size.
fn diagram(object: &Object, rows: &[Row]) -> Vec<String> {
    let digits = object.size.to_string().len();
    let labels: Vec<_> = rows.iter().map(bracketed).collect();
    let column = widest(labels.iter().zip(rows).filter(|(_, row)| !is_frame(row)).map(|(label, _)| label.as_str()));
    let line = |(row, label): (&Row, &String)| {
        let start = format!("{:>width$}  ", row.part.offset, width = digits.max(2) + 2);
        let label = if is_frame(row) { label.clone() } else { padded(label, column.clamp(20, WIDEST_COLUMN)) };
        if is_frame(row) { start + &label } else { format!("{start}{label}  {:>digits$}", row.part.size) }
    };
    rows.iter().zip(&labels).map(line).collect()
}

fn bracketed(row: &Row) -> String {
    let guides = "│ ".repeat(row.within.len() - row.closes) + &"└ ".repeat(row.closes);
    let mark = match &row.part.kind {
        PartKind::Base(base) if base.parts.is_empty() => "╶",
        PartKind::Base(_) => "┌",
        PartKind::Padding => "·",
        PartKind::Field(_) | PartKind::Hidden { .. } => " ",
    };
    format!("{guides}{mark} {}", rows::label(row.part))
}

fn side_by_side(report: &Report) -> Vec<Vec<String>> {
    let objects: Vec<_> = report.objects().collect();
    let Some(&first) = objects.first() else { return vec![vec![report.heading.clone()]] };
    let columns: Vec<_> = objects.iter().map(|object| column(object, first)).collect();
    let differs = columns.iter().flatten().any(|line| line.starts_with('≠'));
    let legend = match (differs, objects.len()) {
        (true, _) => format!("≠ marks what differs from {}", first.abi.name()),
        (false, 1) => String::new(),
        (false, _) => "the same in each".to_owned(),
    };
    let mut paragraphs = vec![vec![format!("{}    {legend}", report.heading)]];
    for group in columns.chunks(COLUMNS_ABREAST) {
        let mut lines = vec![String::new(); group.iter().map(Vec::len).max().unwrap_or(0)];
        for column in group {
            let cells = widest(column.iter().map(String::as_str)) + 4;
            for (index, line) in lines.iter_mut().enumerate() {
                line.push_str(&padded(column.get(index).map_or("", String::as_str), cells));
            }
        }
        paragraphs.push(lines);
    }
    paragraphs
}

fn column(object: &Object, first: &Object) -> Vec<String> {
    let key = |row: &Row| (row.within.join("/"), rows::label(row.part).to_owned(), row.part.offset);
    let extent = |row: &Row| (if is_frame(row) { 0 } else { row.part.size }, rows::bits(row.part));
    let reference: FxHashMap<_, _> = rows::flatten(first).iter().map(|row| (key(row), extent(row))).collect();
    let mark = |is_same: bool| if is_same { ' ' } else { '≠' };
    let is_same_size = (object.size, object.align) == (first.size, first.align);
    let heading = format!("{} {}: size {}, align {}", mark(is_same_size), object.abi.name(), object.size, object.align);
    let rows = rows::flatten(object);
    let lines = rows.iter().zip(diagram(object, &rows)).map(|(row, line)| {
        let remark = match &row.part.kind {
            PartKind::Base(base) => Some(format!(" ({})", rows::role(base))),
            _ => rows::bits(row.part).map(|bits| format!("  {bits}")),
        };
        let is_same = reference.get(&key(row)) == Some(&extent(row));
        format!("{}{}{}", mark(is_same), &line[1..], remark.unwrap_or_default())
    });
    std::iter::once(heading).chain(lines).collect()
}

fn table(table: &Table, suffix: &str) -> Vec<String> {
    let symbol = table.symbol.as_ref().map(|symbol| format!(" ({symbol})")).unwrap_or_default();
    let valued = || table.entries.iter().filter(|entry| !entry.value.is_empty());
    let text_column = widest(valued().map(|entry| entry.text.as_str()));
    let value_column = widest(valued().map(|entry| entry.value.as_str())).min(WIDEST_COLUMN / 4);
    let contents = table.entries.iter().map(|entry| match entry.value.is_empty() {
        true => entry.text.clone(),
        false => format!("{}  {:>value_column$}", padded(&entry.text, text_column), entry.value),
    });
    let contents: Vec<_> = contents.collect();
    let noted = contents.iter().zip(&table.entries).filter(|(_, entry)| !entry.note.is_empty());
    let note_column = widest(noted.map(|(content, _)| content.as_str())).min(WIDEST_COLUMN);
    let lines = table.entries.iter().zip(&contents).zip(table.first_index..).map(|((entry, content), index)| {
        let mark = if entry.is_address_point { '▸' } else { ' ' };
        format!("{index:>4}{mark} {}   {}", padded(content, note_column), entry.note)
    });
    std::iter::once(format!("{}{symbol}{suffix}", table.title)).chain(lines).collect()
}

fn special_members(report: &Report) -> Vec<String> {
    let members = &report.special_members;
    match members.iter().filter(|member| member.status != "trivial").count() {
        _ if members.is_empty() => Vec::new(),
        0 => vec![format!("special members of {}: all trivial", report.name)],
        _ => {
            // A move that is like its copy shares the copy's line.
            let pairs = members.chunk_by(|copy, moving| {
                moving.name.starts_with("move")
                    && (copy.status, copy.noexcept, &copy.why) == (moving.status, moving.noexcept, &moving.why)
            });
            let lines = pairs.map(|pair| {
                let name = pair[0].name.replace("copy", if pair.len() > 1 { "copy, move" } else { "copy" });
                let promise = if pair[0].noexcept { "noexcept" } else { "" };
                format!("  {name:24}{:15}{promise:10}{}", pair[0].status, pair[0].why)
            });
            std::iter::once(format!("special members of {}", report.name)).chain(lines).collect()
        }
    }
}

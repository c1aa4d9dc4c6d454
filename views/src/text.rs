//! Measuring, aligning and wording plain text.

use cranelift_entity::EntityRef;
use glassc_frontend::program::Program;
use glassc_frontend::source::{FileId, SourceFile};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

/// In the cells of a terminal, of which a Chinese character takes two.
pub fn width(text: &str) -> usize {
    text.width()
}

pub fn padded(text: &str, cells: usize) -> String {
    format!("{text}{}", " ".repeat(cells.saturating_sub(width(text))))
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(width).max().unwrap_or(0)
}

/// At most `cells` wide, with an ellipsis if anything is lost.
pub fn shortened(text: &str, cells: usize) -> String {
    if width(text) <= cells {
        return text.to_owned();
    }
    let ends = text.char_indices().map(|(end, _)| end).take_while(|&end| width(&text[..end]) < cells);
    ends.last().map(|end| format!("{}…", &text[..end])).unwrap_or_default()
}

pub fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// The main file, and the user's headers that declare a class, a function or a variable.
pub fn user_files(program: &Program) -> impl Iterator<Item = (FileId, &SourceFile)> {
    let spans = program.classes.values().map(|class| class.span).chain(program.functions.values().map(|it| it.span));
    let spans = spans.chain(program.variables.values().map(|variable| variable.span));
    let places = spans.filter(|span| span.is_users()).filter_map(|span| program.sources.resolve(span));
    let declaring: FxHashSet<_> = places.map(|(file, _)| file).collect();
    program.sources.files().filter(move |(id, _)| id.index() == 0 || declaring.contains(id))
}

/// What to tell a user whose text a view cannot show as it was meant.
pub fn encoding_advice(program: &Program) -> Option<String> {
    let (_, file) = user_files(program).find(|(_, file)| std::str::from_utf8(&file.bytes).is_err())?;
    Some(format!("'{}' is not UTF-8; name its encoding, as in -finput-charset=GBK, to see its text", file.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_counts_cells() {
        assert_eq!(shortened("phase", 5), "phase");
        assert_eq!(shortened("phases", 5), "phas…");
        assert_eq!(shortened("类与对象", 6), "类与…");
        assert_eq!(shortened("phase", 0), "");
    }
}

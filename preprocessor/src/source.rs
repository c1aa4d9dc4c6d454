//! Source files, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use cranelift_entity::{PrimaryMap, entity_impl};

/// Set in the offsets of system headers. It is no property of a file, since a line marker can switch it midway.
pub(crate) const SYSTEM_BIT: u32 = 1 << 31;

/// A range of bytes, in one space of offsets over all files. The default is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`. [`Sources`] cuts a span off at the end of its first file.
    pub fn to(self, last: Span) -> Span {
        if self.is_nowhere() {
            last
        } else if last.end < self.end || last.is_system() != self.is_system() {
            self
        } else {
            Span { start: self.start, end: last.end }
        }
    }

    /// The empty span just after this one: where a missing `;` belongs.
    pub fn after(self) -> Span {
        Span { start: self.end, end: self.end }
    }

    pub fn is_nowhere(self) -> bool {
        self.start == 0
    }

    /// Whether the span lies in an embedded header or one of the system's.
    pub fn is_system(self) -> bool {
        self.start & SYSTEM_BIT != 0
    }

    /// Whether the user wrote it: it is neither the library's nor made up by the compiler.
    pub fn is_users(self) -> bool {
        !self.is_system() && !self.is_nowhere()
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);
entity_impl!(FileId);

/// A place as the user knows it, after `#line`. Lines and columns count from 1; columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The effect of a `#line`: the line that starts at `offset` is line `line` of `file`.
#[derive(Debug)]
struct LineMarker {
    offset: usize,
    line: u32,
    file: String,
}

#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
    /// The `#include` that first read the file; nowhere for the main file.
    pub included_at: Span,
    pub(crate) base: u32,
    markers: Vec<LineMarker>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// The offset of each physical line, found on first use.
    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', &self.bytes).map(|end| end as u32 + 1)).collect()
        })
    }

    /// The physical line that holds a byte, counted from 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a physical line, without its end.
    pub fn line_range(&self, index: usize) -> Range<usize> {
        let starts = self.line_starts();
        let start = starts.get(index).map_or(self.bytes.len(), |&start| start as usize);
        let end = starts.get(index + 1).map_or(self.bytes.len(), |&next| next as usize - 1);
        start..end - usize::from(self.bytes[start..end].ends_with(b"\r"))
    }

    /// The file name and line number of a byte, after `#line`.
    pub fn presumed_line(&self, offset: usize) -> (&str, u32) {
        let index = self.line_index(offset);
        match self.markers[..self.markers.partition_point(|marker| marker.offset <= offset)].last() {
            Some(marker) => (&marker.file, marker.line.wrapping_add((index - self.line_index(marker.offset)) as u32)),
            None => (&self.name, index as u32 + 1),
        }
    }
}

/// The beginnings of paths that a reproducible build replaces. The last that fits wins.
#[derive(Clone, Debug, Default)]
pub struct PrefixMap(pub Vec<(String, String)>);

impl PrefixMap {
    pub fn apply(&self, path: &str) -> String {
        let mapped = self.0.iter().rev().find_map(|(old, new)| Some(format!("{new}{}", path.strip_prefix(old)?)));
        mapped.unwrap_or_else(|| path.to_owned())
    }
}

/// A file that belongs to a named module [module.unit].
#[derive(Debug)]
pub struct ModuleUnit {
    /// Without any partition.
    pub module: String,
    /// The text after the module declaration.
    pub purview: Span,
    /// It is an interface or a partition.
    pub is_importable: bool,
    pub is_interface: bool,
}

/// The part of a unit in which a setting holds. It may begin in one file and end in another.
#[derive(Debug)]
pub(crate) struct Region {
    setting: String,
    places: std::ops::Range<Place>,
}

/// The rank of the outermost file, the offset of each `#include` on the way to some text, and then its own. These
/// sort in the order of reading.
type Place = Vec<u32>;

/// Every file that a translation unit has read.
#[derive(Debug, Default)]
pub struct Sources {
    files: PrimaryMap<FileId, SourceFile>,
    /// What `#pragma GCC diagnostic` says, as `ignored NAME`, and where.
    pub(crate) diagnostics: Vec<Region>,
    /// What `#pragma GCC visibility` says, and where.
    pub(crate) visibilities: Vec<Region>,
    /// `-fmacro-prefix-map`
    pub(crate) prefix_map: PrefixMap,
    pub requests: crate::dialect::Requests,
    /// The C++ library's headers are libstdc++'s, and not the lean ones.
    pub has_system_library: bool,
    pub(crate) modules: Vec<ModuleUnit>,
}

impl Sources {
    /// Adds a file, unless the space of offsets is full.
    pub fn add(&mut self, name: String, bytes: Cow<'static, [u8]>, included_at: Span) -> Option<FileId> {
        let base = self.files.last().map_or(1, |(_, last)| last.base + last.bytes.len() as u32 + 1);
        if base as usize + bytes.len() >= SYSTEM_BIT as usize - 1 {
            return None;
        }
        let file = SourceFile { name, bytes, included_at, base, markers: Vec::new(), line_starts: OnceLock::new() };
        Some(self.files.push(file))
    }

    /// Records a `#line` that takes effect at `offset`.
    pub fn add_line_marker(&mut self, id: FileId, offset: usize, line: u32, file: String) {
        let markers = &mut self.files[id].markers;
        if markers.last().is_none_or(|last| last.offset < offset) {
            markers.push(LineMarker { offset, line, file });
        }
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id]
    }

    /// The files in the order of their first reading; the main file is the first.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter()
    }

    /// The name of the main file or, for the output of `-E`, of the file that it was made from.
    pub fn main_name(&self) -> &str {
        self.files.values().next().map_or("", |main| main.presumed_line(main.line_range(1).start).0)
    }

    /// The file in which a span starts, and its bytes there.
    pub fn resolve(&self, span: Span) -> Option<(FileId, Range<usize>)> {
        let (start, end) = (span.start & !SYSTEM_BIT, span.end & !SYSTEM_BIT);
        let index = self.files.values().as_slice().partition_point(|file| file.base <= start).checked_sub(1)?;
        let id = FileId(index as u32);
        let file = &self.files[id];
        let clamp = |offset: u32| ((offset - file.base) as usize).min(file.bytes.len());
        Some((id, clamp(start)..clamp(end.max(start))))
    }

    /// Where a span starts.
    pub fn location(&self, span: Span) -> Option<Location<'_>> {
        let (id, range) = self.resolve(span)?;
        let source = &self.files[id];
        let (file, line) = source.presumed_line(range.start);
        let before = &source.bytes[source.line_starts()[source.line_index(range.start)] as usize..range.start];
        let column = std::str::from_utf8(before).map_or(before.len(), |text| text.chars().count());
        Some(Location { file, line, column: column as u32 + 1 })
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        self.resolve(span).map_or(&[], |(id, range)| &self.files[id].bytes[range])
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(span))
    }

    /// The text on one line, and cut short if it is long, to stand in a sentence.
    pub fn quotation(&self, span: Span) -> String {
        const LONGEST: usize = 60;
        let text = self.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
        if text.len() > LONGEST { format!("{}...", &text[..text.floor_char_boundary(LONGEST)]) } else { text }
    }

    /// What a pragma has made of a warning at a place: `ignored`, `warning` or `error`.
    pub fn diagnostic_pragma(&self, flag: &str, span: Span) -> Option<&str> {
        self.settings_at(&self.diagnostics, span).find_map(|setting| setting.strip_suffix(flag)?.strip_suffix(' '))
    }

    pub fn module_unit(&self, span: Span) -> Option<&ModuleUnit> {
        self.modules.iter().find(|unit| (unit.purview.start..unit.purview.end).contains(&span.start))
    }

    /// A file's name as the program is to see it.
    pub fn mapped_path(&self, path: &str) -> String {
        self.prefix_map.apply(path)
    }

    /// Whether a place lies in a header that the compiler carries.
    pub fn is_embedded(&self, span: Span) -> bool {
        span.is_system() && self.resolve(span).is_none_or(|(file, _)| self.file(file).name.starts_with('<'))
    }

    pub fn has_hiding_pragmas(&self) -> bool {
        self.visibilities.iter().any(|region| region.setting != "default")
    }

    pub fn visibility_pragma(&self, span: Span) -> Option<&str> {
        self.settings_at(&self.visibilities, span).next()
    }

    /// A namespace's attribute acts as a pragma around that one body.
    pub fn add_visibility(&mut self, setting: String, first: Span, last: Span) {
        let region = self.region(setting, first, Some(last));
        let outer = self.visibilities.iter().position(|outer| outer.places.contains(&region.places.start));
        self.visibilities.insert(outer.unwrap_or(self.visibilities.len()), region);
    }

    /// A span, then the `#include` that read its file, and so on up to the main file.
    pub fn inclusions(&self, span: Span) -> impl Iterator<Item = Span> {
        let includer = |&span: &Span| self.resolve(span).map(|(file, _)| self.files[file].included_at);
        std::iter::successors(Some(span), includer).take_while(|span| !span.is_nowhere())
    }

    /// Without `last`, it holds to the end of the unit.
    pub(crate) fn region(&self, setting: String, first: Span, last: Option<Span>) -> Region {
        let end = last.map_or(vec![u32::MAX], |last| self.place(last, last.end));
        Region { setting, places: self.place(first, first.start)..end }
    }

    fn place(&self, span: Span, offset: u32) -> Place {
        let way: Vec<_> = self.inclusions(span).collect();
        // The main file is entered first and read last, after those of `-include`.
        let outermost = way.last().and_then(|&span| self.resolve(span));
        let rank = outermost.map_or(0, |(file, _)| u32::MAX - 1 - file.0);
        let includes = way.iter().skip(1).rev().map(|include| include.start);
        [rank].into_iter().chain(includes).chain([offset]).collect()
    }

    fn settings_at<'a>(&self, regions: &'a [Region], span: Span) -> impl Iterator<Item = &'a str> {
        let place = if regions.is_empty() { Place::new() } else { self.place(span, span.start) };
        regions.iter().filter(move |region| region.places.contains(&place)).map(|region| region.setting.as_str())
    }
}

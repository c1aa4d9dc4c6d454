//! The table of the places in the user's source that a checked or traced program can name, and of the entries that
//! refer to them. `runtime/support/src/site.rs` reads it. Its words have 32 bits, and one entry links to another by the
//! distance back to it, so the table needs no relocations.

use glassc_frontend::source::FileId;
use rustc_hash::FxHashMap;

use super::{Datum, Unit};
use crate::check::null;
use crate::ir::{Data, Expr, ExprKind, Global, GlobalRole, Linkage, Span, TypeId};
use crate::transform::shorthand::size;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    pub span: Span,
    /// The pointer, array or container that the expression goes through.
    pub subject: Span,
    /// Of what the expression names.
    pub declaration: Span,
}

impl From<Span> for Site {
    fn from(span: Span) -> Self {
        Self { span, ..Self::default() }
    }
}

/// A word of an entry.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Number(u32),
    /// To the entry at this offset.
    Link(Option<u32>),
}

#[derive(Default)]
pub(super) struct Table {
    bytes: Vec<u8>,
    sites: FxHashMap<Site, u32>,
    texts: FxHashMap<String, u32>,
    lines: FxHashMap<(FileId, usize), u32>,
}

impl Table {
    fn add(&mut self, words: &[Entry]) -> u32 {
        let start = self.bytes.len() as u32;
        for word in words {
            let value = match *word {
                Entry::Number(number) => number,
                Entry::Link(target) => target.map_or(0, |target| self.bytes.len() as u32 - target),
            };
            self.bytes.extend(value.to_le_bytes());
        }
        start
    }

    fn add_bytes(&mut self, bytes: &[u8]) -> u32 {
        let start = self.add(&[Entry::Number(bytes.len() as u32)]);
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        start
    }
}

impl Unit<'_> {
    /// A pointer to the site, which is null unless the user wrote it.
    pub fn site(&mut self, site: impl Into<Site>) -> Expr {
        self.site_offset(site.into()).map_or(null(), |offset| self.table_address(offset))
    }

    pub(super) fn site_data(&mut self, span: Span) -> Data {
        self.site_offset(span.into()).map_or(Data::Int(0), |offset| self.address_of(Datum::Sites, offset.into()))
    }

    pub fn site_link(&mut self, span: Span) -> Entry {
        Entry::Link(self.site_offset(span.into()))
    }

    pub fn text_link(&mut self, text: &str) -> Entry {
        let table = &mut self.sites;
        Entry::Link(Some(table.texts.get(text).copied().unwrap_or_else(|| {
            let offset = table.add_bytes(text.as_bytes());
            table.texts.insert(text.to_owned(), offset);
            offset
        })))
    }

    /// A pointer to a new entry.
    pub fn table_entry(&mut self, words: &[Entry]) -> Expr {
        let offset = self.sites.add(words);
        self.table_address(offset)
    }

    fn table_address(&mut self, offset: u32) -> Expr {
        Expr::new(ExprKind::Address(self.global_place(Datum::Sites)), TypeId::VOID_POINTER)
            .byte_offset(size(offset.into()))
    }

    fn site_offset(&mut self, site: Site) -> Option<u32> {
        if !site.span.is_users() {
            return None;
        } else if let Some(&offset) = self.sites.sites.get(&site) {
            return Some(offset);
        }
        let sources = &self.program.sources;
        let (id, range) = sources.resolve(site.span)?;
        let file = sources.file(id);
        let (line, (name, number)) = (file.line_range(file.line_index(range.start)), file.presumed_line(range.start));
        let source = self.sites.lines.get(&(id, line.start)).copied();
        let source = source.unwrap_or_else(|| self.sites.add_bytes(&file.bytes[line.clone()]));
        self.sites.lines.insert((id, line.start), source);
        let column = |offset: usize| Entry::Number((offset.clamp(line.start, line.end) - line.start) as u32);
        let subject = sources.resolve(site.subject).filter(|(file, _)| *file == id && site.subject.is_users());
        let subject = subject.map(|(_, range)| range).filter(|it| line.start <= it.start && it.end <= line.end);
        let subject = subject.unwrap_or_default();
        let words = [
            self.text_link(name),
            Entry::Link(Some(source)),
            Entry::Number(number),
            column(range.start),
            column(range.end),
            column(subject.start),
            column(subject.end),
            self.site_link(site.declaration),
        ];
        let offset = self.sites.add(&words);
        self.sites.sites.insert(site, offset);
        Some(offset)
    }

    pub(super) fn describe_sites(&mut self) -> Global {
        let symbol = self.symbol("__glassc_sites".to_owned(), Linkage::Internal, Span::default());
        let ty = self.array_of(TypeId::CHAR, 0);
        Global { align: 4, read_only: true, ..self.plain_global(symbol, ty, GlobalRole::Variable) }
    }

    pub(super) fn complete_sites(&mut self) {
        if let Some(&global) = self.globals.get(&Datum::Sites) {
            self.module.globals[global].data = Some(Data::Bytes(std::mem::take(&mut self.sites.bytes)));
        }
    }
}

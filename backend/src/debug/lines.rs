//! The line table, and where things are declared.

use gimli::write::{AttributeValue, FileId, UnitEntryId};
use glassc_lowering::ir::Span;

use super::{Describer, Placed, line_string};

impl Describer<'_> {
    /// The first row is the function's head, and the second ends its prologue: gdb breaks there.
    pub(super) fn add_lines(&mut self, function: &Placed) {
        let head = self.module.functions[function.id].symbol.span;
        let rows = [(0, head)].into_iter().chain(function.map.code.iter().map(|part| (part.start, part.span)));
        let rows: Vec<_> = rows.filter_map(|(offset, span)| Some((offset, self.line_of(span)?))).collect();

        let program = &mut self.dwarf.unit.line_program;
        program.begin_sequence(Some(function.address));
        for (index, &(offset, (file, line))) in rows.iter().enumerate() {
            if index < 2 || rows[index - 1].1 != (file, line) {
                let row = program.row();
                (row.address_offset, row.file, row.line, row.prologue_end) = (offset.into(), file, line, index == 1);
                program.generate_row();
            }
        }
        program.end_sequence(function.size);
    }

    pub(super) fn set_position(&mut self, entry: UnitEntryId, span: Span) {
        if let Some((file, line)) = self.line_of(span) {
            self.set(entry, gimli::DW_AT_decl_file, AttributeValue::FileIndex(Some(file)));
            self.set_number(entry, gimli::DW_AT_decl_line, line);
        }
    }

    fn line_of(&mut self, span: Span) -> Option<(FileId, u64)> {
        let sources = &self.program.sources;
        let (file, range) = sources.resolve(span).filter(|_| !span.is_system())?;
        let (name, line) = sources.file(file).presumed_line(range.start);
        let lines = &mut self.dwarf.unit.line_program;
        let add = || lines.add_file(line_string(&self.prefix_map.apply(name)), lines.default_directory(), None);
        Some((*self.files.entry(name).or_insert_with(add), line.into()))
    }
}

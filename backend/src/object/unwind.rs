//! The tables for unwinding: `.eh_frame` describes every frame, and `.gcc_except_table` what to do in it.

use gimli::write::{Address, CieId, CommonInformationEntry, EhFrame, FrameTable};
use object::write::{SectionId, StandardSection, Symbol, SymbolId, SymbolSection};
use object::{SectionFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope, elf};
use rustc_hash::FxHashMap;

use super::sections::{Sections, Table};
use crate::except_table::{ExceptTable, INDIRECT_POINTER};
use crate::machine_code::MachineCode;
use crate::unit::{CodegenError, Unit};

const PERSONALITY: &str = "__gxx_personality_v0";
const RELATIVE: gimli::DwEhPe = gimli::DwEhPe(gimli::DW_EH_PE_pcrel.0 | gimli::DW_EH_PE_sdata4.0);

pub(super) fn add_tables(unit: &Unit, sections: &mut Sections, functions: &[MachineCode]) -> Result<(), CodegenError> {
    let mut common =
        unit.target.isa.create_systemv_cie().ok_or_else(|| CodegenError::object("no frame description"))?;
    common.fde_address_encoding = RELATIVE;
    let mut frames = FrameTable::default();
    let plain = frames.add_cie(common.clone());
    let (mut except_tables, personality) = (None, unit.module.personality.unwrap_or(PERSONALITY));

    for code in functions {
        let mut frame = code.template.frame.to_fde(sections.code_address(code.function));
        let Some(table) = &code.except_table else {
            frames.add_fde(plain, frame);
            continue;
        };
        let tables = match &mut except_tables {
            Some(tables) => tables,
            None => except_tables.insert(ExceptTables::new(sections, &mut frames, common.clone(), personality)?),
        };
        frame.lsda = Some(tables.append(sections, table)?);
        frames.add_fde(tables.with_personality, frame);
    }

    let mut written = EhFrame(Table::new());
    frames.write_eh_frame(&mut written).map_err(CodegenError::object)?;
    let section = sections.add(".eh_frame", SectionKind::Elf(elf::SHT_X86_64_UNWIND));
    sections.object.section_mut(section).flags = SectionFlags::Elf { sh_flags: elf::SHF_ALLOC.into() };
    sections.fill(section, &written.0, 8, |_| None)
}

struct ExceptTables {
    section: SectionId,
    with_personality: CieId,
    pointers: Pointers,
}

/// The tables are read-only, so they reach what may lie in another module through pointers that the loader fills in.
struct Pointers {
    section: SectionId,
    offsets: FxHashMap<SymbolId, u64>,
}

impl ExceptTables {
    fn new(
        sections: &mut Sections,
        frames: &mut FrameTable,
        mut common: CommonInformationEntry,
        personality: &str,
    ) -> Result<Self, CodegenError> {
        let section = sections.object.section_id(StandardSection::ReadOnlyDataWithRel);
        let mut pointers = Pointers { section, offsets: FxHashMap::default() };
        let personality = sections.object.add_symbol(Symbol {
            name: personality.into(),
            value: 0,
            size: 0,
            kind: SymbolKind::Text,
            scope: SymbolScope::Unknown,
            weak: false,
            section: SymbolSection::Undefined,
            flags: SymbolFlags::None,
        });
        let offset = pointers.offset_of(sections, personality)?;
        common.personality = Some((INDIRECT_POINTER, sections.address_in(section, offset)));
        common.lsda_encoding = Some(RELATIVE);
        let section = sections.add(".gcc_except_table", SectionKind::ReadOnlyData);
        Ok(Self { section, with_personality: frames.add_cie(common), pointers })
    }

    fn append(&mut self, sections: &mut Sections, table: &ExceptTable) -> Result<Address, CodegenError> {
        let start = sections.object.append_section_data(self.section, &table.bytes, 1);
        for &(entry, type_info) in &table.types {
            let offset = self.pointers.offset_of(sections, sections.global_symbol(type_info))?;
            let pointers = sections.object.section_symbol(self.pointers.section);
            sections.relocate(self.section, start + entry as u64, elf::R_X86_64_PC32, pointers, offset as i64)?;
        }
        Ok(sections.address_in(self.section, start))
    }
}

impl Pointers {
    fn offset_of(&mut self, sections: &mut Sections, target: SymbolId) -> Result<u64, CodegenError> {
        if let Some(&offset) = self.offsets.get(&target) {
            return Ok(offset);
        }
        let offset = sections.append_pointer(self.section, target)?;
        self.offsets.insert(target, offset);
        Ok(offset)
    }
}

//! Puts the debug information into its sections.

use glassc_lowering::ir::Origin;
use object::SectionKind;
use rustc_hash::FxHashMap;

use super::sections::{Sections, Table};
use crate::debug::{self, Placed};
use crate::machine_code::MachineCode;
use crate::unit::{CodegenError, Unit};

pub(super) fn add_sections(unit: &Unit, sections: &mut Sections, code: &[MachineCode]) -> Result<(), CodegenError> {
    let Some(options) = unit.options.debug else { return Ok(()) };
    let functions: Vec<_> = code
        .iter()
        .filter_map(|code| {
            let (id, map) = (code.function, code.source_map.as_ref()?);
            Some(Placed { id, address: sections.code_address(id), size: code.bytes.len() as u64, map })
        })
        .collect();
    let globals: Vec<_> = (unit.module.globals.iter())
        .filter(|(_, it)| it.symbol.origin == Origin::User && it.symbol.linkage.is_emitted() && it.data.is_some())
        .map(|(id, _)| (id, sections.address_past(sections.global_symbol(id), 0)))
        .collect();

    let mut tables = gimli::write::Sections::new(Table::new());
    debug::describe(unit, options, &functions, &globals).write(&mut tables).map_err(CodegenError::object)?;
    let mut added = FxHashMap::default();
    tables.for_each(|id, table| {
        if !table.is_empty() {
            added.insert(id, sections.add(id.name(), SectionKind::Debug));
        }
        Ok::<(), CodegenError>(())
    })?;
    tables.for_each(|id, table| match added.get(&id) {
        Some(&section) => sections.fill(section, table, 1, |id| added.get(&id).copied()),
        None => Ok(()),
    })
}

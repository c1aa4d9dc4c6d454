//! How the linker sees a definition: its ELF binding, type and visibility, and the section that it lies in.

use glassc_lowering::ir::{Linkage, Symbol, Visibility};
use object::write::{Comdat, Object, SectionId, StandardSection, Symbol as ElfSymbol, SymbolId, SymbolSection};
use object::{ComdatKind, FileFlags, SectionFlags, SymbolFlags, SymbolKind, SymbolScope, elf};

/// The symbol of this name, which is undefined until [`define`] is given it.
pub(super) fn declare(object: &mut Object, name: &str, kind: SymbolKind, is_weak: bool) -> SymbolId {
    object.symbol_id(name.as_bytes()).unwrap_or_else(|| {
        object.add_symbol(ElfSymbol {
            name: name.into(),
            value: 0,
            size: 0,
            kind,
            scope: SymbolScope::Dynamic,
            weak: is_weak,
            section: SymbolSection::Undefined,
            flags: SymbolFlags::None,
        })
    })
}

/// Where a definition lies, and what it is.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) section: SectionId,
    pub(super) offset: u64,
    pub(super) size: u64,
    pub(super) kind: SymbolKind,
    /// An inline definition that must be one in the whole process, even among libraries that `dlopen` keeps apart.
    pub(super) is_unique: bool,
}

/// The section for a definition. One that the linker may drop, or must keep, gets a section to itself.
pub(super) fn section_for(object: &mut Object, symbol: &Symbol, usual: StandardSection, is_alone: bool) -> SectionId {
    let name = match (&symbol.section, usual) {
        (Some(name), _) => name,
        _ if is_alone && !symbol.is_kept => return object.section_id(usual),
        (_, StandardSection::Text) => ".text",
        (_, StandardSection::ReadOnlyData) => ".rodata",
        (_, StandardSection::ReadOnlyDataWithRel) => ".data.rel.ro",
        (_, StandardSection::UninitializedData) => ".bss",
        (_, StandardSection::Tls) => ".tdata",
        (_, StandardSection::UninitializedTls) => ".tbss",
        _ => ".data",
    };
    let section = object.add_section(Vec::new(), name.into(), usual.kind());
    if symbol.is_kept {
        add_flag(object, section, elf::SHF_GNU_RETAIN);
        use_gnu_extensions(object);
    }
    section
}

/// Defines a symbol and its aliases. Among other objects, an inline definition is a group for the linker to choose.
pub(super) fn define(object: &mut Object, id: SymbolId, symbol: &Symbol, extent: Extent, is_alone: bool) {
    let st_type = match extent.kind {
        SymbolKind::Text => elf::STT_FUNC,
        SymbolKind::Tls => elf::STT_TLS,
        _ => elf::STT_OBJECT,
    };
    bind(object, id, extent, (symbol.linkage, symbol.visibility, st_type));
    for alias in &symbol.aliases {
        let id = declare(object, &alias.mangled, extent.kind, false);
        let st_type = if alias.is_indirect { elf::STT_GNU_IFUNC } else { st_type };
        bind(object, id, extent, (alias.linkage, alias.visibility, st_type));
    }
    if symbol.linkage == Linkage::Inline && !is_alone {
        add_flag(object, extent.section, elf::SHF_GROUP);
        object.add_comdat(Comdat { kind: ComdatKind::Any, symbol: id, sections: vec![extent.section] });
    }
}

fn bind(object: &mut Object, id: SymbolId, extent: Extent, (linkage, visibility, st_type): (Linkage, Visibility, u8)) {
    let binding = match linkage {
        Linkage::Internal => elf::STB_LOCAL,
        Linkage::Inline if extent.is_unique => elf::STB_GNU_UNIQUE,
        Linkage::Inline | Linkage::Weak | Linkage::WeakImport => elf::STB_WEAK,
        Linkage::Export | Linkage::Import | Linkage::AvailableExternally => elf::STB_GLOBAL,
    };
    let st_other = match visibility {
        _ if linkage == Linkage::Internal => elf::STV_DEFAULT,
        Visibility::Exported => elf::STV_DEFAULT,
        Visibility::Protected => elf::STV_PROTECTED,
        Visibility::Hidden => elf::STV_HIDDEN,
    };
    if binding == elf::STB_GNU_UNIQUE || st_type == elf::STT_GNU_IFUNC {
        use_gnu_extensions(object);
    }
    let symbol = object.symbol_mut(id);
    (symbol.section, symbol.value, symbol.size) = (SymbolSection::Section(extent.section), extent.offset, extent.size);
    symbol.scope = if linkage == Linkage::Internal { SymbolScope::Compilation } else { SymbolScope::Dynamic };
    symbol.flags = SymbolFlags::Elf { st_info: binding << 4 | st_type, st_other };
}

fn add_flag(object: &mut Object, section: SectionId, flag: u32) {
    if let SectionFlags::Elf { sh_flags } = object.section_flags_mut(section) {
        *sh_flags |= u64::from(flag);
    }
}

/// GNU's tools obey their own bindings and flags only in a file that says it has them.
fn use_gnu_extensions(object: &mut Object) {
    object.flags = FileFlags::Elf { os_abi: elf::ELFOSABI_GNU, abi_version: 0, e_flags: 0 };
}

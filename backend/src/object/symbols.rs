//! How the linker sees a definition, beyond what cranelift-object can say: its ELF binding, type, visibility and group.

use std::borrow::Cow;

use cranelift_module::FuncOrDataId;
use cranelift_object::ObjectProduct;
use glassc_lowering::ir::{Linkage, Symbol, Visibility};
use object::write::{Comdat, Object, SectionId, Symbol as ElfSymbol, SymbolId, SymbolSection};
use object::{ComdatKind, FileFlags, SectionFlags, SymbolFlags, SymbolKind, SymbolScope, elf};

/// The symbol of this name, which is undefined if it is new.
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

pub(super) fn of(product: &ObjectProduct, id: FuncOrDataId) -> SymbolId {
    match id {
        FuncOrDataId::Func(function) => product.function_symbol(function),
        FuncOrDataId::Data(data) => product.data_symbol(data),
    }
}

pub(super) struct Definition<'a> {
    pub(super) symbol: Cow<'a, Symbol>,
    /// The bytes that were laid out before it, and are no part of it.
    pub(super) padding: u64,
    pub(super) size: u64,
    /// An inline definition that must be one in the whole process, even among libraries that `dlopen` keeps apart.
    pub(super) is_unique: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    section: SectionId,
    offset: u64,
    size: u64,
    is_unique: bool,
}

/// Binds a symbol that has its place, and its aliases. Among other objects, an inline definition is a group for the
/// linker to choose.
pub(super) fn complete(object: &mut Object, id: SymbolId, definition: &Definition, is_alone: bool) {
    let (Definition { symbol, padding, size, is_unique }, placed) = (definition, object.symbol(id));
    let section = placed.section.id().expect("a definition is laid out before it is bound");
    let (extent, kind) =
        (Extent { section, offset: placed.value + padding, size: *size, is_unique: *is_unique }, placed.kind);
    let st_type = match kind {
        SymbolKind::Text => elf::STT_FUNC,
        SymbolKind::Tls => elf::STT_TLS,
        _ => elf::STT_OBJECT,
    };
    bind(object, id, extent, (symbol.linkage, symbol.visibility, st_type));
    for alias in &symbol.aliases {
        let id = declare(object, &alias.mangled, kind, false);
        let st_type = if alias.is_indirect { elf::STT_GNU_IFUNC } else { st_type };
        bind(object, id, extent, (alias.linkage, alias.visibility, st_type));
    }
    if symbol.linkage == Linkage::Inline && !is_alone {
        add_flag(object, section, elf::SHF_GROUP);
        object.add_comdat(Comdat { kind: ComdatKind::Any, symbol: id, sections: vec![section] });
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

pub(super) fn add_flag(object: &mut Object, section: SectionId, flag: u32) {
    if let SectionFlags::Elf { sh_flags } = object.section_flags_mut(section) {
        *sh_flags |= u64::from(flag);
    }
}

/// GNU's tools obey their own bindings and flags only in a file that says it has them.
pub(super) fn use_gnu_extensions(object: &mut Object) {
    object.flags = FileFlags::Elf { os_abi: elf::ELFOSABI_GNU, abi_version: 0, e_flags: 0 };
}

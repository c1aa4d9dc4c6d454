//! Stands small shared libraries in for the system's large ones.
//!
//! Half of a small link goes into loading the ten thousand symbols of libstdc++ and libc. A program names a few dozen.
//! So each name is looked up through the real library's hash table, as the dynamic linker would, and the linker is
//! given a library of the same name that holds only what was found. Stubs are made anew for every link and cannot go
//! stale.
//!
//! A stub lacks the aliases that a copy relocation must move along with a variable. glassc's own objects reach
//! variables of other modules through the GOT and need none, so stubs serve only those.

use libwild::{FileSystem, InputFileData, OsFileSystem};
use object::LittleEndian as LE;
use object::elf::{self, FileHeader64, Sym64};
use object::read::elf::{FileHeader, SectionTable, Sym};
use object::write::elf as write;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::c_runtime::CRuntime;

type Header = FileHeader64<LE>;

/// In the order in which g++ names them, which is the order of lookup at run time.
const LIBRARIES: [&str; 4] = ["libstdc++.so.6", "libm.so.6", "libgcc_s.so.1", "libc.so.6"];

/// The linker defines this itself.
const GLOBAL_OFFSET_TABLE: &[u8] = b"_GLOBAL_OFFSET_TABLE_";

/// glibc's libraries share such names among themselves. A program's own `errno` must not take the place of theirs.
const PRIVATE_VERSION: &[u8] = b"GLIBC_PRIVATE";

pub(crate) struct Stub {
    pub(crate) name: &'static str,
    pub(crate) bytes: Vec<u8>,
}

/// A global name of the objects being linked. Defined ones matter too: a program that defines `operator new` must
/// export it, and the linker learns that from seeing the library's definition.
struct Name<'data> {
    text: &'data [u8],
    hash: u32,
    /// Used, not weakly, and not yet found.
    is_wanted: bool,
}

/// A symbol of a real library.
struct Export<'data> {
    name: &'data [u8],
    symbol: &'data Sym64<LE>,
    version: Option<&'data [u8]>,
}

/// Returns `None` when the objects need something more, such as a member of `libc_nonshared.a`, or are in error.
pub(crate) fn for_objects<'data>(objects: impl Iterator<Item = &'data [u8]>, runtime: &CRuntime) -> Option<Vec<Stub>> {
    let mut names = global_names(objects)?;
    let mut stubs = Vec::new();
    for name in LIBRARIES {
        let (library, _) = OsFileSystem.open_input(&runtime.library(name)?, false).ok()?;
        let wanted_before = count_wanted(&names);
        let exports = look_up(library.bytes(), &mut names)?;
        if count_wanted(&names) < wanted_before {
            stubs.push(Stub { name, bytes: write_stub(name, &exports).ok()? });
        }
    }
    (count_wanted(&names) == 0).then_some(stubs)
}

fn count_wanted(names: &[Name]) -> usize {
    names.iter().filter(|name| name.is_wanted).count()
}

fn sections(file: &[u8]) -> Option<SectionTable<'_, Header>> {
    Header::parse(file).ok()?.sections(LE, file).ok()
}

fn global_names<'data>(objects: impl Iterator<Item = &'data [u8]>) -> Option<Vec<Name<'data>>> {
    let mut names = Vec::new();
    let mut positions = FxHashMap::default();
    let mut defined = FxHashSet::from_iter([GLOBAL_OFFSET_TABLE]);
    for object in objects {
        let symbols = sections(object)?.symbols(LE, object, elf::SHT_SYMTAB).ok()?;
        for symbol in symbols.iter().filter(|symbol| !symbol.is_local()) {
            let text = symbol.name(LE, symbols.strings()).ok()?;
            let position = *positions.entry(text).or_insert_with(|| {
                names.push(Name { text, hash: elf::gnu_hash(text), is_wanted: false });
                names.len() - 1
            });
            if symbol.is_undefined(LE) {
                names[position].is_wanted |= !symbol.is_weak();
            } else {
                defined.insert(text);
            }
        }
    }
    for name in names.iter_mut().filter(|name| name.is_wanted) {
        name.is_wanted = !defined.contains(name.text);
    }
    Some(names)
}

/// Finds the default version of each name that the library defines.
fn look_up<'data>(library: &'data [u8], names: &mut [Name]) -> Option<Vec<Export<'data>>> {
    let sections = sections(library)?;
    let symbols = sections.symbols(LE, library, elf::SHT_DYNSYM).ok()?;
    let versions = sections.versions(LE, library).ok()?.unwrap_or_default();
    let (table, _) = sections.gnu_hash(LE, library).ok()??;
    let mut exports = Vec::new();
    for name in names {
        let Some((index, symbol)) = table.find(LE, name.text, name.hash, None, &symbols, &versions) else { continue };
        if symbol.is_undefined(LE) {
            continue;
        }
        let version = versions.version(versions.version_index(LE, index)).ok()?.map(|version| version.name());
        if version == Some(PRIVATE_VERSION) && !name.is_wanted {
            continue;
        }
        name.is_wanted = false;
        exports.push(Export { name: symbol.name(LE, symbols.strings()).ok()?, symbol, version });
    }
    Some(exports)
}

/// Writes the sections that a linker reads from a shared library, and nothing that could be loaded.
fn write_stub(soname: &str, exports: &[Export]) -> object::write::Result<Vec<u8>> {
    let (versions, version_indices) = number_versions(soname.as_bytes(), exports);
    let mut bytes = Vec::new();
    let mut writer = write::Writer::new(object::Endianness::Little, true, &mut bytes);
    let version_names: Vec<_> = versions.iter().map(|version| writer.add_dynamic_string(version)).collect();
    let names: Vec<_> = exports.iter().map(|export| writer.add_dynamic_string(export.name)).collect();
    let any_section = reserve(&mut writer, exports.len(), versions.len());

    let header = write::FileHeader {
        os_abi: elf::ELFOSABI_GNU,
        abi_version: 0,
        e_type: elf::ET_DYN,
        e_machine: elf::EM_X86_64,
        e_entry: 0,
        e_flags: 0,
    };
    writer.write_file_header(&header)?;
    writer.write_null_dynamic_symbol();
    for (Export { symbol, .. }, name) in exports.iter().zip(names) {
        writer.write_dynamic_symbol(&write::Sym {
            name: Some(name),
            section: Some(any_section),
            st_info: symbol.st_info,
            st_other: symbol.st_other,
            st_shndx: 0,
            st_value: symbol.st_value(LE),
            st_size: symbol.st_size(LE),
        });
    }
    writer.write_dynstr();
    writer.write_null_gnu_versym();
    version_indices.into_iter().for_each(|index| writer.write_gnu_versym(index));
    writer.write_align_gnu_verdef();
    for (index, &name) in (elf::VER_NDX_GLOBAL..).zip(&version_names) {
        let flags = if index == elf::VER_NDX_GLOBAL { elf::VER_FLG_BASE } else { 0 };
        writer.write_gnu_verdef(&write::Verdef { version: elf::VER_DEF_CURRENT, flags, index, aux_count: 1, name });
    }
    writer.write_align_dynamic();
    writer.write_dynamic_string(elf::DT_SONAME, version_names[0])?;
    writer.write_dynamic(elf::DT_VERDEFNUM, versions.len() as u64)?;
    writer.write_dynamic(elf::DT_NULL, 0)?;
    writer.write_shstrtab();
    write_section_headers(&mut writer);
    Ok(bytes)
}

/// The distinct versions, of which the library's own name is the first, and the number of each export's.
fn number_versions<'data>(soname: &'data [u8], exports: &[Export<'data>]) -> (Vec<&'data [u8]>, Vec<u16>) {
    let mut versions = vec![soname];
    let number = |export: &Export<'data>| {
        let version = export.version.unwrap_or(soname);
        let position = versions.iter().position(|&known| known == version).unwrap_or_else(|| {
            versions.push(version);
            versions.len() - 1
        });
        elf::VER_NDX_GLOBAL + position as u16
    };
    let numbers = exports.iter().map(number).collect();
    (versions, numbers)
}

/// Lays the file out, and returns a section for the symbols to be defined in.
fn reserve(writer: &mut write::Writer, symbol_count: usize, version_count: usize) -> write::SectionIndex {
    const DYNAMIC_TAG_COUNT: usize = 3;
    writer.reserve_file_header();
    writer.reserve_dynsym_section_index();
    writer.reserve_dynstr_section_index();
    writer.reserve_gnu_versym_section_index();
    writer.reserve_gnu_verdef_section_index();
    let dynamic = writer.reserve_dynamic_section_index();
    writer.reserve_shstrtab_section_index();
    writer.reserve_null_dynamic_symbol_index();
    for _ in 0..symbol_count {
        writer.reserve_dynamic_symbol_index();
    }
    writer.reserve_dynsym();
    writer.reserve_dynstr();
    writer.reserve_gnu_versym();
    writer.reserve_gnu_verdef(version_count, version_count);
    writer.reserve_dynamic(DYNAMIC_TAG_COUNT);
    writer.reserve_shstrtab();
    writer.reserve_section_headers();
    dynamic
}

fn write_section_headers(writer: &mut write::Writer) {
    writer.write_null_section_header();
    writer.write_dynsym_section_header(0, 1);
    writer.write_dynstr_section_header(0);
    writer.write_gnu_versym_section_header(0);
    writer.write_gnu_verdef_section_header(0);
    writer.write_dynamic_section_header(0);
    writer.write_shstrtab_section_header();
}
